import io
import re
from datetime import date

import pytest

from byname import BynameError
from byname.errors import BynameWarning
from byname.export.tables import write_table
from tests.store.samples import comment, project_of, thread

BRENK, TARVEL, OLDRY, QUILL = "Ulla Brenk", "Osk Tarvel", "Wim Oldry", "Nessa Quill"
pytestmark = pytest.mark.filterwarnings("ignore::byname.errors.BynameWarning")


def counts(table, column="comments"):
    return dict(table.select("name", column).rows())


def test_a_group_has_its_own_counts_denominator_and_weight(project):
    table = project.entities(by="Outlet", weight="likes")
    assert table.columns[:2] == ["outlet", "entity"]
    assert table.select("outlet", "name", "mentions", "comments", "share", "weight").rows() == [
        ("Herald", BRENK, 2, 2, 1.0, 8),
        ("Herald", TARVEL, 1, 1, 0.5, 1),
        ("Herald", OLDRY, 1, 1, 0.5, 7),
        ("Post", BRENK, 3, 2, 0.5, 7),
        ("Post", TARVEL, 2, 2, 0.5, 5),
    ]
    assert project.entities(by="outlet", top=1)["name"].to_list() == [BRENK, BRENK]


@pytest.mark.parametrize(
    ("options", "expected", "total"),
    [
        ({"where": "outlet=herald"}, {BRENK: 2, TARVEL: 1, OLDRY: 1}, 2),
        ({"where": ["outlet=Post", "outlet=Herald"]}, {BRENK: 4, TARVEL: 3, OLDRY: 1}, 6),
        ({"where": "repeat=false"}, {BRENK: 3, TARVEL: 2, OLDRY: 1}, 5),
        ({"where": {"repeat": True}}, {BRENK: 1, TARVEL: 1}, 1),
        ({"where": "author!=ann_84"}, {BRENK: 2, TARVEL: 2, OLDRY: 1}, 4),
        ({"where": "likes>=5"}, {BRENK: 2, TARVEL: 1, OLDRY: 1}, 3),
        ({"where": "likes="}, {TARVEL: 1}, 1),
        ({"where": "likes!=5"}, {BRENK: 3, TARVEL: 2, OLDRY: 1}, 5),
        ({"where": "source=comments.csv", "top": 1}, {BRENK: 4}, 6),
        ({"where": "period=2024-03-06", "period": "week"}, {BRENK: 2, TARVEL: 2, OLDRY: 1}, 4),
        ({"where": "entity=osk tarvel"}, {TARVEL: 3}, 6),
        ({"to_day": "2024-03-01"}, {BRENK: 2, TARVEL: 1}, 2),
        ({"to_day": "2024-03-01", "timezone": "Europe/Rome"}, {BRENK: 1, TARVEL: 1}, 1),
        ({"from_day": date(2024, 3, 5)}, {BRENK: 1, OLDRY: 1}, 1),
    ],
)
def test_filters_act_on_counts_and_denominators(project, options, expected, total):
    table = project.entities(**options)
    assert counts(table) == expected
    assert set(table["all_comments"]) == {total}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "outlte"}, "it has outlet, likes"),
        ({"where": "outlet=Times"}, "it has 'Herald', 'Post'"),
        ({"where": "outlet"}, "COLUMN=VALUE"),
        ({"where": "likes=many"}, "give a number"),
        ({"weight": "outlet"}, 'has "Post"'),
        ({"by": "author_email"}, "--authors"),
        ({"type": "animal"}, "choose from PER"),
        ({"from_day": "1/3/2024"}, "2025-03-31"),
        ({"timezone": "Mars/Olympus"}, "is unknown"),
        ({"roll_up": "outlet"}, "no column of the watchlist"),
    ],
)
def test_a_wrong_option_names_its_cause(project, options, message):
    with pytest.raises(BynameError, match=message):
        project.entities(**options)


@pytest.mark.parametrize(
    "name", ["entities", "timeline", "pairs", "mentions", "comments", "threads"]
)
def test_every_table_takes_every_option(project, name):
    for by in (
        "outlet",
        "likes",
        "thread",
        "source",
        "lang",
        "period",
        "author",
        "repeat",
        "party",
    ):
        table = project.table(name, by=by, weight="likes", where="repeat=false", top=2, type="PER")
        assert table.columns[0] == by and "weight" in table and table.height
    for options in ({"type": "LOC"}, {"where": "likes>999", "by": "outlet"}):
        if name != "threads":
            assert project.table(name, **options).is_empty()
    assert project.table(name, roll_up="party", own=True).height or name == "pairs"


def test_a_pseudonym_lasts_and_selects_its_author(project):
    before = project.entities(by="author").filter(name=OLDRY)["author"].item()
    project.add([thread("more", "", comment(1, "again Wim Oldry", "dee_2"))], workers=1)
    assert re.fullmatch(r"author-[0-9a-f]+", before)
    assert counts(project.entities(where=f"author={before}"))[OLDRY] == 2
    assert project.entities(by="author", authors=True).filter(name=OLDRY)["author"][0] == "dee_2"


def test_a_timeline_has_its_empty_periods_and_their_denominators(project):
    table = project.timeline().filter(name=OLDRY)
    assert table["period"].to_list() == [date(2024, 3, day) for day in range(1, 6)]
    assert table["all_comments"].to_list() == [2, 0, 0, 3, 1]
    assert table["comments"].to_list() == [0, 0, 0, 0, 1]
    rome = project.timeline(timezone="Europe/Rome", to_day="2024-03-07", top=1)
    assert rome["comments"].to_list() == [1, 1, 0, 1, 1, 0, 0]


def test_the_hour_that_a_clock_repeats_is_two_periods(study):
    times = ("2024-10-27 00:30", "2024-10-27 01:30", "2024-10-27 03:30")
    project = study("time,text\n" + "".join(f"{t},go Ulla Brenk at {t}\n" for t in times))
    table = project.timeline("hour", timezone="Europe/Amsterdam")
    assert table["comments"].to_list() == [1, 1, 0, 1]
    write_table(table, file := io.BytesIO(), "csv")
    assert b"T02:00:00+02:00" in file.getvalue() and b"T02:00:00+01:00" in file.getvalue()


def test_a_long_timeline_has_zeros_for_its_leaders_only(project, monkeypatch):
    monkeypatch.setattr("byname.analysis.counts.MOST_ZEROS", 7)
    with pytest.warns(BynameWarning, match="first 1 entities"):
        table = project.timeline()
    assert dict(table["name"].value_counts().rows()) == {BRENK: 5, TARVEL: 2, OLDRY: 1}


def test_the_users_column_goes_before_a_built_in_one(study):
    project = study("text,source,type\ngo Ulla Brenk,web,a\nno Ulla Brenk,app,a\n")
    assert project.entities(by="source")["source"].to_list() == ["app", "web"]
    assert project.entities(by="byname_source")["comments"].to_list() == [2]
    assert project.entities(by="type").select("type_column", "type").rows() == [("a", "PER")]
    assert {"source", "byname_source", "type"} <= set(project.comments().columns)


def test_an_article_is_in_the_group_of_its_comments(study):
    rows = "a,Ulla Brenk wins,so what,Post\nb,Ulla Brenk loses,too bad,Herald\n"
    table = study(f"thread,title,text,outlet\n{rows}").entities(by="outlet")
    assert table.select("outlet", "articles").rows() == [("Herald", 1), ("Post", 1)]


def test_the_watchlist_shows_zeros_and_rolls_up(project):
    rows = project.entities(own=True).select("name", "comments", "party", "seats").rows()
    assert rows == [(BRENK, 4, "Green", 3), (OLDRY, 1, "Green", 1), (QUILL, 0, "Blue", None)]
    assert project.entities(own=True, by="outlet")["comments"].to_list() == [2, 1, 0, 2, 0, 0]
    assert counts(project.entities(where="party=Green")) == {BRENK: 4, OLDRY: 1}
    parties = project.entities(own=True, roll_up="party")
    assert parties.select("name", "mentions", "comments").rows() == [
        ("Green", 6, 4),
        ("Blue", 0, 0),
    ]


def test_the_watchlist_follows_a_merge_and_an_edit(study, project):
    project.fix.merge(BRENK, TARVEL)
    assert counts(project.entities(where="party=Green")) == {TARVEL: 5, OLDRY: 1}
    project = study(watchlist="naam;partij\nWim Oldry;Rood\n")
    assert project.entities(own=True, by="partij").select("partij", "name").rows() == [
        ("Rood", OLDRY)
    ]


def test_an_unknown_type_in_the_watchlist_gets_a_message(study):
    with pytest.warns(BynameWarning, match=r"unknown type 'singr' \(line 2\)"):
        study(watchlist="name,type\nUlla Brenk,singr\n")


def test_own_needs_a_watchlist(study):
    with pytest.raises(BynameError, match="--kb"):
        study(watchlist=None).entities(own=True)


def test_pairs_say_how_far_they_are_from_chance(project):
    rows = project.pairs().select("name_a", "name_b", "comments", "lift", "npmi").rows()
    assert rows == [(TARVEL, BRENK, 2, 1.0, 0.0), (BRENK, OLDRY, 1, 1.5, 0.226)]


def test_a_list_of_names_is_left_out_of_the_pairs_and_named(tmp_path):
    names = ", ".join(f"Zed{number}x" for number in range(300))
    project = project_of(tmp_path / "p", thread("t", "", "go Ulla Brenk and Osk Tarvel", names))
    with pytest.warns(BynameWarning, match=r"post c2 of thread t \(300 entities\)"):
        assert project.pairs().height == 1
