"""A project that byname 0.1.0 made opens whole."""

import csv
import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

from byname import BynameError, Project
from byname.project import audit
from byname.store import audits
from tests.store.samples import sql, thread

FIXTURE = Path(__file__).parent / "format1"
EXPECTED = json.loads((FIXTURE / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(FIXTURE / "project.byname", tmp_path / "old.byname"))


def layout(path):
    names = sql(path, "SELECT type, name FROM sqlite_master WHERE name NOT LIKE 'sqlite_%'")
    return {name: sql(path, f"PRAGMA {kind}_info({name})") for kind, name in names}


def test_it_gets_the_tables_of_a_new_project(old, make, path):
    make(thread("t", "Ulla Brenk"))
    Project(old)
    assert layout(old) == layout(path)
    assert sql(old, "PRAGMA user_version") == [(2,)]
    assert sql(old, "PRAGMA foreign_key_check") == []


@pytest.mark.parametrize("table", ["mentions", "entities", "threads", "forwards"])
def test_its_tables_are_as_they_were(old, table):
    frame = Project(old).table(table).select(list(EXPECTED[table][0]))
    rows = list(csv.DictReader(frame.write_csv().splitlines()))
    for row, expected in zip(rows, EXPECTED[table], strict=True):
        assert row | {"spellings": ""} == expected | {"spellings": ""}


def test_its_corrections_are_as_they_were(old):
    log = Project(old).fix.log()
    for c, expected in zip(log, EXPECTED["corrections"], strict=True):
        fields = asdict(c) | {
            "entities": list(c.now.entities),
            "target_ids": list(c.now.target_ids),
        }
        assert {name: fields[name] for name in expected} == expected
    assert str(log[3]) == 'split "Max" of Max Verstappen off as Another Max'


def test_its_corrections_hold_when_it_is_linked_again(old):
    project = Project(old)
    log = list(map(str, project.fix.log()))
    assert project.add(workers=1).linked_threads == len(EXPECTED["threads"])
    assert list(map(str, project.fix.log())) == log
    names = set(project.entities()["name"])
    assert {"Donington Park", "Another Max", "Wethouder Terwolde", "Sir Lewis"} <= names
    assert "McLaren" not in project.mentions()["surface"]


def test_its_audits_keep_their_figures_and_get_their_mentions(old):
    with Project(old).database.reading() as db:
        drawn = audits.load(db)
        samples = [audits.sample(db, one) for one in drawn]
    for sample, expected in zip(samples, EXPECTED["audits"], strict=True):
        for level, shares in audit.estimates(sample).items():
            for name, share in shares.items():
                assert share._asdict() == pytest.approx(expected[level][name])
    assert [one.measured["corrections"] for one in drawn] == [0, 7]
    assert all(post.mentions is not None for post in samples[1])
    corrected_since = [post for post in samples[0] if post.mentions is None]
    assert 0 < len(corrected_since) < 10


def test_a_read_only_one_opens_and_stays_as_it_is(old, monkeypatch):
    monkeypatch.setattr("os.access", lambda path, mode: False)
    project = Project(old)
    assert len(project.fix.log()) == len(EXPECTED["corrections"])
    with pytest.raises(BynameError, match="read-only"):
        project.fix.undo()
    assert old.read_bytes() == (FIXTURE / "project.byname").read_bytes()
