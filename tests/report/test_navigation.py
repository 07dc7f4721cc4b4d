"""The address, Back and the keyboard's focus."""

from byname.report import write_report
from tests.report.browsing import expect, go, rows
from tests.store.samples import project_of, thread


def test_a_typed_date_is_one_step_back(page, crowd):
    page.goto(crowd.path.with_suffix(".html").as_uri())
    before, steps = rows(page, "ranking"), page.evaluate("history.length")
    field = page.get_by_label("From")
    field.evaluate("(field) => field.min = field.max = ''")  # as if it spanned several years
    field.press_sequentially("03052024")
    assert page.url.endswith("#from=2024-03-05")
    assert page.evaluate("history.length") == steps + 1
    assert rows(page, "ranking") != before
    page.go_back()
    expect(field).to_have_value("")
    assert rows(page, "ranking") == before


def test_sort_search_and_period_are_in_the_address_and_a_search_keeps_the_ranks(report):
    report.get_by_label("Period").select_option("week")
    report.locator("[data-table=ranking] th").get_by_text("Authors").click()
    expected = [row for row in rows(report, "ranking") if "Yak" in row[1]]
    report.get_by_label("Find a name").fill("yak")
    assert rows(report, "ranking") == expected
    report.reload()
    assert rows(report, "ranking") == expected
    expect(report.get_by_label("Find a name")).to_have_value("yak")
    report.locator("[data-table=ranking] .entity").first.click()
    expect(report.get_by_label("Period")).to_have_value("week")


def test_back_closes_the_quotes_and_finds_the_place_in_a_thread(page, show):
    show(thread("a", "", *(f"so Bo Fox {n}" for n in range(160))), view="view=thread&open=a")
    page.locator(".stack .more").evaluate("(more) => { while (!more.hidden) more.click(); }")
    post = page.locator(".post", has_text="Bo Fox 130")
    post.locator(".name").click()
    page.locator("table button.figure").click()
    expect(page.locator("dialog.quotes")).to_be_visible()
    page.go_back()
    expect(page.locator("dialog.quotes")).to_be_hidden()
    expect(post).to_be_in_viewport()
    expect(post.locator(".name")).to_be_focused()


def test_the_focus_follows_the_view(report):
    report.get_by_label("Period").focus()
    report.get_by_label("Period").select_option("week")
    expect(report.get_by_label("Period")).to_be_focused()
    report.get_by_role("button", name="People").press("Enter")
    expect(report.get_by_role("button", name="People")).to_be_focused()
    report.get_by_role("link", name="Together").press("Enter")
    expect(report.get_by_role("heading", name="Named together")).to_be_focused()


def test_a_merged_entity_leads_to_its_successor(page, tmp_path):
    project = project_of(tmp_path / "p.byname", thread("a", "", "so Bo Fox", "so Cy Gnu"))
    project.fix.merge("Bo Fox", "Cy Gnu")
    write_report(project, path := tmp_path / "r.html")
    page.goto(f"{path.as_uri()}#view=entity&entity=local:Bo Fox")
    expect(page.locator("h1")).to_have_text("Cy Gnu")
    assert "Cy+Gnu" in page.url


def test_a_filter_that_cannot_be_applied_shows_no_counts(report):
    for fields, message in {
        "thread=t9": "no thread “t9”",
        "type=person": "no type",
        "where=outlet=Times": "no value “Times”",
        "where=paper=Post": "no column",
        "from=2024-03-05&to=2024-03-01": "after the last",
    }.items():
        go(report, fields)
        expect(report.locator("main")).to_contain_text(message)
        expect(report.locator("main table")).to_have_count(0)
    report.get_by_text("Clear filters").click()
    expect(report.locator("[data-table=ranking]")).to_be_visible()


def test_all_threads_means_all_threads(report, crowd):
    leader = crowd.entities().row(0, named=True)
    go(report, f"view=thread&open=t1&thread=t1&entity={leader['entity']}")
    report.get_by_text("in all threads").click()
    expect(report.locator(".tile .figure").first).to_have_text(str(leader["mentions"]))
