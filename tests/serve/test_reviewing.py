"""In a real browser: corrections and audits while the project changes under the page."""

import pytest

from byname.store import Scope
from tests.report.browsing import expect, go
from tests.serve.conftest import serving
from tests.serve.test_pages import entities_of, press
from tests.store.samples import base, comment, project_of, thread


@pytest.fixture
def tab(page):
    """Opens the review page of a server's client, in the test's page or in a second tab."""
    others = []

    def open_tab(client, view="", *, second=False):
        shown = page.context.browser.new_page() if second else page
        others.extend([shown] * second)
        shown.goto(f"{client.base_url}/?token=sesame#{view}")
        shown.wait_for_selector("main :is(h1, h2)")
        return shown

    yield open_tab
    for other in others:
        other.close()


@pytest.fixture
def client(serve, project):
    return serve(project, token="sesame")


def correct(page, name, *keys):
    page.locator(".name", has_text=name).first.focus()
    for key in ("c", *keys):
        page.keyboard.press(key)


def test_a_page_chosen_here_holds_under_a_new_base(tab, client, project, tmp_path):
    page = tab(client, "view=thread&open=zoo")
    correct(page, "Bo Fox", "/")
    page.keyboard.type("en.wikipedia.org/wiki/Bo_Fox_(painter)")
    page.locator(".candidate", has_text="No base has this page").click()
    press(page, until="to Bo Fox (painter)")
    project.add(kb=[base(tmp_path, ("Bo Fox (footballer)", ""))], method="default", workers=1)
    go(page, "view=log")
    expect(page.locator("tbody")).to_contain_text('link "Bo Fox" of Bo Fox to Bo Fox (painter)')
    assert entities_of(project, "Bo Fox") == ["en:Bo Fox (painter)"]


def test_a_mistyped_title_offers_the_near_one(tab, client):
    page = tab(client, "view=thread&open=zoo")
    correct(page, "Bo Fox", "/")
    page.keyboard.type("en:Angela Merkkel")
    expect(page.locator(".candidate").first).to_contain_text("en:Angela MerkelDid you mean")


def test_a_tab_that_a_run_has_overtaken_is_refused_and_shown_the_new_state(tab, client, project):
    page = tab(client, "view=entity&entity=local:Pelky")
    page.keyboard.press("e")
    expect(page.locator("dialog.editor")).to_contain_text("Applies to 2 mentions")
    expect(page.locator("dialog.editor .example")).to_have_count(2)
    project.add([thread("zoo", "", comment(7, "go Pelky"))], workers=1)
    press(page, "n", until="now 3, where 2 were shown")
    assert project.fix.log() == []
    expect(page.locator("main")).to_contain_text("go Pelky")


def test_two_tabs_neither_correct_unseen_entities_nor_undo_each_other(tab, client, project):
    first = tab(client, "view=queue")
    second = tab(client, "view=entity&entity=local:Pelky", second=True)
    expect(first.locator(".corrector")).to_contain_text("Applies to 2 mentions")
    second.keyboard.press("e")
    expect(second.locator(".candidate").first).to_contain_text("Wanda Pelk")
    press(second, "1", until="merge")
    press(first, "n", until="now belong to Wanda Pelk, which has 5 mentions")
    press(first, "u", until="nothing to undo")
    assert [c.state for c in project.fix.log()] == ["active"]


def test_the_queue_leaves_a_confirmed_mention_alone(tab, client, project):
    project.fix.link("Pelky", "local:Pelky", Scope("bridge", "c2"))
    page = tab(client, "view=queue")
    page.locator(".upcoming button", has_text="Pelky →").click()
    press(page, "n", until="Saved for 1 mention")
    assert entities_of(project, "Pelky") == ["local:Pelky"]


def test_the_adder_shows_what_it_takes_in_and_saves_what_its_field_holds(tab, client, project):
    page = tab(client)
    page.keyboard.press("a")
    page.keyboard.type("knows\n")
    expect(page.locator(".example")).to_have_text("wendy knows")
    page.get_by_label("As typed").fill("wendy")
    expect(page.locator(".candidate")).to_have_count(0)
    page.keyboard.press("Enter")
    page.locator("dialog.editor").get_by_role("button", name="Place").click()
    page.locator(".candidate", has_text="New, without a page").click()
    press(page, until='add "wendy"')
    assert project.entity("wendy").type == "LOC"


def test_a_type_is_set(tab, client, project):
    page = tab(client, "view=entity&entity=local:Bo Fox")
    page.keyboard.press("e")
    page.keyboard.press("t")
    page.locator("dialog.editor").get_by_role("button", name="Organisation").click()
    press(page, until="the type ORG")
    assert project.entity("Bo Fox").type == "ORG"


@pytest.fixture
def long_thread(serve, tmp_path):
    texts = [f"number {n} is for Quill" for n in range(1, 131)]
    project = project_of(tmp_path / "long.byname", thread("long", "an article", *texts))
    return serve(project, token="sesame")


def reach(post):
    """Scrolls a list until it has this post."""
    while not post.count():
        post.page.locator("article.post").last.scroll_into_view_if_needed()
    post.scroll_into_view_if_needed()


def test_a_correction_keeps_the_place_in_a_long_thread(tab, long_thread):
    page = tab(long_thread, "view=thread&open=long")
    reach(post := page.locator("article", has_text="number 110 "))
    post.locator(".name").focus()
    before = post.bounding_box()["y"]
    press(page, "c", "n", until="Saved")
    expect(post.locator(".name")).to_have_count(0)
    expect(post).to_be_in_viewport()
    assert post.bounding_box()["y"] == pytest.approx(before, abs=5)


def test_a_correction_keeps_the_place_among_the_quotes(tab, long_thread):
    page = tab(long_thread)
    page.locator("[data-table=ranking] .figure").first.click()
    reach(post := page.locator("dialog.quotes article", has_text="number 70 "))
    post.locator(".pencil").click()
    press(page, "n", until="Saved")
    expect(page.locator("dialog.quotes .summary")).to_contain_text("129 mentions")
    expect(page.locator("dialog.quotes article", has_text="number 69 ")).to_be_in_viewport()


def test_the_page_recovers_when_the_server_comes_back(tab, project):
    with serving(project, token="sesame") as client:
        page = tab(client, "view=queue")
        expect(page.locator(".corrector")).to_contain_text("Applies to 2 mentions")
    with serving(project, token="sesame", port=client.base_url.port):
        page.wait_for_event("response", lambda response: response.url.endswith("/data/head"))
        go(page, "view=thread&open=zoo")
        correct(page, "Bo Fox")
        press(page, "n", until="Saved for 1 mention")


def test_an_audit_keeps_unsaved_marks_and_earlier_samples(tab, client, project):
    page = tab(client, "view=audit")
    page.get_by_label("Posts").fill("2")
    page.get_by_label("Seed").fill("1")
    page.keyboard.press("Enter")
    missed = page.get_by_label("Names missed")
    page.get_by_text("Save, and next").click()
    expect(page.get_by_text("Post 2 of 2")).to_be_visible()
    page.get_by_text("One more").click()
    page.keyboard.press("k")
    expect(missed).to_have_value("0")
    page.keyboard.press("j")
    expect(missed).to_have_value("1")
    page.get_by_text("Save, and next").click()
    expect(page.get_by_text("All 2 posts")).to_be_visible()

    page.get_by_label("More posts").fill("1")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Post 3 of 3")).to_be_visible()
    page.get_by_text("Draw another sample").click()
    page.get_by_text("Start a new audit").click()
    expect(page.get_by_text("Post 1 of 7")).to_be_visible()
    page.get_by_role("link", name="Audit 1").click()
    expect(page.locator(".methods")).to_contain_text("sample of 2 posts out of 7")
