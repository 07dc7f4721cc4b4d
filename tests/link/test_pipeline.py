"""What holds for the default linker whatever its weights, and a floor under its accuracy."""

from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from byname import BynameError, Linker
from byname.evaluate.forms import scored
from byname.evaluate.links import report
from byname.link.decode import THRESHOLD, decode
from byname.link.features import prior
from byname.link.model import WEIGHTS, Model
from byname.link.pipeline import Models
from byname.read import parse_thread
from training.linker.invented import invented_threads

HELD_OUT = sorted((Path(__file__).parent / "threads").glob("*.txt"))
RECORDS = [record for path in HELD_OUT for record in invented_threads(path)]


@pytest.fixture(scope="module")
def linker():
    return Linker()


def test_accuracy_on_threads_that_no_model_learned_from(linker):
    linked = [linker.link(record).to_dict() for record in RECORDS]
    found = report(
        scored(RECORDS, linker.bases, gold=True), scored(linked, linker.bases, gold=False)
    )
    assert found["mentions"] > 250
    assert found["names"]["f1"] > 90
    assert found["triples"]["f1"] > 80


def test_a_thread_is_linked_alike_in_any_batch(linker):
    threads = list(map(parse_thread, RECORDS))
    alone = [Linker().link(threads[0]), *map(linker.link, threads[1:])]
    assert linker.link_batch(threads) == alone
    assert Linker().link_batch(threads[::-1]) == alone[::-1]


def test_weights_for_other_features_are_refused():
    with pytest.raises(BynameError, match="other features"):
        Model("prior", prior.FEATURES[::-1]).load(WEIGHTS / "prior.onnx")


@pytest.mark.parametrize("model", vars(Models()).values(), ids=lambda model: model.name)
def test_each_feature_keeps_to_its_sign(model):
    matrix = np.random.default_rng(0).random((300, len(model.features)), np.float32)
    scores = model.predict(matrix)
    for column, feature in enumerate(model.features):
        raised = matrix.copy()
        raised[:, column] += 0.5
        assert (feature.sign * (model.predict(raised) - scores) > -1e-5).all(), feature.name


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(1, 4), st.floats(0, 1)), max_size=7))
def test_decoding_keeps_the_best_spans_that_do_not_overlap(drawn):
    drawn = sorted((start, start + size, p) for start, size, p in drawn)
    spans = np.array([(0, *d[:2]) for d in drawn], [("post", "i4"), ("start", "i4"), ("end", "i4")])
    kept = decode(spans, np.array([d[2] for d in drawn]), np.zeros(len(drawn), bool))

    def gain(some):
        is_apart = all(a[1] <= b[0] for a, b in pairwise(some))
        return sum(p - THRESHOLD for *_, p in some) if is_apart else -1

    best = max(gain(some) for size in range(len(drawn) + 1) for some in combinations(drawn, size))
    assert gain([d for d, keep in zip(drawn, kept, strict=True) if keep]) == pytest.approx(
        best, abs=1e-6
    )
