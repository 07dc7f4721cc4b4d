"""Reconciling in OpenRefine itself, with its own page in a browser. `.ci/openrefine` starts it."""

import os
import re

import httpx
import pytest

from tests.report.browsing import expect
from tests.store.samples import project_of, thread

OPENREFINE = os.environ.get("BYNAME_TEST_OPENREFINE", "")
FIRM = "Pelk & Fox + Sons"

pytestmark = pytest.mark.skipif(not OPENREFINE, reason="run it under .ci/openrefine")


@pytest.fixture
def project(tmp_path):
    talk = thread("t", "so Wanda Pelk opens a bridge", "built by Pelkfox", "go Liverpool")
    project = project_of(tmp_path / "talk.byname", talk)
    project.fix.link("Pelkfox", f"local:{FIRM}")
    project.fix.link("Liverpool", "en:Liverpool F.C.")
    return project


@pytest.fixture
def refine(browser):
    """OpenRefine's page on a new table. It asks Wikidata by itself, which is kept from it."""
    with httpx.Client(base_url=f"{OPENREFINE}/command/core", timeout=120, trust_env=False) as api:
        created = api.post(
            "/create-project-from-upload",
            params={"csrf_token": api.get("/get-csrf-token").json()["token"]},
            data={"project-name": "names", "format": "text/line-based/*sv"},
            files={"project-file": ("n.csv", f"name,row\nWanda Pelk,1\n{FIRM},2\nLiverpool,3\n")},
        )
    page = browser.new_page(viewport={"width": 1400, "height": 1000})
    page.set_default_timeout(30_000)
    page.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda route: route.abort())
    page.goto(created.headers["location"])
    yield page
    page.close()


def menu(page, *items):
    page.locator("th", has_text="name").first.locator(".column-header-menu").click()
    for item in items:
        page.locator(".menu-item", has_text=item).last.click()


def reconcile(page, address, kind="-"):
    menu(page, "Reconcile", "Start reconciling")
    page.get_by_role("button", name="Add standard service").click()
    page.locator(".input-container input").fill(address)
    page.get_by_role("button", name="Add service").click()
    panel = page.locator(".recon-dialog-service-panel:visible")
    expect(panel.locator("input[type=radio][value=PER]")).to_be_visible()  # it guessed the types
    panel.locator(f"input[type=radio][value='{kind}']").dispatch_event("click")
    page.get_by_role("button", name="Start reconciling").click()
    page.wait_for_selector(".data-table-recon-action, .data-table-recon-candidate")


def preview_of(page, name):
    page.locator(".data-table a[target]", has_text=name).first.hover()
    return page.frame_locator(".data-table-topic-popup iframe").locator("body")


@pytest.mark.parametrize("path", ["printed", "/reconcile?token=a%2Bb"])
def test_matches_previews_search_and_new_columns_with_a_token(refine, serve, project, path):
    from byname.serve.access import Access

    path = Access("a+b").reconcile_path if path == "printed" else path
    reconcile(refine, f"{serve(project, token='a+b').base_url}{path}")
    expect(preview_of(refine, FIRM)).to_contain_text(f"local:{FIRM}")
    expect(preview_of(refine, "Wanda Pelk")).to_contain_text("Person")

    menu(refine, "Edit column", "Add columns from reconciled values")
    refine.get_by_role("link", name="Mentions in the project").click()
    expect(
        refine.locator(".dialog-frame [bind=previewContainer] tr", has_text="Wanda")
    ).to_contain_text("1")
    refine.get_by_role("button", name="OK").click()
    expect(refine.locator(".data-table th", has_text="Mentions in the project")).to_have_count(1)

    refine.get_by_text("Choose new match").first.click()
    refine.get_by_text("Search for match").first.click()
    expect(refine.locator(".fbs-item").first).to_contain_text("Wanda Pelk")


def test_a_place_comes_before_the_club_of_its_name(refine, serve, project):
    reconcile(refine, f"{serve(project).base_url}/reconcile", "LOC")
    row = refine.locator(".data-table tr", has_text="Liverpool")
    expect(row.locator("a[target]").first).to_have_text("Liverpool")


@pytest.mark.parametrize("origins", [{OPENREFINE}, set()], ids=["allowed", "not allowed"])
def test_without_a_token_previews_have_the_project_if_allowed(refine, serve, project, origins):
    reconcile(refine, f"{serve(project, origins=frozenset(origins)).base_url}/reconcile")
    expect(preview := preview_of(refine, "Wanda Pelk")).to_contain_text("Wanda Pelk")
    assert ("Person" in preview.inner_text()) == bool(origins)
