"""Saved images and tables, and the printed page."""

import struct

from tests.report.browsing import expect, go, saved, saved_rows
from tests.store.samples import thread


def test_every_chart_and_table_is_saved_with_its_filters(report, crowd):
    entity = f"entity&entity={crowd.entities()['entity'][0]}"
    for view in ("overview", "compare", "together", "raised", "threads", entity):
        go(report, f"view={view}&where=likes>=3")
        cards = report.locator(".card:has(table, .chart) h2").all_inner_texts()
        assert cards
        for card in cards:
            assert "likes is at least 3" in saved_rows(report, card)[0]["filters"]
        image = saved(report, cards[0], "PNG").read_bytes()
        assert image.startswith(b"\x89PNG")
        assert min(struct.unpack(">II", image[16:24])) > 300
        assert len(image) > 20_000  # a blank one is far smaller


def test_a_saved_table_keeps_text_from_being_a_formula(page, show):
    titles = ["=1+1", 'a, "b";@c', "-2 é\x01"]
    show(
        *(thread(f"t{n}", title, "so Bo Fox") for n, title in enumerate(titles)),
        view="view=threads",
    )
    shown = [row["title"] for row in saved_rows(page, "Articles")]
    assert shown == ["'=1+1", 'a, "b";\'@c', "'-2 é\x01"]
    assert saved(page, "Articles", "PNG").stat().st_size


def test_print_has_no_controls_and_keeps_labels_and_filters(report):
    go(report, "type=PER&where=outlet=Post")
    ticks = report.locator(".ticks span:visible").all_inner_texts()
    report.set_viewport_size({"width": 700, "height": 1000})
    report.emulate_media(media="print")
    expect(
        report.locator("nav, input, select, .saving, .more, .chip").locator("visible=true")
    ).to_have_count(0)
    expect(report.locator(".ticks span:visible")).to_have_text(ticks)
    expect(report.get_by_text("Filters: People · outlet is Post")).to_be_visible()
    assert report.evaluate("document.documentElement.scrollWidth") <= 700


def test_print_has_a_whole_thread_and_says_where_a_table_stops(page, show):
    names = (f"Xa{a}{b} Zu{b}{a}i" for a in "abcdefghij" for b in "abcdefghijklmnop")
    show(thread("a", "", *(f"so {name}" for name in names)), view="view=thread&open=a")
    expect(page.locator(".posts .text").first).to_contain_text("so")
    page.evaluate(
        """addEventListener("afterprint", () => {
            window.printed = document.querySelectorAll(".posts .name").length;
        })"""
    )
    page.pdf()
    assert page.evaluate("printed") == 160
    page.emulate_media(media="print")
    expect(page.get_by_text("The first 15 of 160.")).to_be_visible()
