import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

from byname.errors import BynameError
from byname.kb import Bases
from byname.kb.building import build_base
from byname.model import Entity

HEADER = "title|qid|type|english_title"


@pytest.fixture
def paths(tables):
    return [
        tables(
            "en",
            entities=[HEADER, "Tarnwick|Q2|LOC|", "Orla Venn||PER|", "Owl|||"],
            names=["name|title|source", "Old Owl|Owl|redirect"],
            links=["source|target", "Owl|Tarnwick"],
        ),
        tables(
            "nl",
            entities=[
                HEADER,
                "Tarnwijk|||Tarnwick",
                "Uil|||Old Owl",
                "Bo Ros||PER|",
                "Owl|||Owl (band)",
            ],
        ),
        tables("it", entities=[HEADER, "Tarnovico|Q2||", "Tarnwick|||Tarnwick (film)"]),
    ]


@pytest.fixture
def bases(paths):
    return Bases(paths, starter=False)


def entities(bases, name, lang):
    return [bases.entity(candidate.page, lang) for candidate in bases.candidates(name, lang)]


@pytest.mark.parametrize("name", ["Tarnwijk", "Tarnovico"])
def test_one_id_in_any_language(bases, name):
    for lang, title in [("en", "Tarnwick"), ("nl", "Tarnwijk"), ("it", "Tarnovico")]:
        assert entities(bases, name, lang) == [Entity("Q2", title, title, lang, "Q2")]


def test_without_a_qid_the_id_is_the_english_title_or_else_the_only_one(bases):
    assert entities(bases, "Uil", "nl") == [Entity("en:Owl", "Uil", "Uil", "nl")]
    assert entities(bases, "Bo Ros", "en") == [Entity("nl:Bo Ros", "Bo Ros", "Bo Ros", "nl")]
    assert [bases.page_by_id(i).title for i in ("Q2", "nl:Bo Ros")] == ["Tarnwick", "Bo Ros"]
    assert bases.page_by_id("nl:Orla Venn") is None


def test_a_page_renamed_between_bases_keeps_one_id(tables):
    english = tables("en", entities=["title", "Tarn Wick", "Tarnwick"])
    old = tables("old/nl", entities=[HEADER, "Tarnwijk|||Tarn Wick"])
    new = tables("new/nl", entities=[HEADER, "Tarnwijk|||Tarnwick"])
    bases = Bases([english, old, new], starter=False)
    found = entities(bases, "Tarnwick", "en")[:1] + entities(bases, "Tarnwijk", "nl")
    assert [(e.id, e.title) for e in found] == [
        ("en:Tarn Wick", "Tarnwick"),
        ("en:Tarn Wick", "Tarnwijk"),
    ]


def test_the_threads_language_comes_first_and_namesakes_stay_apart(bases):
    assert [entity.id for entity in entities(bases, "Owl", "nl")] == ["en:Owl (band)", "en:Owl"]
    assert [entity.id for entity in entities(bases, "Owl", "en")] == ["en:Owl", "en:Owl (band)"]


def test_one_thing_in_two_bases_is_one_candidate(tables, paths):
    more = tables("more/nl", entities=[HEADER, "Orla Venn|Q1||Orla Venn"])
    (candidate,) = Bases([*paths, more], starter=False).candidates("orla venn", "nl")
    assert (candidate.page.wiki, candidate.page.type, len(candidate.matches)) == ("nl", "PER", 2)


def test_of_a_long_listing_the_best_known_are_candidates(tables):
    pages = ["title|popularity", *(f"Page {n}|{100 - n}" for n in range(60))]
    names = ["name|title|source", *(f"Wol|Page {n}|disambiguation" for n in range(60))]
    bases = Bases([tables("en", entities=pages, names=names)], starter=False)
    assert [c.page.popularity for c in bases.candidates("Wol", "en")] == list(range(100, 60, -1))
    assert len(bases.candidates("Wol", "en", 1000)) == 60


def test_links_compare_across_bases(bases):
    links = bases.context(bases.page("Owl", "en")).links
    assert bases.page("Tarnwijk", "nl").code in links
    assert bases.page("Tarnwick", "it").code not in links


def test_own_entities_outrank_wikipedia_for_their_names_only(paths, tmp_path):
    own = tmp_path / "own.csv"
    own.write_text("name,aliases,type,qid\nOrla Venn,Owl,PER,\nPiet Ros,,PER,\nOur town,,,Q2\n")
    bases = Bases([*paths, own], starter=False)
    assert (
        entities(bases, "orla venn", "en")
        == entities(bases, "Owl", "nl")
        == [Entity("en:Orla Venn", "Orla Venn", "Orla Venn", "en")]
    )
    assert [entity.id for entity in entities(bases, "Ros", "nl")] == ["local:Piet Ros", "nl:Bo Ros"]
    assert entities(bases, "our town", "nl") == [Entity("Q2", "Our town", "Tarnwijk", "nl", "Q2")]


def test_the_version_follows_the_content(tmp_path, home):
    def version(name, text):
        (tmp_path / name).write_text(text)
        return Bases([tmp_path / name], starter=False).version

    assert (
        version("a.csv", "name\nBo\n")
        == version("b.csv", "name\nBo\n")
        != version("a.csv", "name\nJo\n")
    )
    assert len(list((home / "cache").iterdir())) == 2  # the outdated copy of a.csv is gone


def test_installed_bases_need_no_path(paths, home):
    (home / "bases").mkdir(parents=True)
    assert not Bases(starter=False).candidates("bo ros", "en")
    build_base([paths[1]], home / "bases/nl.kb")
    assert Bases(starter=False).candidates("bo ros", "en")


def test_a_home_that_cannot_be_written_still_works(paths, home):
    home.write_text("a file, so that no folder can be made")
    assert Bases(paths, starter=False).candidates("bo ros", "en")


def test_a_damaged_copy_in_the_cache_is_made_again(paths, home):
    Bases(paths, starter=False).all[0].path.write_bytes(b"")
    assert Bases(paths, starter=False).candidates("orla venn", "en")


def test_it_pickles_and_serves_several_threads(bases):
    copy, names = pickle.loads(pickle.dumps(bases)), ["Owl", "Uil", "Tarnwick", "Venn"] * 50
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda name: copy.all[0].lookup(name), names))
    assert (copy.version, found) == (bases.version, list(map(bases.all[0].lookup, names)))


def test_a_missing_base_is_named(tmp_path):
    with pytest.raises(BynameError, match=r"no knowledge base .*nothing\.kb"):
        Bases([tmp_path / "nothing.kb"])
