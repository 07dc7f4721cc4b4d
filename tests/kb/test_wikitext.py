# A case a line reads best here.
# ruff: noqa: E501
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from byname.kb.wikitext.articles import MAX_DESCRIPTION, describe, find_nicknames
from byname.kb.wikitext.links import find_links, without_comments
from byname.kb.wikitext.listings import find_entries, is_listing
from byname.kb.wikitext.site import Site

SITES = {
    "en": Site("en", {6: "File", 14: "Category"}),
    "nl": Site("nl", {6: "Bestand", 14: "Categorie"}),
    "it": Site("it", {6: "File", 14: "Categoria"}),
}


def page(text, title="Kestrel"):
    frame = pl.DataFrame({"id": [1], "title": [title], "text": [text]})
    return frame.with_columns(text=without_comments(pl.col("text")))


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("[[kestrel]]s fly", [("Kestrel", "kestrels")]),
        ("[[Kestrel]]'s and [[Owl]]<nowiki/>s", [("Kestrel", "Kestrel"), ("Owl", "Owl")]),
        ("[[Kestrel (ship)|]] [[Tarnwick, Marland|]]", [("Kestrel (ship)", "Kestrel"), ("Tarnwick, Marland", "Tarnwick")]),
        ("[[ Orla_Venn |''Mrs''&nbsp;Venn]]", [("Orla Venn", "Mrs Venn")]),
        ("[[Ben &amp; Bo]] [[Caf%C3%A9]]", [("Ben & Bo", "Ben & Bo"), ("Café", "Café")]),
        ("[[Bestand:K.jpg|thumb|A [[Kestrel]] at sea]]", [("Kestrel", "Kestrel")]),
        ("[[Categorie:Vogel]] [[:category:Birds]] [[Image:K.png]] [[fr:Faucon]] [[wikt:hover]]", []),
        ("[[Kestrel: The Movie]]", [("Kestrel: The Movie", "Kestrel: The Movie")]),
        ("<!-- [[A]] --> <nowiki>[[B]]</nowiki> [[C]] <!-- [[D]]", [("C", "C")]),
        ("[[#History]] [[{{{1}}}]] [[]] [[Owl|{{lang|x}}]]", [("Owl", None)]),
        ("[[Owl]] and [[Owl]]", [("Owl", "Owl")]),
    ],
)  # fmt: skip
def test_links(text, links):
    assert find_links(page(text), SITES["nl"]).select("target", "anchor").rows() == links


def test_a_link_to_a_section_is_marked():
    found = find_links(page("[[Owl#Diet|mice]] [[Owl]]"), SITES["en"])
    assert found.select("target", "section").rows() == [("Owl", True), ("Owl", False)]


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", "{{Disambiguation|geo}}", True),
        ("en", "{{ place name disambiguation }}", True),
        ("en", "{{surname|Venn}}", True),
        ("en", "__DISAMBIG__", True),
        ("en", "[[Owl]]{{Disambiguation needed|date=May}}", False),
        ("en", "{{Other uses|Kestrel (disambiguation)}} <!-- {{disambig}} -->", False),
        ("en", "{{Italic disambiguation}}", False),
        ("en", "[[Category:English masculine given names]]", True),
        ("it", "{{Nota disambigua}}[[Categoria:Prenomi italiani|K]]", True),
        ("nl", "{{dpintro}}", True),
        ("nl", "{{Zie dp}}", False),
        ("it", "{{Disambigua}}", True),
        ("it", "{{Nota disambigua}}", False),
    ],
)
def test_a_hatnote_makes_no_listing(lang, text, expected):
    assert page(text).select(is_listing(SITES[lang])).item() is expected


def test_entries_are_the_meanings_and_not_every_link():
    text = """A '''[[Common kestrel|kestrel]]''' is a [[bird]].
* ''[[Hover (film)]]'', a film by [[Orla Venn]]
* Kestrel, a song by [[The Owls]]
** The ferry [[MS Kestrel]]
* {{anbl|Kestrel Air}}
* [[Falcon#Kestrels]]
== See also ==
* [[Kestrelle]]"""
    entries = find_entries(page(text, "Kestrel (disambiguation)"), SITES["en"])
    assert set(entries["target"]) == {"Common kestrel", "Hover (film)", "MS Kestrel", "Kestrel Air"}


@pytest.mark.parametrize(
    ("lang", "text", "kind", "description"),
    [
        ("en", "{{Infobox football club|a={{b|c}}}}'''Owls''' (1901) is a [[Football|football]] club.<ref>x</ref> It won.", "ORG", "football club"),
        ("en", "{{Short description|Marlish poet}}She is a poet.[[Category:1950 births]]", "PER", "Marlish poet"),
        ("en", "{{Short description|none}}[[File:A.png|An [[owl]]]]An owl is a bird of prey.", None, "bird of prey"),
        ("en", "{{Infobox character}}Bo is a detective.[[Category:Living people]]", "MISC", "detective"),
        ("nl", "'''Bo Ros''' ([[Delft]], [[3 mei]] [[1950]]) is een Nederlands dichter.", "PER", "Nederlands dichter"),
        ("nl", "'''Ros''' (Fries: Ròs) is een dorp.[[Categorie:Plaats in Friesland]]", "LOC", "dorp"),
        ("it", "{{Bio\n|Attività = poeta\n|Nazionalità = italiano\n}}", "PER", "poeta italiano"),
        ("en", "{{Infobox football club season}}It was a season.", "MISC", "season"),
        ("en", "{{Infobox musical artist|past_members = Bo}}They were a trio.", "ORG", "trio"),
        ("en", "{{Infobox musical artist}}Bo is a singer in a band.[[Category:1990 births]]", "PER", "singer in a band"),
        ("nl", "'''Ros''' (1970) is een Nederlandse film van een regisseur.", None, "Nederlandse film van een regisseur"),
        ("nl", "'''Bo J. Ros''' (Ede, 3 mei 1901 – Epe (Gelderland), 2 juni 1980) was een boer.", "PER", "boer"),
        ("it", "{{Biologia}}La '''cellula''' è un elemento vivente.", None, "elemento vivente"),
    ],
)  # fmt: skip
def test_type_and_description(lang, text, kind, description):
    assert describe(page(text), SITES[lang]).select("type", "description").row(0) == (
        kind,
        description,
    )


@pytest.mark.parametrize(
    ("lang", "text", "found"),
    [
        ("en", "{{Infobox person\n| nickname = Zobo\n}}", True),
        ("en", "'''Zoe''' \"Zobo\" '''Brannock''' is a singer.", True),
        ("en", "'''Zoe''', commonly known as Zobo, sings.", True),
        ("en", "'''Zoe''' sings with Zobo and '''others'''.", False),
        ("nl", "'''Zoe''', bijgenaamd de Zobo, zingt.", True),
        ("it", "{{Bio}}\nSoprannominata ''Zobo'', canta.", True),
    ],
)
def test_nicknames(lang, text, found):
    passages = page(text).select(find_nicknames(pl.col("text"), SITES[lang])).item()
    assert any("Zobo" in passage for passage in passages) is found


def test_context_words_are_folded_and_leave_out_markup():
    text = "{{Infobox x|colour=red}}The [[Café|Bistró]] of the port.[[Category:Marlish pubs|B]]"
    assert describe(page(text), SITES["en"])["words"].item() == "bistro port marlish pubs"


PIECES = [
    "[[", "]]", "{{", "}}", "{|", "|}", "|", "#", ":", "\n", "\n*", "\n==", "'''", "<!--", "-->", "<ref>",
    "</ref>", "<nowiki>", "&#", "&amp;", ";", "%ED%A0%80", "&#xD800;", "File:", "Category:", " ", "_", "ß",
    "(", ")", ", ", "a", "İ", "{{dab}}", "{{Short description|", "|LuogoNascita=", "|Attività=",
]  # fmt: skip


@given(st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=2)).map("".join), max_size=8))
def test_any_markup_is_read(texts):
    frame = pl.DataFrame({"text": texts}, schema={"text": pl.String}).with_row_index("id")
    frame = frame.with_columns(text=without_comments(pl.col("text")), title=pl.lit("a"))
    for target in (
        *find_links(frame, SITES["it"])["target"],
        *find_entries(frame, SITES["en"])["target"],
    ):
        assert target == target.strip() != ""
    assert frame.select(find_nicknames(pl.col("text"), SITES["it"])).height == len(texts)
    descriptions = describe(frame, SITES["it"])["description"]
    assert [len(text) <= MAX_DESCRIPTION for text in descriptions] == [True] * len(texts)
