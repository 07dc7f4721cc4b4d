"""The bundled starter base: model-written tables with a row for each thing, in all languages."""

import csv
from collections.abc import Iterator
from pathlib import Path

from byname.kb.opening import STARTER_LANGUAGES
from byname.kb.values import About, Entry
from byname.kb.writer import NameRow, writing

POPULARITY = {"1": 10_000, "2": 3000, "3": 1000, "4": 300, "5": 100}
SPREAD = 4  # a whole Wikipedia has a few more pages that are as well known as each of these

Row = dict[str, str]


def read_starter(folder: Path) -> Iterator[Row]:
    """The rows of all tables."""
    for path in sorted(folder.glob("*.tsv")):
        with path.open(encoding="utf-8", newline="") as file:
            yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")


def titles_of(row: Row) -> dict[str, str]:
    """A row's titles by language. An empty cell repeats the English one; `-` is no page."""
    titles = {lang: row[lang].strip() or row["en"].strip() for lang in STARTER_LANGUAGES}
    return {lang: title for lang, title in titles.items() if title not in ("", "-")}


def build_starter(folder: Path, lang: str, path: Path, version: str) -> None:
    """Writes one language's base. A thing that is in several tables is one page."""
    rows: dict[str, list[Row]] = {}
    for row in sorted(read_starter(folder), key=lambda row: row["rank"] or "5"):
        if title := titles_of(row).get(lang):
            rows.setdefault(title, []).append(row)
    with writing(path, About(lang, "starter", version=version), spread=SPREAD) as writer:
        writer.add_pages(_entry(title, same) for title, same in rows.items())
        numbered = [(number, row) for number, same in enumerate(rows.values(), 1) for row in same]
        writer.add_names({name for number, row in numbered for name in _aliases(row, number, lang)})
        writer.add_translations(
            (number, other, title)
            for number, row in numbered
            for other, title in titles_of(row).items()
            if other not in ("en", lang)
        )


def _entry(title: str, rows: list[Row]) -> Entry:
    return Entry(
        title,
        next((row["qid"] for row in rows if row["qid"]), None),
        rows[0]["type"] or None,
        POPULARITY.get(rows[0]["rank"], POPULARITY["5"]),
        next(filter(None, (titles_of(row).get("en") for row in rows)), None),
        " ".join(row["description"] for row in rows).strip(),
    )


def _aliases(row: Row, number: int, lang: str) -> Iterator[NameRow]:
    """The nicknames for `lang`, and those for a language in which the thing has no page."""
    titles = titles_of(row)
    for alias in filter(None, map(str.strip, row["aliases"].split("|"))):
        prefix, _, name = alias.partition(":")
        if prefix not in STARTER_LANGUAGES:
            yield alias, number, "alias", 1
        elif prefix == lang or prefix not in titles:
            yield name.strip(), number, "alias", 1
