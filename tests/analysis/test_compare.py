import pytest
from scipy.stats import binomtest

from benchmarks.intervals import Audience, coverage
from byname import BynameError


def audience(study, author):
    """Two outlets of 200 comments, of which 20 and 60 name someone."""
    rows = (
        f"{outlet},{author(outlet, n)},{'go Ulla Brenk' if n < hits else 'no'} {outlet} {n}\n"
        for outlet, hits in (("a", 20), ("b", 60))
        for n in range(200)
    )
    return study("outlet,author,text\n" + "".join(rows))


def test_independent_comments_get_wilsons_interval(study):
    with pytest.warns(UserWarning, match="no authors"):
        first, second = audience(study, lambda *_: "").compare("outlet").iter_rows(named=True)
    wilson = binomtest(20, 200).proportion_ci(method="wilson")
    assert (first["low"], first["high"]) == pytest.approx(wilson, abs=0.001)
    assert (first["difference"], second["difference"], second["against"]) == (None, 0.2, "a")
    assert 0.11 < second["difference_low"] < 0.13


def test_a_difference_that_one_author_makes_is_no_finding(study):
    project = audience(
        study, lambda outlet, n: "fan" if outlet == "b" and n < 40 else f"u{n}{outlet}"
    )
    row = project.compare("outlet", against="B").row(1, named=True)
    assert (row["outlet"], row["difference"]) == ("a", -0.2)
    assert row["difference_high"] > 0


def test_intervals_cover_the_truth_where_authors_have_favourites():
    found = coverage(Audience(150, 1.3, 0.2, (0.1, 0.15)), samples=10)
    assert 0.91 < found.share < 0.98 and 0.92 < found.difference < 0.98
    assert found.independent < 0.9


def test_an_entity_has_a_row_where_it_is_not_named(project):
    table = project.compare("period", period="week", own=True)
    assert table["comments"].to_list() == [2, 2, 0, 1, 0, 0]
    assert (table["high"] > table["low"]).all()


@pytest.mark.parametrize(
    ("by", "message"), [("lang", 'only "en"'), ((), "--by source"), ("party", "--roll-up party")]
)
def test_a_comparison_needs_two_groups_of_comments(project, by, message):
    with pytest.raises(BynameError, match=message):
        project.compare(by)
