"""The report in a real browser."""

import re
from datetime import UTC, datetime

import polars as pl
import pytest

from byname.errors import BynameWarning
from byname.model import Post
from tests.report.browsing import expect, go, rows
from tests.store.samples import comment, thread


def counted(project):
    return project.mentions().filter(~pl.col("quoted"))


def test_the_ranking_equals_the_export(report, crowd):
    assert crowd.mentions()["quoted"].any()
    columns = "label mentions comment_mentions comments authors share article_mentions articles"
    expected = crowd.entities().select(columns.split()).rows()
    expected = [
        [f"{100 * v:.1f}%" if isinstance(v, float) else str(v) for v in r] for r in expected
    ]
    assert [row[1:9] for row in rows(report, "ranking")] == expected


def test_the_pairs_equal_the_export(report, crowd):
    exported = crowd.pairs().select("name_a", "name_b", "comments", "articles").rows()
    leading = [int(comments) + int(articles) for _, comments, articles in rows(report, "pairs")]
    assert leading == crowd.pairs()["posts"].head(6).to_list()
    go(report, "view=together")
    shown = {(frozenset(n.split("\n")), int(c), int(a)) for n, c, a in rows(report, "pairs")}
    assert shown == {(frozenset(pair[:2]), *pair[2:]) for pair in exported}


@pytest.mark.parametrize("period", ["day", "week", "month"])
def test_the_timeline_equals_the_export(report, crowd, period):
    entity = crowd.entities()["entity"][0]
    go(report, f"view=entity&entity={entity}&period={period}")
    labels = report.eval_on_selector_all("button.bar", "(bars) => bars.map((b) => b.ariaLabel)")
    shown = [sum(int(n.split()[-1]) for n in text.split(": ")[1].split(" · ")) for text in labels]
    dated = crowd.timeline(period).filter(pl.col("period").is_not_null(), entity=entity)
    assert shown == dated["mentions"].to_list()


def test_filters_narrow_the_counts(report, crowd):
    def agrees(mentions):
        expect(report.locator(".tile", has_text="mention").locator(".figure")).to_have_text(
            str(mentions.height)
        )
        shown = {row[1]: int(row[2]) for row in rows(report, "ranking")}
        assert shown == dict(mentions["name"].value_counts().rows())

    report.get_by_label("Thread").select_option("t3")
    agrees(mentions := counted(crowd).filter(thread="t3"))
    report.get_by_label("From").fill("2024-03-03")
    report.get_by_label("to", exact=True).fill("2024-03-06")
    days = datetime(2024, 3, 3, tzinfo=UTC), datetime(2024, 3, 7, tzinfo=UTC)
    agrees(mentions := mentions.filter(pl.col("time").is_between(*days, closed="left")))
    expect(report.locator(".filters")).to_contain_text("4 posts without a time")
    report.get_by_role("button", name="Places").click()
    agrees(mentions.filter(type="LOC"))
    report.get_by_text("Clear filters").click()
    agrees(counted(crowd))


def test_a_number_opens_exactly_its_quotes(report, crowd):
    leader = crowd.entities().row(0, named=True)
    report.locator("[data-table=ranking] tbody tr").first.locator(".figure").nth(2).click()
    panel = report.locator("dialog.quotes")
    panel.locator(".more").evaluate("(more) => { while (!more.hidden) more.click(); }")
    expect(panel.locator(".post")).to_have_count(leader["comments"])
    expect(panel.locator(".lit")).to_have_text([leader["name"]] * leader["comment_mentions"])


def test_every_view_fits_a_phone_and_asks_nothing_of_the_network(page, crowd):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(address := crowd.path.with_suffix(".html").as_uri())
    page.wait_for_selector("h1")
    entity = f"entity&entity={crowd.entities()['entity'][0]}"
    for view in ("overview", "together", "raised", "threads", "thread&open=t1", entity):
        go(page, f"view={view}")
        expect(page.locator("main table").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, view
    assert [url for url in asked if not url.startswith("data:")] == [address]


def test_brought_up_is_per_thread(page, show):
    show(
        thread("a", "on Ada Elk", "yes Ada Elk, not Bo Fox", "so Bo Fox"),
        thread("b", "on Bo Fox", "so Bo Fox", "and Ada Elk"),
        thread("no article", "", "so Cy Gnu"),
        view="view=raised",
    )
    shown = [(row[0], row[1], row[-1]) for row in rows(page, "raised")]
    assert shown == [("Bo Fox", "2", "66.7%"), ("Ada Elk", "1", "50.0%")]


def test_a_headline_is_not_called_an_article(page, show):
    headline = thread("a", "on Ada Elk", "so Bo Fox")
    show(headline, view="view=raised")
    expect(page.locator("h2")).to_have_text(["Not in the headline"])
    show(thread("b", "news\n\nof Ada Elk", "so Cy Gnu"), view="view=raised")
    page.reload()
    expect(page.locator("h2")).to_have_text(["Not in the article", "Not in the headline"])
    expect(page.locator("td.subject")).to_have_text(["Cy Gnu", "Bo Fox"])


def test_every_reply_shows_what_it_answers(page, show):
    chain = [comment(n, f"level {n}", parent=f"c{n - 1}" if n > 1 else None) for n in range(1, 9)]
    beside = comment(9, "also to six", parent="c6")
    orphans = [comment(n, "to the deleted one", parent="gone") for n in (10, 12)]
    show(thread("a", "", *chain, beside, *orphans, comment(11, "new")), view="view=thread&open=a")
    expect(page.locator(".answers q")).to_have_text(["level 6", "level 7", "level 6"])
    expect(page.locator(".missing + .reply + .reply .text")).to_have_text("to the deleted one")
    expect(page.locator(".missing")).to_have_count(1)
    expect(page.get_by_role("heading", name="12 comments")).to_be_visible()
    page.locator(".answers").last.click()
    expect(page.locator(".target .text")).to_have_text("level 6")


def test_an_export_without_authors_has_no_columns_for_them(page, show):
    show(thread("a", "on Bo Fox", Post("c", "so Bo Fox and Ada Elk")))
    page.wait_for_selector("h1")
    for view in ("overview", "threads", "raised", "entity&entity=local:Bo Fox"):
        go(page, f"view={view}")
        expect(page.locator("main table").first).to_be_visible()
        expect(
            page.locator("th, .tile").get_by_text(re.compile("Authors|commenter"))
        ).to_have_count(0)


def test_a_list_of_names_is_left_out_of_the_pairs(page, show):
    letters = "abcdefghijklmnopqrstuvwxyz"
    names = ", ".join(f"Xa{a}{b}o Zu{b}{a}i" for a in letters[:10] for b in letters)
    project = show(thread("a", "", names, "so Bo Fox and Ada Elk"), view="view=together")
    with pytest.warns(BynameWarning):
        assert len(rows(page, "pairs")) == project.pairs().height == 1
    page.get_by_text("Left out: 1 post naming more than 200").click()
    expect(page.locator(".quotes .text")).to_contain_text("Xaaao")


def test_a_click_in_a_thread_gathers_the_comments_on_a_name(page, show):
    replies = (
        comment(1, "😀😀 so Bo Fox"),
        comment(2, "no"),
        comment(3, "@user1 Bo Fox", parent="c1"),
    )
    show(thread("a", "on Ada Elk\n\nthe 😀 story of Cy Gnu", *replies), view="view=thread&open=a")
    texts = ["the 😀 story of Cy Gnu", "😀😀 so Bo Fox", "[commenter] Bo Fox", "no"]
    expect(page.locator(".text")).to_have_text(texts)
    expect(page.locator(".name")).to_have_text(["Ada Elk", "Cy Gnu", "Bo Fox", "Bo Fox"])
    page.locator(".name").last.click()
    expect(page.locator(".text")).to_have_text(texts[1:3])
    page.go_back()
    expect(page.locator(".text")).to_have_count(4)


def test_a_long_post_is_shown_round_its_names(page, show):
    show(thread("a", "start " + "word " * 400 + "Bo Fox " + "word " * 400 + "end"))
    page.get_by_role("link", name="Bo Fox").last.click()
    expect(page.locator(".lit")).to_have_text("Bo Fox")
    expect(page.locator(".text")).not_to_contain_text("start")
    page.get_by_text("Show all").click()
    expect(page.locator(".text")).to_contain_text("word end")


def test_a_stray_date_does_not_flatten_the_timeline(page, show):
    stray = Post("old", "so Bo Fox", time=datetime(1970, 1, 1, tzinfo=UTC))
    show(thread("a", "", stray, *["so Bo Fox"] * 60), view="period=day")
    expect(page.locator("button.bar")).to_have_count(15)
    expect(page.locator(".bar.break")).to_have_count(1)
    page.locator("button.bar").first.click()
    expect(page.locator(".quotes time")).to_have_text("1 Jan 1970, 00:00")


def test_a_late_peak_is_on_the_timeline_and_years_are_on_its_axis(page, show):
    late = Post("late", "so Ada Elk", time=datetime(2025, 1, 20, tzinfo=UTC))
    show(thread("a", "", *["so Bo Fox"] * 400, late), view="period=week")
    expect(page.locator("button.bar").last).to_have_attribute(
        "aria-label", "week of 20 Jan 2025: Ada Elk 1"
    )
    ticks = page.locator(".ticks span").all_inner_texts()
    assert len(ticks) > 4
    assert all(re.search("202[45]$", tick) for tick in ticks)


def test_markup_stays_text(page, show):
    markup = "</script><img src=x onerror=\"document.title='run'\"><!-- &amp; Bo Fox"
    talk = thread(markup, markup, comment(1, markup, author=markup))
    show(talk, name="<b>&", view="view=threads", authors=True)
    page.locator("a.title").click()
    expect(page.locator("h1")).to_have_text(markup)
    expect(page.locator(".posts .text")).to_have_text(markup)
    expect(page.locator(".posts header b")).to_have_text(markup)
    assert page.locator("img").count() == 0
    assert page.title() == "<b>& · byname"


@pytest.mark.parametrize("threads", [(), (thread("a", "", Post("c", "nothing here")),)])
def test_a_project_without_names_says_so(page, show, threads):
    show(*threads)
    expect(page.locator("main")).to_contain_text("No names found")
    for view in ("together", "raised", "threads", "thread&open=a", "entity&entity=x"):
        go(page, f"view={view}&from=nonsense")
        expect(page.locator("main .empty, main table").first).to_be_visible()
