import bz2
import gzip
import json
import resource
import signal
import subprocess
import sys
import time

import pytest

from byname.errors import BynameError
from byname.kb import STATED, KnowledgeBase
from byname.kb.building import build_base
from byname.kb.dump import files, xml


def meanings(base, name):
    return {(m.page.title, m.source) for m in base.lookup(name) if m.source in STATED}


@pytest.fixture(scope="module")
def base(wiki_xml, tmp_path_factory):
    path = tmp_path_factory.mktemp("wiki") / "en.kb"
    build_base([wiki_xml], path)
    return KnowledgeBase(path)


def test_only_articles_become_pages(base):
    assert [(page.title, page.type, page.popularity) for page in base.top(10)] == [
        ("Tarnwick", "LOC", 4),
        ("Orla Venn", "PER", 3),
        ("Harbour Party", "ORG", 2),
        ("Kestrel (ship)", "MISC", 1),
        ("Piet Venn", "PER", 0),
        ("Tarnwick (film)", "MISC", 0),
    ]
    assert (base.lang, base.about.date) == ("en", "2026-01-06")


def test_redirects_follow_chains_but_not_loops_or_sections(base):
    assert meanings(base, "harbourites") == {("Harbour Party", "redirect")}
    assert meanings(base, "Ping") == meanings(base, "Old Tarnwick") == set()


def test_listings_give_their_entries_also_through_a_redirect(base):
    assert meanings(base, "Venns") == {
        ("Orla Venn", "disambiguation"),
        ("Piet Venn", "disambiguation"),
    }
    assert {title for title, _ in meanings(base, "Tarnwick")} == {"Tarnwick", "Tarnwick (film)"}


def test_links_words_and_name_parts(base):
    context = base.context(base.page("Piet Venn"))
    assert {base.page_by_code(code).title for code in context.links} == {"Tarnwick", "Orla Venn"}
    assert not context.backlinks
    assert "painter" in context.words
    assert (base.name_counts("venn"), base.name_counts("orla")) == ((0, 2), (1, 0))


def test_anchors_count_pages_and_leave_out_sections(build, dump_of):
    base = build(
        dump_of(
            {
                "Owl": "",
                "Strix": "#REDIRECT [[Owl]]",
                "Hoot": "#REDIRECT [[Owl#Call]]",
                "Toot": "#REDIRECT [[Hoot]]",
                "A": "[[Owl|Wol]] [[Owl|Wol]] [[Owl#Diet|mice]]",
                "B": "[[Strix|Wol]] [[Toot|calls]]",
                "Category:Birds": "[[Owl|Wol]]",
            }
        )
    )
    assert [(match.page.title, match.name, match.uses) for match in base.lookup("wol")] == [
        ("Owl", "Wol", 2)
    ]
    assert base.lookup("mice") == base.lookup("calls") == base.lookup("Toot") == []
    assert base.page("Owl").popularity == 2


def test_link_share_tells_names_from_plain_words(build, dump_of):
    pages = {f"Page {n}": "It may rain in [[Tarn Wick]], and it may not." for n in range(9)}
    base = build(dump_of(pages | {"Tarn Wick": "", "It": "", "Book": "See [[It]]."}))
    assert [base.link_share(key) for key in ("it", "may", "tarn wick", "book")] == [0.1, 0, 1, None]


def test_an_extract_keeps_what_its_redirects_and_listings_lead_to(build, dump_of):
    base = build(
        dump_of(
            {
                "Strix": "#REDIRECT [[Owl]]",
                "Wol": "* [[Wol (film)]]\n{{dab}}",
                "Mouse": "[[Cheese]] [[Cat]]",
            }
        )
    )
    assert {page.title for page in base.top(9)} == {"Owl", "Wol (film)", "Mouse"}


def test_any_language_builds_with_its_own_namespaces(build, dump_of):
    pages = {"Сова": "Сова е птица. [[Файл:Мишка|мишле]] [[мишка]]та", "Мишка": ""}
    base = build(dump_of(pages, "bg", {6: "Файл"}))
    assert base.lang == "bg"
    assert (meanings(base, "мишката"), meanings(base, "мишле")) == ({("Мишка", "anchor")}, set())


def multistream(data):
    return b"".join(bz2.compress(data[start : start + 900]) for start in range(0, len(data), 900))


def utf16(data):
    return bz2.compress(data.decode().encode("utf-16"))


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, multistream, utf16])
def test_packing_does_not_change_the_base(pack, base, build, wiki_xml):
    assert build(pack(wiki_xml.read_bytes())).version == base.version


def test_parts_and_blocks_do_not_change_the_base(base, build, wiki_xml, monkeypatch):
    monkeypatch.setattr(xml, "BLOCK", 1500)
    header, *pages = wiki_xml.read_text().replace("</mediawiki>", "").split("<page>")
    parts = ["<page>".join([header, *some]) + "</mediawiki>" for some in (pages[5:], [], pages[:5])]
    assert build(*parts).version == base.version


def test_a_page_that_comes_twice_is_one_page(base, build, wiki_xml):
    twice = build(wiki_xml.read_bytes(), wiki_xml.read_bytes())
    assert [page[:9] for page in twice.top(20)] == [page[:9] for page in base.top(20)]


def flipped(data):
    middle = len(data) // 2
    return (
        data[:middle] + bytes(byte ^ 255 for byte in data[middle : middle + 8]) + data[middle + 8 :]
    )


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-500],
        lambda data: data[: data.rindex(b"<page>")],
        lambda data: data.replace(b"</title>", b"", 1),
        lambda data: data.replace(b"<id>3</id>", b""),
        lambda data: gzip.compress(data)[:-40],
        lambda data: bz2.compress(data)[:-40],
        lambda data: flipped(gzip.compress(data)),
        lambda data: flipped(bz2.compress(data)),
        lambda data: flipped(multistream(data)),
        lambda data: multistream(data[:2700]),
    ],
)
def test_a_damaged_dump_leaves_the_earlier_base(damage, build, wiki_xml, tmp_path):
    (tmp_path / "built.kb").write_bytes(b"earlier")
    with pytest.raises(BynameError, match="dump0 is truncated or corrupt"):
        build(damage(wiki_xml.read_bytes()))
    assert (tmp_path / "built.kb").read_bytes() == b"earlier"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["built.kb", "dump0"]


def test_what_is_no_dump_is_named(build, dump_of, monkeypatch):
    monkeypatch.setattr(files, "MAX_RECORD", 1000)
    for contents, message in [
        (["hello"], "is no MediaWiki XML"),
        (["<rss></rss>"], "no MediaWiki dump"),
        (["[\n]"], "give the XML dump too"),
        ([dump_of({}, "nl"), dump_of({}, "it")], "one base for each language"),
        ([gzip.compress(b"<mediawiki>" + b" " * 10**6)], "a page or line of over"),
    ]:
        with pytest.raises(BynameError, match=message):
            build(*contents)


def test_entities_are_not_expanded(build, dump_of):
    dump = b'<!DOCTYPE m [<!ENTITY a "aaaa">]>' + dump_of({"Owl": "TEXT"}).replace(b"TEXT", b"&a;")
    with pytest.raises(BynameError, match="Entity 'a' not defined"):
        build(dump)


def test_wikidata_gives_qids_titles_and_aliases(build, dump_of):
    human = {"P31": [{"mainsnak": {"datavalue": {"value": {"numeric-id": 5}}}}]}
    items = [
        {
            "id": "Q7",
            "claims": human,
            "aliases": {"nl": [{"value": "Bootje"}]},
            "descriptions": [],
            "sitelinks": {"nlwiki": {"title": "Bo Ros"}, "enwiki": {"title": "Bo Ross"}},
        },
        {"id": "Q8", "sitelinks": {"itwiki": {"title": "Uil"}}, "labels": {"x": "nlwiki"}},
    ]
    wikidata = "[\n" + ",\n".join(map(json.dumps, items)) + "\n]\n"
    dump = dump_of({"Bo Ros": "", "Uil": ""}, "nl")
    base = build(dump, wikidata)
    page = base.lookup("bootje")[0].page
    assert (page.title, page.qid, page.type, page.english_title) == (
        "Bo Ros",
        "Q7",
        "PER",
        "Bo Ross",
    )
    assert base.page("Uil").qid is None
    with pytest.raises(BynameError, match="truncated"):
        build(dump, wikidata.removesuffix("]\n"))


def test_a_dump_is_never_overwritten(wiki_xml, tmp_path):
    dump = tmp_path / "wiki.xml"
    dump.write_bytes(wiki_xml.read_bytes())
    with pytest.raises(BynameError, match="would be lost"):
        build_base([dump], dump)


@pytest.mark.parametrize("room", [500, 20_000])
def test_a_full_disk_leaves_the_earlier_base(room, cli, wiki_xml, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # or Python leaves half a .pyc behind
    (tmp_path / "en.kb").write_bytes(b"earlier")

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    result = cli("kb", "build", wiki_xml, "-o", tmp_path / "en.kb", ok=False, preexec_fn=limit)
    assert result.stderr.startswith("byname: cannot")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"earlier"]


def test_an_interrupt_leaves_the_earlier_base(dump_of, tmp_path):
    dump, folder = tmp_path / "dump.xml", tmp_path / "out"
    dump.write_bytes(dump_of({f"Page {n}": f"[[Page {n // 2}]]" for n in range(60_000)}))
    folder.mkdir()
    (folder / "en.kb").write_bytes(b"earlier")
    command = [sys.executable, "-m", "byname", "kb", "build", dump, "-o", folder / "en.kb"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not any(folder.glob(".*/*.parquet")):
            time.sleep(0.01)
        process.send_signal(signal.SIGTERM)
        assert process.stderr.read() == "byname: interrupted; any earlier base is as it was\n"
    assert [path.read_bytes() for path in folder.iterdir()] == [b"earlier"]
