"""Writing and using a large report: `python -m benchmarks.report [COMMENTS] [FOLDER]`.

The project is the generated one of `benchmarks.project_file`. A FOLDER keeps it for the next time.
The browser's times are the CPU time of the page's main thread, as Chromium counts it.
"""

import resource
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.common import heading, row
from benchmarks.project_file import METHOD, Capitals, generate
from byname import Project
from byname.parallel import collect_rarely
from byname.report import write_report

FIRST_ROW = "[data-table=ranking] tbody tr"


def build(folder: Path, comments: int) -> None:
    generate(folder, comments)
    project = Project(folder / "p.byname", recognizer=Capitals())
    project.add(folder / "first.csv", method=METHOD, lang="en", workers=1)


def write(folder: Path) -> tuple[float, float]:
    collect_rarely()  # as the command line does
    started = time.process_time()
    write_report(Project(folder / "p.byname"), folder / "p.html")
    return time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def browse(report: Path) -> None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(300_000)
        page.goto(report.as_uri())  # the metrics start anew with the document
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})

        def metric(name: str) -> float:
            metrics = session.send("Performance.getMetrics")["metrics"]
            return next(m["value"] for m in metrics if m["name"] == name)

        def step(
            name: str, action: Callable[[], object], shows: str, *, anew: bool = False
        ) -> None:
            before = 0 if anew else metric("TaskDuration")
            action()
            page.locator(shows).first.wait_for()
            row([name, f"{metric('TaskDuration') - before:.2f}"])

        def click(selector: str) -> Callable[[], None]:
            return lambda: page.locator(selector).first.dispatch_event("click")

        heading("In the browser", "CPU seconds")
        page.locator(FIRST_ROW).first.wait_for()
        step("open", page.reload, FIRST_ROW, anew=True)
        step("filter by type", click("button[data-type=PER]"), "[aria-pressed=true][data-type=PER]")
        step("the largest number's quotes", click(f"{FIRST_ROW} .figure"), ".quotes .lit")
        page.keyboard.press("Escape")
        step("the commonest entity", click(f"{FIRST_ROW} .entity"), "main .lit")
        step("named together", click("nav >> text=Together"), "table.grid")
        step("compare", click("nav >> text=Compare"), "[data-table=compare]")
        step("the list of threads", click("nav >> text=Threads"), "a.title")
        step("one thread", click("a.title"), "main .name")


def main(comments: int, folder: Path) -> None:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        if not (folder / "p.byname").exists():
            pool.submit(build, folder, comments).result()
        seconds, megabytes = pool.submit(write, folder).result()
    size, report = Project(folder / "p.byname").size(), (folder / "p.html").absolute()
    heading("Comments", "Mentions", "CPU seconds to write", "Peak MB", "File MB")
    row(
        [
            size.comments,
            size.mentions,
            f"{seconds:.2f}",
            round(megabytes),
            report.stat().st_size >> 20,
        ]
    )
    browse(report)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int([*sys.argv[1:], 50_000][0]), Path([*sys.argv[2:], scratch][0]))
