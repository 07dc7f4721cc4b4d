"""The review page, the paste page and the API's documentation in a real browser."""

import polars as pl
import pytest

from tests.report.browsing import expect, go, rows
from tests.store.samples import links, project_of, thread

OBAMA = "Barack Obama"


@pytest.fixture
def review(page, serve, project):
    page.goto(f"{serve(project, token='sesame').base_url}/?token=sesame")
    page.wait_for_selector("h1")
    return page


def press(page, *keys, until):
    """Presses keys, and waits for the page to say what it did."""
    for key in keys:
        page.keyboard.press(key)
    expect(page.locator(".toast")).to_contain_text(until)
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")


def entities_of(project, surface):
    return [entity for _, words, entity in links(project) if words == surface]


def test_the_queue_is_worked_from_the_keyboard(review, project):
    go(review, "view=queue")
    # Two mentions at 60% outweigh one at 50%; three at 91% are hardly in doubt.
    expect(review.locator(".upcoming b")).to_have_text(["Pelky", "Honestly", "Wanda Pelk"])
    expect(review.locator(".candidate").first).to_contain_text("Wanda Pelk")
    press(review, "1", until="Saved for 2 mentions")
    assert entities_of(project, "Pelky") == ["local:Wanda Pelk"] * 2
    expect(review.locator(".decision")).to_contain_text("Honestly")
    press(review, "n", until="is no name")
    assert entities_of(project, "Honestly") == []
    press(review, "u", until="Undone")
    assert entities_of(project, "Honestly") == ["local:Honestly"]
    expect(review.locator(".decision")).to_contain_text("Honestly")
    press(review, "y", until="Saved for 1 mention")
    expect(review.locator(".decision")).not_to_contain_text("Honestly")
    assert [c.state for c in project.fix.log()] == ["active", "undone", "active"]


def test_one_mention_behind_a_masked_name_is_corrected_in_place(review, project):
    go(review, "view=thread&open=bridge")
    expect(review.locator("main")).to_contain_text("[commenter] thank Pelky")
    review.locator(".name", has_text=OBAMA).focus()
    review.keyboard.press("c")
    review.keyboard.press("/")
    review.keyboard.type("michael schu")
    expect(review.locator(".candidate").first).to_contain_text("Michael Schumacher")
    review.keyboard.press("Enter")
    expect(review.locator(".candidate").first).to_be_focused()
    press(review, "Enter", until="Saved for 1 mention")
    assert entities_of(project, OBAMA) == ["Q9671"]
    assert "Michael Schumacher" in [row[0] for row in rows(review, "thread")]


def test_merge_split_and_rename_show_in_the_counts(review, project):
    go(review, "view=entity&entity=local:Pelky")
    review.keyboard.press("e")
    expect(review.locator(".candidate").first).to_contain_text("Wanda Pelk")
    press(review, "1", until="merge Pelky into Wanda Pelk")
    expect(review.locator("h1")).to_contain_text("Wanda Pelk")  # the old id leads to it

    go(review, "view=thread&open=zoo&entity=local:Wanda Pelk")
    review.get_by_role("button", name="Correct", exact=True).click()
    review.keyboard.press("w")
    review.keyboard.press("s")
    review.keyboard.type("Keeper Pelk")
    press(review, "Enter", until="split")

    go(review, "view=entity&entity=local:Bo Fox")
    review.keyboard.press("e")
    review.keyboard.press("r")
    review.keyboard.type("<b>Bo</b>")
    press(review, "Enter", until="rename")

    go(review, "")
    shown = {row[1]: int(row[2]) for row in rows(review, "ranking")}
    assert shown == dict(project.entities().select("label", "mentions").rows())
    assert (shown["Wanda Pelk"], shown["Keeper Pelk"], shown["<b>Bo</b>"]) == (4, 1, 1)
    go(review, "view=log")
    review.locator("tbody").get_by_text("Undo").last.click()
    press(review, until="Undone: merge")
    assert entities_of(project, "Pelky") == ["local:Pelky"] * 2


def test_a_missed_name_is_added_by_selecting_it(review, project):
    go(review, "view=thread&open=zoo")
    review.get_by_text("wendy knows").dblclick(position={"x": 10, "y": 10})
    review.keyboard.press("a")
    review.get_by_text("In this post").click()
    review.locator(".candidate", has_text="New, without a page").click()
    press(review, until='in post c2 of thread "a new zoo"')
    assert entities_of(project, "wendy") == ["local:wendy"]


def test_the_page_follows_a_run_but_not_under_the_reviewers_hands(review, project):
    project_of(project.path, thread("new", "on Cy Gnu"))
    expect(review.locator("[data-table=ranking]")).to_contain_text("Cy Gnu")
    go(review, "view=queue")
    project.fix.not_name("Pelky")
    expect(review.get_by_text("Changed elsewhere")).to_be_visible()
    expect(review.locator(".decision")).to_contain_text("“Pelky”")
    review.keyboard.press("g")
    expect(review.locator(".decision")).not_to_contain_text("“Pelky”")


def test_an_audit_gives_precision_and_recall(review):
    go(review, "view=audit")
    review.get_by_text("Draw a sample").click()
    for place in range(1, 8):
        expect(review.get_by_text(f"Post {place} of 7")).to_be_visible()
        expect(text := review.locator(".corrector .text").first).not_to_be_empty()
        for word, keys in {"Honestly": "22", "Obama": "1", "wendy": "mml"}.items():
            for key in keys * (word in text.inner_text()):
                review.keyboard.press(key)
        review.keyboard.press("y")
    expect(review.get_by_text("All 7 posts")).to_be_visible()
    review.reload()
    expect(review.locator(".methods")).to_contain_text("precision was 75.0% (6 of 8; 95% CI")
    expect(review.locator(".methods")).to_contain_text("recall 75.0% (6 of 8; 95% CI")


def test_a_pasted_thread_is_shown_with_its_names(page, api):
    page.goto(str(api.base_url))
    page.get_by_text("Find the names").click()
    expect(page.locator(".notice")).to_contain_text("Paste some text")
    page.get_by_label("Article").fill("Michael Schumacher wins <b>again</b>\n\nIt rained.")
    page.get_by_label("Comments").fill("Lewis Hamilton · 2 hours ago\nwell done, Schumi!\nReply")
    page.keyboard.press("Control+Enter")
    assert rows(page, "thread") == [["Michael Schumacher", "1", "1"]]
    expect(page.locator(".article h1")).to_have_text("Michael Schumacher wins <b>again</b>")
    page.locator(".name").last.click()
    expect(page.get_by_text("Michael Schumacher on Wikipedia")).to_be_visible()


def test_the_split_can_be_changed_and_each_link_is_explained(page, api):
    page.goto(str(api.base_url))
    page.get_by_label("Comments").fill("Barack Obama spoke well there.\nI think so too.\nSpam.")
    held = []
    page.route("**/link", lambda route: held.append(route), times=1)
    page.get_by_text("Find the names").click()
    expect(page.get_by_text("The split: 3 comments")).to_be_visible()
    expect(page.get_by_role("status")).to_contain_text("Finding the names")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(page.get_by_role("status")).to_have_text("Language: English (detected)")
    [[place, written, linked, reason, score]] = rows(page, "links")
    assert (place, written, linked, score[-1]) == ("Comment 1", OBAMA, OBAMA, "%")
    assert reason
    page.get_by_label("Remove: comment 3").click()
    page.get_by_label("Join to the one above: comment 2").click()
    page.get_by_text("Use this split").click()
    expect(page.locator(".post:not(.article)")).to_have_count(1)
    expect(page.locator(".post:not(.article)")).to_contain_text("I think so too.")


def test_the_documentation_works_without_a_network(page, api):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{api.base_url}/docs")
    page.get_by_text("/link", exact=True).click()
    page.get_by_text("Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("Q9671")
    assert all(url.startswith((str(api.base_url), "data:", "blob:")) for url in asked)


def test_a_new_label_reaches_the_review_page(page, serve, project):
    page.goto(str(serve(project).base_url))
    page.wait_for_selector("h1")
    project.label(pl.DataFrame({"thread": ["zoo"], "post": ["c1"], "tone": ["calm"]}))
    expect(page.get_by_label("Filter by column")).to_contain_text("tone")
