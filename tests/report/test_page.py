"""The report in a real browser."""

import random
from datetime import UTC, datetime

import polars as pl
import pytest

from byname.model import Post
from byname.report import packing, write_report
from tests.report.browsing import expect, go, rows
from tests.store.samples import comment, project_of, thread

NAMES = [
    f"{first} {last}" for first in ("Ada", "Bo", "Cy") for last in ("Elk", "Fox", "Gnu", "Yak")
]


@pytest.fixture(scope="module")
def crowd(tmp_path_factory):
    """A project with quotations, repeats and missing authors and times, in several parts."""
    chance, path = random.Random(1), tmp_path_factory.mktemp("crowd") / "crowd.byname"

    def text():
        return "so " + " and ".join(chance.choices(NAMES, range(12, 0, -1), k=chance.randrange(4)))

    def post(number):
        if number % 9 == 0:
            return Post(f"c{number}", text())
        quotes = ((0, 10),) if number % 7 == 0 else ()
        return comment(number, text().ljust(10), f"user{chance.randrange(8)}", quotes=quotes)

    project = project_of(
        path, *(thread(f"t{t}", text(), *map(post, range(1, 40))) for t in range(5))
    )
    project.fix.add("Ada Elk", type="LOC")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("byname.store.columns.BATCH_POSTS", 60)
        patch.setattr(packing, "PAGE_CHARACTERS", 300)
        write_report(project, path.with_suffix(".html"))
    return project


@pytest.fixture
def report(page, crowd):
    page.goto(crowd.path.with_suffix(".html").as_uri())
    page.wait_for_selector("h1")
    return page


@pytest.fixture
def show(page, tmp_path):
    def show(*threads, view="", name="talk", **options):
        project = project_of(tmp_path / f"{name}.byname", *threads)
        write_report(project, path := tmp_path / "r.html", **options)
        page.goto(f"{path.as_uri()}#{view}")

    return show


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
