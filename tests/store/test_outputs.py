"""No output replaces a file that must stay, and none is left half written."""

import os
import subprocess
import sys
from pathlib import PureWindowsPath

import pytest

from byname import BynameError, Project, export
from byname.files import refuse_overwriting, replacing, sqlite_uri
from byname.kb.building import build_base
from byname.report import write_report
from tests.store.samples import Capitals, base, project_of, thread

WEEK = "thread,id,text\n1,a,so Ulla Brenk said\n"


@pytest.fixture
def study(tmp_path, path):
    """A folder with a project, what it has read, another project and a base."""
    (tmp_path / "week1.csv").write_text(WEEK)
    (tmp_path / "people.csv").write_text("name,type\nUlla Brenk,PER\n")
    tables = base(tmp_path, ("Osk Tarvel", "Q900000001"))
    build_base([tables], tmp_path / "en.kb")
    project_of(tmp_path / "other.byname", thread("t", "Quill"))
    project = Project(path, recognizer=Capitals())
    project.add(tmp_path / "week1.csv", kb=[tmp_path / "people.csv", tables], workers=1)
    return project


KEPT = ["talk.byname", "other.byname", "en.kb", "week1.csv", "people.csv", "en/entities.tsv"]


@pytest.mark.parametrize("name", KEPT)
def test_neither_an_export_nor_a_report_replaces(study, tmp_path, name):
    before = (file := tmp_path / name).read_bytes()
    with pytest.raises(BynameError, match="write to another file"):
        export.save(study, "mentions", file, "csv")
    with pytest.raises(BynameError, match="write to another file"):
        write_report(study, file)
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    "command",
    [
        "link week1.csv -o talk.byname",
        "link week1.csv -o talk.byname-wal",
        "link week1.csv -o en.kb",
        "link week1.csv --kb en -o en/entities.tsv",
        "run --project talk.byname --report week1.csv",
        "run --project talk.byname --report other.byname",
        "kb build en -o talk.byname",
    ],
)
def test_no_command_does(cli, study, tmp_path, command):
    before = [(tmp_path / name).read_bytes() for name in KEPT]
    assert "write to another file" in cli(*command.split(), cwd=tmp_path, ok=False).stderr
    assert [(tmp_path / name).read_bytes() for name in KEPT] == before


def test_an_input_is_known_after_it_or_the_folder_has_moved(study, tmp_path_factory, tmp_path):
    (tmp_path / "week1.csv").write_text(WEEK + "1,b,edited since\n")
    (tmp_path / "renamed.csv").write_text(WEEK)
    moved = tmp_path.rename(tmp_path_factory.mktemp("elsewhere") / "study")
    for name in ("week1.csv", "renamed.csv", "people.csv"):
        with pytest.raises(BynameError, match="project's inputs"):
            refuse_overwriting(moved / name, project=Project(moved / "talk.byname"))


def test_an_earlier_output_is_replaced(study, tmp_path):
    for what in ("mentions", "threads"):
        export.save(study, what, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text().startswith("thread,lang")


def test_the_next_write_clears_what_a_killed_one_left(tmp_path):
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        pass
    for pid in (ended.pid, os.getppid()):
        (tmp_path / f".{pid}.partial.old.csv").write_text("half")
    with replacing(tmp_path / "new.csv") as partial:
        partial.write_text("whole")
    assert {f.name for f in tmp_path.iterdir()} == {"new.csv", f".{os.getppid()}.partial.old.csv"}


def test_a_unc_path_has_no_authority_in_its_uri():
    assert (
        sqlite_uri(PureWindowsPath(r"\\nas\share\a b.byname")) == "file:////nas/share/a%20b.byname"
    )
    assert sqlite_uri(PureWindowsPath(r"C:\a.byname")) == "file:///C:/a.byname"
