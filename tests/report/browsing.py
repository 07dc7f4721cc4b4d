"""A real browser for the tests of the report and of the server's pages."""

import csv
import shutil

import pytest

BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip("there is no chromium on the PATH")
    api.expect.set_options(timeout=20_000)
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    """Fails its test on a script's error or a breach of the page's policy."""
    page = browser.new_page(timezone_id="America/Los_Angeles")
    faults = []
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
    yield page
    page.close()
    assert not faults


def expect(locator):
    from playwright.sync_api import expect

    return expect(locator)


def rows(page, table):
    """The text of each cell of a table, with all its rows shown."""
    page.wait_for_selector(holder := f"[data-table={table}]")
    return page.eval_on_selector(
        holder,
        """(holder) => {
            const more = holder.querySelector(".more");
            while (!more.hidden) more.click();
            const cells = (row) => [...row.cells].map((cell) => cell.innerText.trim());
            return [...holder.querySelectorAll("tbody tr")].map(cells);
        }""",
    )


def saved(page, card, format):
    """The file that a card's button saves."""
    with page.expect_download() as download:
        page.get_by_label(f"Save as {format}: {card}").click()
    return download.value.path()


def saved_rows(page, card):
    with saved(page, card, "CSV").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def go(page, view):
    """Changes the view as a link does, and waits until it is drawn."""
    page.evaluate(
        """(hash) => new Promise((done) => {
            addEventListener("hashchange", done, { once: true });
            location.hash = hash;
        })""",
        view,
    )
