import random
from dataclasses import replace

import polars as pl
import pytest

from byname.model import Post
from byname.report import packing, write_report
from tests.report.browsing import browser, page
from tests.store.samples import comment, project_of, thread

__all__ = ["browser", "page"]

NAMES = [
    f"{first} {last}" for first in ("Ada", "Bo", "Cy") for last in ("Elk", "Fox", "Gnu", "Yak")
]


@pytest.fixture(scope="session")
def crowd(tmp_path_factory):
    """A project in several parts, with quotations, repeats, columns, labels and missing fields."""
    chance, path = random.Random(1), tmp_path_factory.mktemp("crowd") / "crowd.byname"

    def text():
        return "so " + " and ".join(chance.choices(NAMES, range(12, 0, -1), k=chance.randrange(4)))

    def post(number):
        if number % 9 == 0:
            return Post(f"c{number}", text())
        quotes = ((0, 10),) if number % 7 == 0 else ()
        author = f"user{chance.randrange(8)}"
        columns = {
            "outlet": chance.choice(["Post", "Post", "Herald", "=Sun"]),
            "likes": chance.randrange(40),
            "email": f"{author}@mail.example",
        }
        return replace(comment(number, text().ljust(10), author, quotes=quotes), columns=columns)

    project = project_of(
        path, *(thread(f"t{t}", text(), *map(post, range(1, 40))) for t in range(5))
    )
    project.fix.add("Ada Elk", type="LOC")
    named = project.mentions().select("thread", "post", "entity").unique(maintain_order=True)
    stances = chance.choices(["for", "against"], k=named.height)
    project.label(named.with_columns(stance=pl.Series(stances)).filter(pl.col("post") != "root"))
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
    """Adds threads to a project, opens its report, and returns the project."""

    def show(*threads, view="", name="talk", **options):
        project = project_of(tmp_path / f"{name}.byname", *threads)
        write_report(project, path := tmp_path / "r.html", **options)
        page.goto(f"{path.as_uri()}#{view}")
        return project

    return show
