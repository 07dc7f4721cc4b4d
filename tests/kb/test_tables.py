import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from byname.errors import BynameError
from byname.kb import OWN, KnowledgeBase, bare_title
from byname.kb.building import build_base
from byname.kb.derived import name_parts
from byname.kb.opening import open_base
from byname.kb.writer import MAX_STATED

ENTITIES = [
    "title|qid|type|popularity|description",
    "Tarnwick, Marland||LOC|5|port",
    "Orla van Venn|Q1|PER|90|Marlish politician",
    '"Owl" Song|||1|',
    "Tarnwick Rovers F.C.||ORG|20|",
]


@pytest.fixture
def base(tables):
    names = [
        "name|title|source|count",
        "Örla|Orla van Venn|anchor|2",
        "Örla|Orla van Venn|anchor|3",
    ]
    links = ["source|target", "Orla van Venn|Tarnwick Rovers F.C."]
    return open_base(tables("en", entities=ENTITIES, names=names, links=links))


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("ORLA VAN VENN", [("Orla van Venn", "title", 1)]),
        ("orla", [("Örla", "anchor", 5), ("Orla", "first-name", 1)]),
        ("van venn", [("van Venn", "surname", 1)]),
        ("orlavanvenn", [("Orla van Venn", "squeezed", 1)]),
        ("tarnwick", [("Tarnwick", "bare", 1), ("Tarnwick", "part", 1)]),
        ("trf", [("TRF", "acronym", 1)]),
        ('"owl" song', [('"Owl" Song', "title", 1)]),
        ("van", []),
        ("\ud800", []),
    ],
)
def test_names_keep_their_spelling_and_source(base, name, found):
    assert [match[1:] for match in base.lookup(name)] == found


def test_pages_by_title_qid_and_prefix(base):
    page = base.page("Orla van Venn")
    assert page == base.page_by_qid("Q1") == base.page_by_english_title("Orla van Venn")
    assert base.page("orla van venn") is None
    assert base.keys("tarnwick r") == ["tarnwick rovers", "tarnwick rovers f.c."]
    assert base.keys("tarn", among=1) == []
    assert [page.scaled_popularity for page in base.top(2)] == [1, 0.957]


def test_tables_give_context_but_no_link_share(base):
    assert {"politician", "rovers"} <= base.context(base.page("Orla van Venn")).words
    assert base.link_share("orla") is None


def test_a_crowded_name_keeps_its_most_used_pages(tables):
    entities = ["title|popularity", *(f"Page {n}|{100 - n}" for n in range(50))]
    names = ["name|title|source|count", *(f"here|Page {n}|anchor|{n + 1}" for n in range(50))]
    uses = [
        match.uses
        for match in open_base(tables("en", entities=entities, names=names)).lookup("here")
    ]
    assert sorted(uses) == list(range(51 - MAX_STATED, 51))


def test_derived_names():
    titles = ["Owl (film)", "Tarn, Marland", "Food, Inc.", "Me, Bo and You", "(Owl)"]
    assert list(map(bare_title, titles)) == ["Owl", "Tarn", *titles[2:]]
    assert name_parts("Bo van der Ros Jr.") == ("Bo", ["van der Ros", "Ros"])
    assert name_parts("Orla IV") is name_parts("Orla of Marland") is None


def test_the_language_is_given_or_else_the_entities_are_ones_own(tables, tmp_path):
    assert open_base(tables("mine", entities=ENTITIES)).lang == OWN
    build_base([tmp_path / "mine"], tmp_path / "de.kb", lang="DE")
    assert KnowledgeBase(tmp_path / "de.kb").lang == "de"
    with pytest.raises(BynameError, match="--lang"):
        open_base(tables("other", entities=["title|english_title", "Uil|Owl"]))


@pytest.mark.parametrize(
    "text",
    [
        "name,aliases,type\nBo Ros,Bootje|De Ros,person\n",
        '\ufeffOur people;;\n\nNaam;Bijnamen;Soort\n;;\n Bo  Ros ;"Bootje, De Ros";Persoon\n',
        "TITLE\tAlias 1\tAlias 2\tType\nBo Ros\tBootje\tDe Ros\tper\n",
        "title,name,aliases,type\nMayor,Bo Ros,Bootje; De Ros,PER\n",
        "name,alias,type\nBo Ros,Bootje,\nBo Ros,De Ros,PER\n",
    ],
)
def test_own_entities_as_people_save_them(text, tmp_path):
    (tmp_path / "people.csv.gz").write_bytes(gzip.compress(text.encode()))
    base = open_base(tmp_path / "people.csv.gz")
    assert [(page.title, page.type) for page in base.top(9)] == [("Bo Ros", "PER")]
    assert [base.lookup(name)[0].source for name in ("bootje", "de ros")] == ["alias", "alias"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("who,what\nBo,poet\n", "its columns are 'who', 'what'"),
        ("name\n", "no entities"),
        ("name,aliases\nBo,\n,Bootje\n", "line 3: this row has no name"),
        ("name,qid\nBo,12\n", "line 2: '12' is no Wikidata id"),
        ("name,popularity\nBo,high\n", "line 2: 'high' is no count"),
        ("name,description\nBo,poet\nBo,mayor\n", "line 3: a second 'Bo'"),
    ],
)
def test_a_bad_table_names_the_cause(text, message, tmp_path):
    (tmp_path / "people.csv").write_text(text)
    with pytest.raises(BynameError, match=message):
        open_base(tmp_path / "people.csv")


def test_another_encoding_says_how_to_save_the_table(tmp_path):
    (tmp_path / "people.csv").write_text("name\nZoë Ros\n", encoding="cp1252")
    with pytest.raises(BynameError, match=r"line 2: .* save it as CSV UTF-8"):
        open_base(tmp_path / "people.csv")


def test_a_damaged_or_newer_base_is_refused(base, tmp_path):
    path, whole = tmp_path / "copy.kb", base.path.read_bytes()
    for content, message in [
        (whole[:-4096], "truncated"),
        (whole[:4096].ljust(len(whole), b"x"), "damaged"),
        (b"", "not a knowledge base"),
    ]:
        path.write_bytes(content)
        with pytest.raises(BynameError, match=message):
            KnowledgeBase(path)
    path.write_bytes(whole)
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(BynameError, match=r"version 99.*upgrade byname"):
        KnowledgeBase(path)


def test_build_list_and_lookup(cli, tables, home):
    names = ["name|title", "Ollie|Orla van Venn", "Bo|Nobody"]
    (home / "bases").mkdir(parents=True)
    built = cli(
        "kb", "build", tables("en", entities=ENTITIES, names=names), "-o", home / "bases/en.kb"
    )
    assert "not among the entities: 1, such as 'Nobody'" in built.stderr
    assert "en\ttables\t\t4\t" in cli("kb", "list").stdout
    first = json.loads(cli("kb", "lookup", "ollie", "--json").stdout.splitlines()[0])
    assert (first["entity"], first["name"], first["sources"]) == ("Q1", "Orla van Venn", ["alias"])
