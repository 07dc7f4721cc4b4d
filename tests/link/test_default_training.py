"""The fitting code, and that the shipped weights belong to today's evidence."""

import json

import numpy as np

from byname.link.default.network import WEIGHTS
from training.linker.data import LANGUAGES, invented
from training.linker.fit import EVIDENCE
from training.linker.noise import misspelt
from training.linker.optimise import Example, Shape, fit


def test_the_weights_name_the_evidence_in_order():
    stored = json.loads(WEIGHTS.read_bytes())
    assert {name: tuple(network["evidence"]) for name, network in stored.items()} == EVIDENCE


def test_fitting_learns_a_choice_unless_a_sign_forbids_it():
    tables = np.random.default_rng(0).random((200, 3, 2))
    examples = [Example(rows, rows[:, 0] == rows[:, 0].max(), 1) for rows in tables]
    rows = [[0.9, 0.5], [0.1, 0.5]]
    free, held = (fit(examples, Shape(2, 0.1, 1), signs) for signs in ([0, 0], [-1, 0]))
    assert free.choices(rows, [2])[0][0] > 0.95
    assert held.choices(rows, [2])[0][0] <= 0.5


def test_misspelling_changes_the_text_and_keeps_the_labels_on_their_names():
    changed = 0
    for thread in (thread for lang in LANGUAGES for thread in invented(lang)):
        for post, noisy in zip(thread["posts"], misspelt(thread)["posts"], strict=True):
            assert not set("[]{}") & set(post["text"])
            for before, after in zip(post["mentions"], noisy["mentions"], strict=True):
                ahead = post["text"][before["end"] :][:1].lower()
                assert noisy["text"][after["end"] :][:1].lower() == ahead
            changed += noisy["text"] != post["text"]
    assert changed > 100
