"""`forget` reaches the project's own reports wherever they are, and no others."""

import os
import shutil

import pytest

from byname import Project
from byname.files import REPORT_MARK
from byname.report import write_report
from tests.store.samples import Capitals, comment, project_of, thread

TALK = thread("talk", "Ulla Brenk opens the zoo", comment(1, "seven zebras", "gossip"), "fine")


@pytest.fixture
def project(make):
    return make(TALK)


def forget(path, **options):
    return Project(path, recognizer=Capitals()).forget(authors="gossip", workers=1, **options)


def test_reports_go_and_other_files_stay(project, path, tmp_path):
    for name in ("talk.html", "week.html", "notes.html"):
        write_report(project, tmp_path / name)
    (tmp_path / "notes.html").write_text("my own page, where a report once was")
    forget(path)
    assert [file.name for file in tmp_path.glob("*.html")] == ["notes.html"]


@pytest.mark.parametrize("name", ["renamed.byname", "folder/talk.byname"])
def test_a_project_that_moved_finds_its_report(project, path, tmp_path, name):
    write_report(project, tmp_path / "talk.html")
    (tmp_path / "folder").mkdir()
    forget(path.rename(tmp_path / name))
    assert not (tmp_path / "talk.html").exists()


def test_another_projects_report_at_a_shared_path_stays(project, path, tmp_path):
    (tmp_path / "b").mkdir()
    write_report(project, shared := tmp_path / "shared.html")
    write_report(project_of(tmp_path / "b" / path.name, thread("t", "Quill")), shared)
    before = shared.read_bytes()
    forget(path)
    assert shared.read_bytes() == before


def test_a_copy_leaves_the_originals_report_alone(project, path, tmp_path):
    write_report(project, tmp_path / "talk.html")
    forget(shutil.copy(path, tmp_path / "copy.byname"))
    assert (tmp_path / "talk.html").exists()


def test_an_unsigned_report_of_the_first_version_goes(project, path, tmp_path):
    (tmp_path / "talk.html").write_bytes(REPORT_MARK + b" seven zebras")
    forget(path)
    assert not (tmp_path / "talk.html").exists()


def test_unfinished_reports_go(project, path, tmp_path):
    (tmp_path / "out").mkdir()
    write_report(project, tmp_path / "out" / "week.html")
    for name in (f".{os.getppid()}.partial.talk.html", f"out/.{os.getppid()}.partial.week.html"):
        (tmp_path / name).write_text("seven zebras")
    forget(path)
    assert list(tmp_path.rglob(".*.partial.*")) == []


def test_after_an_interruption_the_report_holds_nothing_and_is_written_again(project, path):
    def interrupt(unit, total):
        raise KeyboardInterrupt

    write_report(project, report := path.with_name("week.html"), authors=True)
    with pytest.raises(KeyboardInterrupt):
        forget(path, progress=interrupt)
    assert "held text that was erased" in report.read_text()
    rewritten = []
    forget(path, rewrite=lambda *given: rewritten.append(given))
    assert rewritten == [(report, True)]
