from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from byname.errors import BynameError
from byname.evaluate.b_cubed import b_cubed
from byname.evaluate.people import p_value, report


@given(st.lists(st.tuples(st.sets(st.integers(0, 3), min_size=1), st.integers(0, 3)), min_size=1))
def test_b_cubed_equals_its_definition(documents):
    precision = fmean(fmean(bool(g & h) for h, d in documents if c == d) for g, c in documents)
    recall = fmean(
        fmean((c == d) / len(g & h) for h, d in documents if g & h) for g, c in documents
    )
    score = b_cubed(*zip(*documents, strict=True))
    assert (score.p, score.r) == pytest.approx((precision, recall))


def test_unlabelled_documents_are_not_scored():
    assert b_cubed([["a"], ["a"], []], [1, 1, 1]).f1 == 1
    assert b_cubed([["a"], ["a"], ["b"]], [1, 1, 1]).f1 < 1


def test_significance():
    assert p_value([0.1] * 6) == 2 / 2**6
    assert p_value([0.1, -0.1, 0]) == p_value([]) == 1
    assert p_value([0.1] * 30) < 0.001 < 0.5 < p_value([0.1, -0.1] * 15 + [0.01])


def test_levels_of_ambiguity():
    gold = [{"name": str(n), "id": i, "persons": [i]} for n in (1, 2, 3, 4) for i in range(n)]
    merged = [row | {"person": 0} for row in gold]
    result = report(gold, [row | {"person": row["id"]} for row in gold], merged)
    assert {key: level["names"] for key, level in result["ambiguity"].items()} == {
        "none": 1, "medium": 2, "high": 1,
    }  # fmt: skip
    assert result["ambiguity"]["high"]["all_in_one"] == {"p": 25, "r": 100, "f1": 40}
    assert result["significance"]["p_value"] == 0.25
    with pytest.raises(BynameError, match="no answer for 1 "):
        report(gold, merged[1:])
