"""The bundled starter base: model-written tables with a row for each thing, in all languages."""

import csv
from collections.abc import Iterator
from pathlib import Path

from byname.ids import PIVOT
from byname.kb.derived import content_words
from byname.kb.sources import STARTER_TABLES, starter_languages
from byname.kb.values import STARTER, About, Entry
from byname.kb.writer import NameRow, writing

POPULARITY = {"1": 10_000, "2": 3000, "3": 1000, "4": 300, "5": 100}
SPREAD = 4  # a whole Wikipedia has a few more pages that are as well known as each of these

Row = dict[str, str]


def read_starter() -> Iterator[Row]:
    """Yields the rows of all tables."""
    for path in sorted(STARTER_TABLES.glob("*.tsv")):
        with path.open(encoding="utf-8", newline="") as file:
            yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")


def titles_of(row: Row) -> dict[str, str]:
    """Returns a row's titles by language. An empty cell repeats the English one; `-` is no page."""
    titles = {lang: row[lang] or row[PIVOT] for lang in starter_languages()}
    return {lang: title for lang, title in titles.items() if title != "-"}


def build_starter(lang: str, path: Path, version: str) -> None:
    """Writes the base of the things that have a page in `lang` to `path`."""
    rows = [row for row in read_starter() if lang in titles_of(row)]
    numbered = list(enumerate(sorted(rows, key=lambda row: row["rank"]), 1))
    with writing(path, About(lang, STARTER, version=version), spread=SPREAD) as writer:
        writer.add_pages(_entry(row, lang) for _, row in numbered)
        writer.add_names(name for number, row in numbered for name in _aliases(row, number, lang))
        writer.add_subjects((n, row["topic"], row["country"] or None) for n, row in numbered)
        writer.add_words((n, " ".join(content_words(row["keywords"], lang))) for n, row in numbered)
        writer.add_translations(
            (number, other, title)
            for number, row in numbered
            for other, title in titles_of(row).items()
            if other not in (PIVOT, lang)
        )


def _entry(row: Row, lang: str) -> Entry:
    titles, popularity = titles_of(row), POPULARITY[row["rank"]]
    qid = row["qid"] or None
    return Entry(titles[lang], qid, row["type"], popularity, titles.get(PIVOT), row["description"])


def _aliases(row: Row, number: int, lang: str) -> Iterator[NameRow]:
    """The nicknames for `lang`, and those for a language in which the thing has no page."""
    titles = titles_of(row)
    for alias in filter(None, row["aliases"].split("|")):
        prefix, _, name = alias.partition(":")
        if prefix not in starter_languages():
            yield alias, number, "alias", 1
        elif prefix == lang or prefix not in titles:
            yield name, number, "alias", 1
