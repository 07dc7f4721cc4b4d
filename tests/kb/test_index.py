"""The index that the default linker reads."""

import sqlite3
from contextlib import closing

import pytest

from byname.kb import Bases
from byname.kb.building import build_base
from byname.link.candidates import CandidateSource

ENTITIES = (
    "title\ttype\tpopularity\tdescription\nIda Mercer\tPER\t9\tIrish singer\nTarnwick\tLOC\t5\t\n"
)
NAMES = [("mercer", "en"), ("tarnwik", "en"), ("nobody", "en"), ("tarnwick", "nl")]


@pytest.fixture
def path(tmp_path):
    (folder := tmp_path / "en").mkdir()
    (folder / "entities.tsv").write_text(ENTITIES)
    build_base([folder], tmp_path / "en.kb")
    return tmp_path / "en.kb"


def candidates(path):
    source = CandidateSource(Bases([path], starter=False))
    rows, owners = source.get_candidates(NAMES)
    pages = [(base, page, "en") for base, page in rows[["base", "page"]].tolist()]
    return owners.tolist(), [entity.title for entity, _ in source.entities(pages)], rows.tolist()


def test_one_call_answers_surnames_misspellings_and_other_languages(path):
    assert candidates(path)[:2] == ([0, 1, 3], ["Ida Mercer", "Tarnwick", "Tarnwick"])


def test_a_base_without_an_index_gives_the_same_and_stays_as_it_is(path):
    expected = candidates(path)
    with closing(sqlite3.connect(path)) as db:
        names = "SELECT name FROM sqlite_master WHERE name LIKE 'index_%' OR name = 'subjects'"
        for (table,) in db.execute(names).fetchall():
            db.execute(f"DROP TABLE {table}")
    before = path.read_bytes()
    assert candidates(path) == candidates(path) == expected
    assert path.read_bytes() == before
