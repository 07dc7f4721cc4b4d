"""What a reader of the report and of the review page sees of commenters, in a real browser."""

import re

import pytest

from byname.report import write_report
from tests.report.browsing import expect, go, rows
from tests.store.samples import comment, links, project_of, thread

NAMES = re.compile(
    r"(?i)nadia|fenwick|joost|brakel|priya|natarajan|mole\b|иван|петров|王伟|tulip_82"
)
BRIDGE, ZOO = "https://blog.example/@alice/weekly", "https://blog.example/@bob/weekly"
EVIDENCE = "tell @realDonaldTrump and @Keir Starmer, i was there @10pm"


@pytest.fixture
def project(tmp_path):
    bridge = thread(
        BRIDGE,
        "so Wanda Pelk opens a bridge",
        comment(1, "a poor bridge", "Nadia Fenwick"),
        comment(2, "Nadia, you are wrong about Wanda Pelk", "Joost van Brakel", "c1"),
        comment(3, "thanks Joost, see https://x.example/nadia.fenwick", "Nadia Fenwick", "c2"),
        comment(4, "ms Fenwick is right, as is @Rich Mole\n\nregards,\nPriya", "Priya Natarajan"),
        comment(5, "i agree with Иван Петров, 谢谢王伟, and tulip_82", "Rich Mole"),
        comment(6, EVIDENCE, "Иван Петров"),
        comment(7, "thanks Orla, well put", "王伟"),
        comment(8, "hm", "tulip_82"),
        comment(9, "no", "Orla"),
    )  # fmt: skip
    zoo = thread(ZOO, "a new zoo", "the elephant Orla is big")
    return project_of(tmp_path / "talk.byname", bridge, zoo)


@pytest.fixture
def review(page, serve, project):
    page.goto(str(serve(project).base_url))
    page.wait_for_selector("h1")
    return page


def open_thread(page, title):
    go(page, "view=threads")
    page.get_by_role("link", name=title).click()
    expect(page.locator("h1")).to_have_text(title)


def assert_nameless(page):
    assert NAMES.findall(page.locator("#app, dialog, .toast").evaluate_all(HTML)) == []


HTML = "(nodes) => nodes.map((node) => node.outerHTML).join()"


def test_the_report_hides_commenters_and_keeps_the_evidence(page, project, tmp_path):
    write_report(project, path := tmp_path / "talk.html")
    page.goto(path.as_uri())
    ranked = " ".join(cell for row in rows(page, "ranking") for cell in row)
    assert "Wanda Pelk" in ranked
    assert_nameless(page)

    open_thread(page, "so Wanda Pelk opens a bridge")
    expect(page.locator("main")).to_contain_text(EVIDENCE)
    expect(page.locator("main")).to_contain_text("thanks [commenter], well put")
    assert "Orla" not in page.locator("main").inner_html()  # nor as the entity behind the mask
    assert_nameless(page)

    open_thread(page, "a new zoo")
    expect(page.locator("main")).to_contain_text("the elephant Orla is big")
    expect(page.locator("main code")).to_have_text(ZOO)


def correcting(page, words):
    open_thread(page, "so Wanda Pelk opens a bridge")
    page.locator("article.post", has_text=words).locator("[data-mention]").first.focus()
    page.keyboard.press("c")
    expect(page.locator("dialog .candidate").first).to_be_visible()


def test_corrections_toasts_and_the_log_keep_the_mask(review, project):
    correcting(review, "you are wrong about")
    review.keyboard.press("w")
    expect(review.locator("dialog .example").first).to_contain_text("[commenter], you are wrong")
    review.get_by_label("Search for an entity").fill("Fen")
    expect(review.locator("dialog .candidate").last).to_contain_text("Fen")
    assert_nameless(review)
    review.get_by_role("button", name="No name").click()
    expect(review.locator(".toast")).to_contain_text('"[commenter]" of [commenter] is no name')
    assert "Nadia" not in [surface for _, surface, _ in links(project)]
    assert_nameless(review)

    go(review, "view=log")
    expect(review.locator("main")).to_contain_text("is no name")
    review.keyboard.press("u")
    expect(review.locator(".toast")).to_contain_text("Undone")
    assert_nameless(review)


def test_an_entity_that_is_masked_in_one_thread_only_can_be_corrected(review, project):
    correcting(review, "well put")
    review.get_by_text("Entity (2)").click()
    expect(review.locator("dialog.editor")).to_contain_text("Applies to 2 mentions")
    review.get_by_role("button", name="No name").click()
    expect(review.locator(".toast")).to_contain_text("Saved for 2 mentions")


def test_refusals_and_audits_keep_the_mask(serve, project):
    client = serve(project)
    (entity,) = {entity for _, surface, entity in links(project) if surface == "Priya"}
    fix = {"kind": "not-name", "entity": entity}
    refusal = client.post("/corrections/preview?total=9", json=fix)
    assert (refusal.status_code, "[commenter] now has 1 mention" in refusal.text) == (409, True)
    audit = client.post("/review/audits", json={"size": 50}).raise_for_status().json()
    addresses = (f"/review/audits/{audit['id']}/posts/{post['place']}" for post in audit["posts"])
    shown = str([client.get(address).json() for address in addresses])
    assert ("[commenter], you are wrong" in shown, NAMES.findall(shown)) == (True, [])
