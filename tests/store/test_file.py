import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pytest

from byname import BynameError, Project
from byname.store.drives import is_on_network
from tests.store.samples import Capitals, comment, exports, links, project_of, sql, thread

ROOT = Path(__file__).parents[2]
THREADS = [thread(f"t{n}", f"Ulla Brenk {n}", "so Brenk", "and Quill " * 9) for n in range(6)]


def foreign(path):
    path.unlink()
    sql(path, "CREATE TABLE mine (x)")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:20480]), "damaged or cut short"),
        (lambda path: path.write_bytes(path.read_bytes()[:-7]), "damaged or cut short"),
        (lambda path: path.write_text("id,text\n1,hello\n"), "not a byname project"),
        (lambda path: path.write_text("x"), "not a byname project"),
        (foreign, "not a byname project"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer byname"),
    ],
)
def test_a_file_that_is_no_whole_project_is_refused_and_left_alone(make, path, spoil, message):
    make(*THREADS)
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(BynameError, match=message):
        make(*THREADS)
    assert path.read_bytes() == before


def test_reading_makes_no_project(path):
    with pytest.raises(BynameError, match="there is no project"):
        Project(path).entities()
    assert not path.exists()


def child(path, prelude):
    """Adds the threads in a process of its own."""
    code = f"""{prelude}
from tests.store.test_file import THREADS, project_of
project_of({str(path)!r}, *THREADS)"""
    return subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)


KILL_AT = """
import os, sqlite3
connect, seen = sqlite3.connect, []
def trace(statement):
    seen.extend([1] * statement.lstrip().startswith({statement!r}))
    if len(seen) == {count}:
        os.kill(os.getpid(), 9)
def traced(*args, **options):
    (db := connect(*args, **options)).set_trace_callback(trace)
    return db
sqlite3.connect = traced"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
@pytest.mark.parametrize(
    ("statement", "count", "reread"),
    [
        ("PRAGMA user_version = ", 1, 18),
        ("INSERT INTO posts", 9, 18),
        ("INSERT INTO results", 5, 15),
        ("INSERT INTO mentions", 9, 0),
    ],
)
def test_after_a_kill_the_next_run_carries_on(path, tmp_path, statement, count, reread):
    killed = child(path, KILL_AT.format(statement=statement, count=count))
    assert killed.returncode == -signal.SIGKILL, killed.stderr
    assert sql(path, "PRAGMA integrity_check") == [("ok",)]
    project = project_of(path, *THREADS, recognizer=(recognizer := Capitals()))
    assert len(recognizer.read) == reread
    assert exports(project) == exports(project_of(tmp_path / "calm", *THREADS))


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_full_disk_loses_nothing(make, path, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # or Python leaves half a .pyc behind
    before = exports(make(THREADS[0]))
    full = child(path, "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (40000,) * 2)")
    assert re.search("BynameError: .*disk full", full.stderr.splitlines()[-1])
    assert exports(Project(path))["mentions"] == before["mentions"]
    assert make(*THREADS).size().threads == len(THREADS)


class Meddling(Capitals):
    """Does something else to the project in the middle of a run."""

    def __init__(self, action):
        super().__init__()
        self.actions = [action]

    def find(self, texts):
        while self.actions:
            self.actions.pop()()
        return super().find(texts)


def test_what_others_write_during_a_run_is_kept(make, path):
    other = make(THREADS[0])

    def meddle():
        other.fix.link("Quill", "Ulla Brenk")
        other.add([thread("t1", "", comment(1, "edited by Osk Tarvel"))])
        other.forget(threads="t2")

    project = Project(path, recognizer=Meddling(meddle))
    project.add(THREADS, workers=1)
    assert project.size().waiting == 0
    assert "t2" not in project.thread_ids()
    assert ("c1", "Osk Tarvel", "local:Osk Tarvel") in links(project, "t1")
    assert {entity for _, words, entity in links(project) if words == "Quill"} == {
        "local:Ulla Brenk"
    }


def test_writers_at_the_same_time_all_get_their_turn(path, tmp_path):
    with ThreadPoolExecutor(len(THREADS)) as pool:
        project, *_ = pool.map(lambda one: project_of(path, one), THREADS)
    assert exports(project) == exports(project_of(tmp_path / "calm", *THREADS))


def test_a_snapshot_does_not_see_a_correction_made_meanwhile(make, path):
    project = make(*THREADS)
    with project.snapshot():
        Project(path).fix.not_name("Quill")
        assert "local:Quill" in project.catalog()
    assert "local:Quill" not in project.catalog()


def test_the_docs_describe_every_table_and_column(make, path):
    make(THREADS[0])
    page = (ROOT / "docs" / "internals" / "project-file.md").read_text(encoding="utf-8")
    for (table,) in sql(path, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        if not table.startswith("sqlite_"):
            section = page.partition(f"### `{table}`")[2].partition("\n#")[0]
            columns = [row[1] for row in sql(path, f"PRAGMA table_info({table})")]
            assert [name for name in columns if f"`{name}`" not in section] == [], table


def test_a_correction_is_in_the_one_file_while_a_run_holds_it_open(make, path, tmp_path):
    project, reading = make(*THREADS), threading.Event()

    def read_for_a_while():
        with project.snapshot():
            reading.set()
            time.sleep(0.3)

    with project.database.kept_open(), ThreadPoolExecutor() as pool:
        pool.submit(read_for_a_while)
        reading.wait()
        project.fix.not_name("Quill")
        moved = shutil.copy(path, tmp_path / "moved.byname")
    assert [c.spelling for c in Project(moved).fix.log()] == ["Quill"]
    assert sql(moved, "PRAGMA integrity_check") == [("ok",)]


def test_a_project_on_a_network_drive_has_no_write_ahead_log(make, path, monkeypatch):
    before = exports(make(*THREADS))
    assert sql(path, "PRAGMA journal_mode") == [("wal",)]
    drives = [
        SimpleNamespace(mountpoint=path.anchor, fstype="ext4", opts="rw"),
        SimpleNamespace(mountpoint=str(path.resolve().parent), fstype="nfs4", opts="rw"),
    ]
    monkeypatch.setattr("psutil.disk_partitions", lambda all: drives)
    project = make(thread("new", "so Zed"))
    project.fix.not_name("Quill")
    project.fix.undo()
    project.forget(threads="new")
    assert sql(path, "PRAGMA journal_mode") == [("delete",)]
    assert exports(project) == before
    assert is_on_network(PureWindowsPath(r"\\nas\share\talk.byname"))


def test_a_bad_byte_in_a_stored_text_gets_a_message(make, path):
    make(*THREADS)
    path.write_bytes(path.read_bytes().replace(b"so Brenk", b"so \xffrenk"))
    with pytest.raises(BynameError, match="is damaged"):
        list(Project(path).threads())


def test_an_old_sqlite_gets_a_message(path, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 31, 1))
    with pytest.raises(BynameError, match=r"needs SQLite 3\.35"):
        Project(path)
