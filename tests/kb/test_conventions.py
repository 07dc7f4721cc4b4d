"""Pages that each edition writes in its own way, through a whole build."""

import bz2
from pathlib import Path

import pytest

from byname.kb import KnowledgeBase
from byname.kb.building import build_base

DATA = Path(__file__).parent / "data"


@pytest.fixture
def base(build):
    return lambda lang: build((DATA / f"dump_{lang}.xml").read_bytes())


def test_english_types(base):
    assert {page.title: page.type for page in base("en").top(99)} == {
        "Vorlak (Starhaven)": "MISC", "Quenby (Starhaven)": "MISC", "Starhaven": "MISC",
        "Tarn v. Oakby": "MISC", "Norland at the 2024 Games": "MISC",
        "The Glimmer Twins Five": "ORG", "Dovetail (band)": "ORG",
    }  # fmt: skip


def test_dutch_biographies_however_they_open(base):
    people = [(page.type, page.description) for page in base("nl").top(99) if page.title != "Ede"]
    assert people == [("PER", "Nederlands journalist")] * 7


def test_italian_biographies_and_given_names(base):
    italian = base("it")
    mayor, singer = italian.page("Gino Barbafresca"), italian.page("Tino Barbasecca")
    assert mayor.description == "politico italiano, sindaco di Lodi dal 2020"
    assert "thumb" not in italian.context(singer).words
    assert italian.page("Gino") is None
    assert {match.page.title for match in italian.lookup("Gino")} == {"Gino Barbafresca"}


def test_an_italian_birthplace_is_a_link_and_a_context_word(build, dump_of):
    bio = "{{Bio\n|LuogoNascita = Paterno\n|LuogoNascitaLink = Paterno (Italia)\n}}"
    italian = build(dump_of({"Bo Rossi": bio, "Paterno (Italia)": "", "Paterno": ""}, "it"))
    context = italian.context(italian.page("Bo Rossi"))
    assert context.links == {italian.page("Paterno (Italia)").code} and "paterno" in context.words


def test_a_compressed_dump_is_not_opened_by_its_path(tmp_path, monkeypatch):
    """On Windows the library cannot open a path with accents."""
    import indexed_bzip2

    opened, real = [], indexed_bzip2.open
    monkeypatch.setattr(indexed_bzip2, "open", lambda f, **k: opened.append(f) or real(f, **k))
    dump = tmp_path / "Zoë Erdoğan.xml.bz2"
    dump.write_bytes(bz2.compress((DATA / "dump_nl.xml").read_bytes()))
    build_base([dump], tmp_path / "nl.kb")
    assert KnowledgeBase(tmp_path / "nl.kb").about.pages == 8
    assert opened and all(hasattr(file, "read") for file in opened)
