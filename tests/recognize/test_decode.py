from itertools import pairwise

import numpy as np
import pytest

from byname.model import SURE
from byname.recognize.decode import TAGS, text_spans, trim, word_spans
from byname.recognize.words import RESERVED, WordEncoder

OUTSIDE, BEGIN, INSIDE, PLACE = np.eye(TAGS, dtype=np.float32)[[0, 1, 2, 5]]


def spans(text, tags):
    words = WordEncoder(RESERVED).read([text])
    return text_spans(text, words.offsets, word_spans(np.array(tags), words.texts))


def test_a_doubtful_boundary_gives_the_whole_and_its_parts():
    text = "Ada Brook in Ulm"
    tags = [BEGIN, 0.6 * INSIDE + 0.4 * BEGIN, OUTSIDE, 0.3 * PLACE + 0.1 * BEGIN + 0.6 * OUTSIDE]
    found = spans(text, tags)
    assert [(text[s.start : s.end], s.type, s.score) for s in found] == [
        ("Ada", "PER", 0.4),
        ("Ada Brook", "PER", 0.6),
        ("Brook", "PER", 0.4),
        ("Ulm", "LOC", 0.4),
    ]
    assert found[-1].types == (0.25, 0, 0.75, 0)


def test_spans_that_differ_only_in_punctuation_add_up():
    (span,) = spans("Ada!", [BEGIN, 0.4 * INSIDE + 0.6 * OUTSIDE])
    assert (span.start, span.end, span.score) == (0, 3, 1)


def test_two_even_rivals_are_not_both_sure():
    assert all(s.score < SURE for s in spans("Ada Brook", [BEGIN, (INSIDE + BEGIN) / 2]))


def test_a_name_does_not_go_on_into_the_next_text():
    found = word_spans(np.array([BEGIN, INSIDE]), np.array([0, 1]))
    assert [span[:2] for span in found] == [(0, 0), (1, 1)]


def test_whatever_the_tags_sure_spans_do_not_overlap():
    random = np.random.default_rng(0)
    text = "a (b) U.S. c+ 't d - Ab Jr. e"
    for _ in range(200):
        tags = random.dirichlet([0.1] * TAGS, 18).astype(np.float32)
        sure = [span for span in spans(text, tags) if span.score >= SURE]
        assert all(a.end <= b.start for a, b in pairwise(sure))


@pytest.mark.parametrize(
    ("text", "count", "expected"),
    [
        ("'Oslo'", 3, "Oslo"),
        ("U.K. is", 3, "U.K."),
        ("Oslo. It", 2, "Oslo"),
        ("Ken Griffey Jr. hit", 4, "Ken Griffey Jr."),
        ("Jet Li. It", 2, "Jet Li"),
        ("'t Gooi", 3, "'t Gooi"),
        ("Canal+ x", 2, "Canal+"),
        ("Canal+ x", 1, "Canal"),
        ("Up (film) is", 3, "Up (film)"),
        ("Oslo) is", 2, "Oslo"),
    ],
)
def test_trim(text, count, expected):
    words = WordEncoder(RESERVED).read([text]).offsets[:count].tolist()
    assert text[slice(*trim(text, words))] == expected
