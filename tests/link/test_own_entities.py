"""A watchlist's names are always found, and always mean its entities."""

import pytest

from byname.kb import Bases

WATCHLIST = """name,aliases,type,description
Orla Merkel,Merkel|orlie,PER,
Angela Merkel,,PER,
Emmanuel Macron,Manu,PER,president
Lionel Messi,,PER,councillor in Portwick
Drosselpox,drossel*,MISC,
Route 9 Bypass,,MISC,
"""


@pytest.fixture(scope="module")
def mentions(link, tmp_path_factory):
    (table := tmp_path_factory.mktemp("own") / "watchlist.csv").write_text(WATCHLIST)
    bases = Bases([table])
    return lambda line: link(line, bases=bases)[0]


def test_they_outrank_wikipedia_and_need_no_recogniser(mentions):
    found = mentions("[Merkel|P] met [Obama|P], says orlie of the #route9bypass and route 9 bypass")
    assert [m.name for m in found[:3]] == ["Orla Merkel", "Barack Obama", "Orla Merkel"]
    assert [(m.surface, m.score, m.reason) for m in found[2:]] == [
        (name, 1, "own entity") for name in ("orlie", "route9bypass", "route 9 bypass")
    ]


def test_a_prefix_takes_whole_words_that_begin_so(mentions):
    found = mentions("drosselvirus, Drossel and #drosseljab but no pinedrossel")
    assert [(m.surface, m.name) for m in found] == [
        ("drosselvirus", "Drosselpox"), ("Drossel", "Drosselpox"), ("drosseljab", "Drosselpox"),
    ]  # fmt: skip


def test_one_that_the_bases_know_is_one_row_with_that_page(mentions, link):
    found = mentions("manu, [Macron|P] and [Emmanuel Macron|P]")
    assert len(found) == 3
    assert {(m.entity, m.title) for m in found} == {
        (link("[Emmanuel Macron|P]")[0][0].entity, "Emmanuel Macron")
    }


def test_a_namesake_from_another_field_gets_no_page(mentions):
    assert [(m.entity, m.title) for m in mentions("lionel messi")] == [("local:Lionel Messi", None)]


def test_a_stated_surname_does_not_cut_another_persons_full_name(mentions):
    assert [m.name for m in mentions("[Piers Merkel|P] and angela merkel")] == [
        "Piers Merkel", "Angela Merkel",
    ]  # fmt: skip


def test_nothing_is_found_in_an_address_or_a_handle(mentions):
    assert mentions("@orlie https://example.org/orlie u/orlie example.org/drosselpox") == []


def test_a_name_takes_the_page_of_its_bearer_who_is_by_far_the_best_known(tmp_path):
    (folder := tmp_path / "en").mkdir()
    pages = ["Ida Vane\t900", "Bo Ros (chef)\t800", "Bo Ros (poet)\t800"]
    pages += [f"Page {number}\t50" for number in range(30)]
    rows = ["title\tpopularity", *pages, "Ida Vane (rower)\t1"]
    (folder / "entities.tsv").write_text("\n".join(rows))
    (own := tmp_path / "own.csv").write_text("name\nIda Vane\nBo Ros\n")
    taken = Bases([folder, own], starter=False).own_pages
    assert {own.title: page.title for own, page in taken.items()} == {"Ida Vane": "Ida Vane"}
