"""The report in Firefox, through Mozilla's own driver: Playwright needs a build of its own."""

import csv
import shutil

import pytest

from byname.report import write_report
from tests.store.samples import project_of, thread

marionette = pytest.importorskip("marionette_driver.marionette")
Wait = pytest.importorskip("marionette_driver").Wait


class Firefox:
    def __init__(self, driver, downloads):
        self.driver, self.downloads = driver, downloads

    def open(self, report, view=""):
        self.driver.navigate("about:blank")
        self.driver.navigate(f"{report.as_uri()}#{view}")
        self.find("main table")

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def run(self, script):
        return self.driver.execute_script(f"return {script}")

    def texts(self, selector):
        return self.run(f"[...document.querySelectorAll('{selector}')].map((e) => e.textContent)")

    def until(self, condition):
        return Wait(self.driver, timeout=30).until(lambda _: condition())

    def save(self, format, name):
        self.find(f"[aria-label^='Save as {format}']").click()
        path = self.downloads / name
        self.until(lambda: path.exists() and path.stat().st_size)
        return path


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        pytest.skip("there is no firefox on the PATH")
    folder = tmp_path_factory.mktemp("firefox")
    prefs = {
        "browser.download.dir": str(folder),
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": False,
    }
    driver = marionette.Marionette(
        bin=path, port=0, headless=True, prefs=prefs, gecko_log=str(folder / "log")
    )
    driver.start_session()
    driver.timeout.implicit = 30
    driver.set_window_rect(width=1280, height=900)
    yield Firefox(driver, folder)
    driver.cleanup()


def test_every_view_is_drawn_with_the_numbers_of_the_export(firefox, crowd):
    report, entities = crowd.path.with_suffix(".html"), crowd.entities(where="outlet=Post")
    firefox.open(report, "where=outlet=Post")
    shown = firefox.texts("[data-table=ranking] tbody td:nth-child(3)")
    assert list(map(int, shown)) == entities["mentions"].to_list()
    firefox.find("button.bar").click()
    assert firefox.find(".quotes .lit").text in entities["name"]
    entity = f"entity&entity={entities['entity'][0]}"
    for view in ("compare", "together", "raised", "threads", "thread&open=t1", entity):
        firefox.open(report, f"view={view}")
        assert firefox.texts("main button.figure"), view


def test_a_typed_date_is_one_step_back(firefox, crowd):
    firefox.open(crowd.path.with_suffix(".html"))
    before, steps = firefox.texts(".tile"), firefox.run("history.length")
    firefox.run("document.querySelector('[name=from]').focus()")
    firefox.driver.actions.sequence("key", "keyboard").send_keys("03052024").perform()
    assert firefox.driver.get_url().endswith("#from=2024-03-05")
    assert firefox.run("history.length") == steps + 1
    firefox.driver.go_back()
    firefox.until(lambda: firefox.texts(".tile") == before)
    assert firefox.find("[name=from]").get_property("value") == ""


@pytest.mark.filterwarnings("ignore:Left out")
def test_a_comparison_is_saved(firefox, crowd):
    firefox.open(crowd.path.with_suffix(".html"), "view=compare&by=outlet")
    with firefox.save("CSV", "crowd-compare.csv").open(encoding="utf-8-sig") as file:
        highs = [float(row["high"]) for row in csv.DictReader(file)]
    assert highs == pytest.approx(crowd.compare(by="outlet")["high"].to_list(), abs=2e-6)
    assert firefox.save("PNG", "crowd-compare.png").stat().st_size > 50_000


def test_a_long_thread_is_printed_whole_and_back_finds_the_place(firefox, tmp_path):
    talk = thread("a", "", *(f"so Bo Fox {n}" for n in range(160)))
    write_report(project_of(tmp_path / "p.byname", talk), report := tmp_path / "r.html")
    firefox.open(report, "view=thread&open=a")
    firefox.find(".posts .name")
    # Firefox copies the page as soon as this event has passed.
    names = "document.querySelectorAll('.posts .name').length"
    assert firefox.run(f"(window.dispatchEvent(new Event('beforeprint')), {names})") == 160
    firefox.find("[data-post='130'] .name").click()
    firefox.find(".lit")
    firefox.driver.go_back()
    top = "document.querySelector('[data-post=\"130\"]')?.getBoundingClientRect().top ?? -1"
    firefox.until(lambda: 0 < firefox.run(top) < 900)
