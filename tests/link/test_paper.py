"""The 2008 paper's algorithms, on examples worked by hand."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from byname.kb import Bases
from byname.link import open_method
from byname.link.paper.in_thread import KnownNames
from byname.link.paper.person_names import is_variant
from byname.model import Entity, Post, Span, Thread

ENTITIES = """title\tpopularity
Anneke Grönloh\t40
Paul de Leeuw\t60
Bill Gates\t90
Jan Pronk\t30
Rubert Pronk\t3
MAC\t5
Mac\t9
Mercury (planet)\t80
Mercury (element)\t70
Michael Schumacher\t85
European Union\t99
"""
NAMES = """name\ttitle\tsource\tcount
Schumi\tMichael Schumacher\tredirect\t1
EU\tEuropean Union\tredirect\t1
Mercury\tMercury (element)\tdisambiguation\t1
Mercury\tMercury (planet)\tdisambiguation\t1
Pronk\tRubert Pronk\tanchor\t9
Pronk\tJan Pronk\tanchor\t2
Regenmeister\tMichael Schumacher\talias\t1
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper") / "nl"
    folder.mkdir()
    (folder / "entities.tsv").write_text(ENTITIES, encoding="utf-8")
    (folder / "names.tsv").write_text(NAMES, encoding="utf-8")
    bases = Bases([folder], starter=False)

    def link(*marked, method="paper", without=(), lang="nl", given=False):
        """Links posts in which [a person] and {another name} stand for the recogniser."""
        posts, spans = [], []
        for line in marked:
            posts.append(Post(str(len(posts)), re.sub(r"[][{}]", "", line)))
            spans.append([
                Span(m.start() - 2 * i, m.end() - 2 * i - 2, "PER" if m[0][0] == "[" else "MISC")
                for i, m in enumerate(re.finditer(r"\[.*?]|{.*?}", line))
            ])  # fmt: skip
        thread = Thread("t", tuple(posts), lang)
        found = open_method(method, without, bases)([thread], [spans], given=given, explain=False)
        return [(m.surface, m.name) for mentions in found for m in mentions]

    return link


def test_noise_is_dropped_but_an_abbreviation_is_not(run):
    assert run("{Eu} {van de} {EU}", method="paper-baseline") == [("EU", "European Union")]


def test_diacritics_and_titles_do_not_matter(run):
    assert run("[Mw. Anneke Gronloh]", method="paper-baseline") == [
        ("Anneke Gronloh", "Anneke Grönloh")
    ]


def test_first_and_last_names_look_back_but_not_ahead(run):
    found = run("[Paul]", "[Paul de Leeuw]", "[Leeuw] [de Leeuw]", method="paper-baseline")
    assert [name for _, name in found] == ["Paul", "Paul de Leeuw", "Leeuw", "Paul de Leeuw"]


def test_a_part_of_the_normalised_form_resolves_too(run):
    assert run("[Schumi]", "[Michael]", method="paper-baseline")[1][1] == "Michael Schumacher"


def test_the_exact_title_goes_before_another_case(run):
    found = run("{MAC} {Mac} {bill GATES}", method="paper-baseline")
    assert [name for _, name in found] == ["MAC", "Mac", "Bill Gates"]


def test_disambiguation_takes_the_most_linked_page(run):
    assert run("{Mercury}", method="paper-baseline") == [("Mercury", "Mercury (planet)")]


def test_cleanup_trims_and_glues(run):
    text = "[Schumi!!!] en [Paul] de [Leeuw]"
    assert run(text) == [("Schumi", "Michael Schumacher"), ("Paul de Leeuw", "Paul de Leeuw")]
    surfaces = [surface for surface, _ in run(text, without=["cleanup", "ngrams"])]
    assert surfaces == ["Schumi!!!", "Paul", "Leeuw"]
    assert [surface for surface, _ in run("[Paul] de [Leeuw]", lang="en")] == ["Paul", "Leeuw"]


def test_ngrams_split_what_cannot_be_normalised(run):
    text = "[Anneke Gronloh Paul de Leeuw]"
    assert [name for _, name in run(text)] == ["Anneke Grönloh", "Paul de Leeuw"]
    assert [name for _, name in run(text, without=["ngrams"])] == [text[1:-1]]


def test_person_names_match_misspellings(run):
    posts = "[Anneke Grönloh]", "[Anneke Grohnlöh]"
    assert run(*posts)[1] == ("Anneke Grohnlöh", "Anneke Grönloh")
    assert run(*posts, without=["person-names", "ngrams"])[1][1] == "Anneke Grohnlöh"


def test_missing_names_are_found_anywhere_in_the_thread(run):
    posts = "die gronlo zingt, zei mevrouw G. nog", "[Anneke Grönloh]"
    assert [surface for surface, _ in run(*posts)] == ["gronlo", "G", "Anneke Grönloh"]
    assert len(run(*posts, without=["missing-names"])) == 1


def test_the_papers_own_mistake(run):
    assert run("[Bill Gates]", "sour grapes", lang="en")[1] == ("grapes", "Bill Gates")


def test_anchors_and_aliases_go_by_in_links(run):
    text = "[Pronk] {Regenmeister}"
    assert [name for _, name in run(text)] == ["Jan Pronk", "Michael Schumacher"]
    assert [name for _, name in run(text, without=["anchors"])] == ["Pronk", "Regenmeister"]


def test_given_spans_stay_as_they_are(run):
    assert run("[Dhr. Bill Gates!] {de} gates", given=True) == [
        ("Dhr. Bill Gates!", "Bill Gates"),
        ("de", "de"),
    ]


@pytest.mark.parametrize(
    ("source", "hit", "miss"),
    [
        ("paul de leeuw", "paul", "leeuw"),  # line 1: the last name is all but the first word
        ("bill gates", "grapes", "grasps"),  # line 9: 2/6 and 4/6
        ("bill gates", "gatez", "bates"),  # line 8: the first letter must agree
        ("anneke gronloh", "an gron", "an kron"),  # line 12
        ("anneke gronloh", "anneke kreunlo", "anneke kraanvogel"),  # line 15: 4/14
        ("paul de leeuw", "de leuw", "de lamp"),  # line 18: 1/7 and 4/7
        ("schumi", "schumy", "zchumi"),  # line 21
        ("schumi", "schumii", "schumi i"),  # line 20: one word matches only one word
    ],
)
def test_algorithm_5(source, hit, miss):
    assert is_variant(source, hit)
    assert not is_variant(source, miss)


def test_algorithm_5_takes_an_initial_only_after_a_title():
    assert is_variant("anneke gronloh", "g", after_title=True)
    assert not is_variant("anneke gronloh", "g")


names = st.lists(st.text("ab", min_size=1, max_size=5), min_size=1, max_size=3).map(" ".join)


@given(st.lists(names, max_size=8), st.lists(names, max_size=20), st.booleans())
def test_the_index_finds_what_a_scan_finds(sources, targets, after_title):
    known = KnownNames(variants=True)
    for source in sources:
        known.add(source, Entity.local(source), "PER")
    for target in targets:
        scan = [source for source in sources if is_variant(source, target, after_title=after_title)]
        found = known.resolve(target, after_title=after_title)
        assert found[0].name in scan if scan else found is None
