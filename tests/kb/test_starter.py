import re
from collections import Counter

from byname.kb import Bases
from byname.kb.sources import STARTER_TABLES as STARTER
from byname.kb.sources.starter import POPULARITY, read_starter, titles_of
from byname.model import TYPES

ROWS = list(read_starter())


def test_every_row_is_well_formed():
    bad = [
        row
        for row in ROWS
        if None in row
        or not titles_of(row)
        or row["type"] not in TYPES
        or row["rank"] not in POPULARITY
        or not re.fullmatch(r"(Q[1-9]\d*)?", row["qid"])
    ]
    assert bad == []


def test_no_title_or_qid_is_given_to_two_things():
    things = {(row["qid"], *sorted(titles_of(row).items())) for row in ROWS}
    marks = Counter(mark for thing in things for mark in thing if mark)
    assert [mark for mark, count in marks.items() if count > 1] == []


def test_it_is_large_enough():
    assert len({tuple(titles_of(row).values()) for row in ROWS}) >= 5000
    for country in ("nl", "it"):
        files = STARTER.glob(f"{country}-*.tsv")
        assert sum(len(file.read_bytes().splitlines()) - 1 for file in files) >= 800


def test_every_thing_has_one_id_in_all_languages():
    bases = Bases()
    for row in ROWS:
        pages = [bases.page(title, lang) for lang, title in titles_of(row).items()]
        assert len({bases.entity(page, page.wiki).id for page in pages}) == 1, row


def test_a_name_is_found_from_another_language():
    bases = Bases()
    entity = bases.entity(bases.candidates("londen", "it")[0].page, "it")
    assert (entity.id, entity.title, entity.wiki) == ("Q84", "Londra", "it")
