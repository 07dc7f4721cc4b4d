"""Filters by column, comparisons and doubts: the page's numbers are those of the exports."""

from urllib.parse import urlencode

import polars as pl
import pytest

from byname.report import write_report
from tests.report.browsing import expect, go, rows, saved_rows
from tests.store.samples import comment, project_of, thread

RANKING = "Who and what is named"
COUNTS = ("mentions", "comments", "authors", "articles", "share", "all_comments")
ESTIMATES = ("share", "low", "high", "difference", "difference_low", "difference_high")


def assert_equal(saved, exported, keys, numbers):
    assert exported.height
    assert [[row[key] for key in keys] for row in saved] == [
        list(row) for row in exported.select(pl.col(*keys).cast(pl.String).fill_null("")).rows()
    ]
    for name in numbers:
        shown = [float(row[name]) if row[name] else None for row in saved]
        assert shown == pytest.approx(exported[name].to_list(), abs=2e-6), name


def test_a_filter_by_column_equals_the_export(report, crowd):
    for where in (
        ["outlet=Post"],
        ["outlet=Post", "outlet=Herald"],
        ["outlet!=Post", "likes>=10", "likes<=30"],
        ["outlet="],
        ["repeat=false"],
        ["stance=for"],
    ):
        go(report, urlencode({"where": where}, doseq=True))
        exported = crowd.entities(where=where)
        assert_equal(saved_rows(report, RANKING), exported, ["entity", "doubts"], COUNTS)
        go(report, urlencode({"view": "together", "where": where}, doseq=True))
        shown = sorted(int(row[1]) for row in rows(report, "pairs"))
        assert shown == sorted(crowd.pairs(where=where)["comments"])


def test_a_column_of_the_watchlist_filters_entities(page, show, tmp_path):
    (watchlist := tmp_path / "own.csv").write_text("name,party\nBo Fox,Green\nCy Gnu,Blue\n")
    talk = thread("a", "", "so Bo Fox and Cy Gnu", "so Bo Fox", "so Ada Elk")
    project_of(tmp_path / "talk.byname", talk, kb=[watchlist])
    project = show(view="where=party=Green")
    assert_equal(
        saved_rows(page, RANKING), project.entities(where="party=Green"), ["name"], ["share"]
    )


@pytest.mark.filterwarnings("ignore:Left out")
def test_a_condition_is_added_and_removed_in_the_bar(report, crowd):
    def comments():
        return report.locator(".tile", has_text="comments").locator(".figure")

    assert "email" not in report.get_by_label("Filter by column").inner_text()
    report.get_by_label("Filter by column").select_option(label="outlet")
    report.get_by_label("Value").select_option("Herald")
    report.get_by_text("Apply").click()
    expect(comments()).to_have_text(str(crowd.comments(where="outlet=Herald").height))
    report.get_by_label("Filter by column").select_option(label="likes")
    report.get_by_label("Value").fill("20")
    report.get_by_label("Value").press("Enter")
    report.get_by_label("Remove the filter: outlet is Herald").click()
    expect(comments()).to_have_text(str(crowd.comments(where="likes>=20").height))


@pytest.mark.filterwarnings("ignore:Left out")
@pytest.mark.parametrize(
    "options",
    [
        {"by": "outlet", "against": "Post", "where": "likes>=5"},
        {"by": "thread", "type": "PER"},
        {"by": "period", "period": "day"},
        {"by": "stance"},
    ],
    ids=lambda options: options["by"],
)
def test_a_comparison_equals_the_command(report, crowd, options):
    go(report, urlencode({"view": "compare", **options}))
    saved = saved_rows(report, f"Share of comments by {options.get('period', options['by'])}")
    exported = crowd.compare(**options)
    numbers = ("comments", "authors", "all_comments", *ESTIMATES)
    assert_equal(saved, exported, ["entity", "against"], numbers)


def test_a_comparison_starts_with_a_period_that_parts_the_comments(page, show):
    posts = (comment(number, f"so Bo Fox {number}") for number in range(1, 1400, 20))
    show(thread("a", "", *posts), view="view=compare")
    expect(page.locator("h2")).to_have_text("Share of comments by month")


def test_a_saved_timeline_equals_the_export(report, crowd):
    go(report, "period=day&where=outlet!=Post")
    saved = saved_rows(report, "The most mentioned")
    exported = crowd.timeline("day", where="outlet!=Post", top=6).drop_nulls("period")
    dated = sorted(
        (row for row in saved if row["period"]), key=lambda r: (r["period"], r["entity"])
    )
    numbers = ("mentions", "comments", "share", "all_comments")
    assert_equal(dated, exported.sort("period", "entity"), ["period", "entity"], numbers)


def test_a_doubtful_row_is_flagged_with_the_way_to_check_it(page, tmp_path):
    texts = [
        *((f"so Bo Fox {n}", "heavy_1") for n in range(8)),
        *(("vote Cy Gnu", None) for _ in range(7)),
        *((f"so Ada Elk {n}", None) for n in range(6)),
        ("and Bo Fox", None),
        ("and Di Yak", None),
    ]
    posts = (comment(n, text, author) for n, (text, author) in enumerate(texts, 1))
    project = project_of(tmp_path / "p.byname", thread("a", "", *posts))
    with project.database.writing() as db:
        db.execute("UPDATE mentions SET score = iif(surface = 'Di Yak', 0.66, 0.67)")
    write_report(project, path := tmp_path / "r.html")
    page.goto(path.as_uri())
    assert_equal(saved_rows(page, RANKING), project.entities(), ["entity", "doubts"], ())
    expect(page.locator("tr:has(.flag) .entity")).to_have_text(["Bo Fox", "Cy Gnu", "Di Yak"])
    expect(page.locator(".doubts li").first).to_contain_text("one author wrote 89%")
    page.get_by_text("Read them").first.click()
    expect(page.locator(".quotes .summary")).to_have_text("8 mentions · 8 comments · 1 commenter")
    page.keyboard.press("Escape")
    page.get_by_text("Count without Commenter 1").click()
    page.get_by_text("Count without copies").click()
    expect(page.locator(".chip")).to_have_count(2)
    counts = {row[1]: row[2] for row in rows(page, "ranking")}
    assert counts == {"Ada Elk": "6", "Bo Fox": "1", "Cy Gnu": "1", "Di Yak": "1"}
