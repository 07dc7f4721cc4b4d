"""The rows of the tables `entities`, `names` and `links`, as people write them.

In a folder's tab-separated tables a quotation mark is text, as in many a title.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from byname.errors import BynameError
from byname.kb.values import STATED, Entry
from byname.read.source import error_at
from byname.read.tables import read_table
from byname.text import fold

_ALIASES = [
    "aliases", "alias", "nicknames", "nickname", "other names", "also known as", "aka", "variants",
    "spellings", "aliassen", "bijnamen", "bijnaam", "varianten", "soprannomi", "soprannome",
    "varianti",
]  # fmt: skip
_ALIAS_COLUMNS = {"aliases": _ALIASES} | {
    f"alias{n}": [f"alias {n}", f"alias{n}"] for n in range(1, 10)
}
_ENTITY_COLUMNS = {
    "name": ["name", "full name", "entity", "label", "naam", "nome"],
    "title": ["title", "titel", "titolo"],
    "qid": ["qid", "wikidata", "wikidata id"],
    "type": ["type", "kind", "soort", "tipo"],
    "popularity": ["popularity"],
    "english_title": ["english_title"],
    "description": [
        "description", "beschrijving", "omschrijving", "descrizione", "role", "functie", "ruolo",
    ],
    **_ALIAS_COLUMNS,
}  # fmt: skip
_TYPE_WORDS = {
    "PER": "per person people politician colleague persoon politicus persona politico",
    "ORG": "org organisation organization company brand party club organisatie bedrijf merk partij "
    "organizzazione azienda marchio partito",
    "LOC": "loc location place city country locatie plaats stad land luogo citta paese",
    "MISC": "misc other product work event overig evenement altro prodotto opera evento",
}
_TYPES = {word: kind for kind, words in _TYPE_WORDS.items() for word in words.split()}
_QID = re.compile(r"(?:.*wikidata\.org/.*/)?([Qq][1-9][0-9]*)")
_WHOLE_NUMBER = re.compile(
    r"([0-9]{1,15}|[0-9]{1,3}(?:[,. '\xa0\u202f][0-9]{3}){1,4})(?:[.,]0{1,2})?"
)


def entity_rows(path: Path, *, quoted: bool) -> Iterator[tuple[int, Entry, list[str]]]:
    """Each row's line, entity and aliases. Beside a `name`, a `title` is a job title."""
    for line, row in read_table(path, _ENTITY_COLUMNS, quoted=quoted):
        title = row.get("name", row.get("title"))
        if not title:
            problem = "this row has no name" if title == "" else "no column is called name or title"
            raise error_at(str(path), line, problem)
        kind, description = row.get("type"), row.get("description", "")
        if kind and kind not in _TYPE_WORDS:
            description = description or kind
            kind = _TYPES.get(fold(kind))
        if "name" in row and row.get("title"):
            description = f"{row['title']} {description}".strip()
        try:
            qid = _qid(row["qid"]) if row.get("qid") else None
            popularity = _count(row.get("popularity"))
        except BynameError as error:
            raise error_at(str(path), line, error) from None
        english = row.get("english_title") or None
        entry = Entry(" ".join(title.split()), qid, kind or None, popularity, english, description)
        yield line, entry, [] if row.keys().isdisjoint(_ALIAS_COLUMNS) else _aliases(row)


def name_rows(path: Path) -> Iterator[tuple[str, str, str, int]]:
    """Each row's name, title, source and count. Without a source it is an alias."""
    columns = {
        "name": ["name", "alias"],
        "title": ["title"],
        "source": ["source"],
        "count": ["count"],
    }
    for line, row in read_table(path, columns, required=["name", "title"], quoted=False):
        source = row.get("source", "").lower() or "alias"
        try:
            if source not in STATED[1:]:
                raise BynameError(f"the source {source!r} is none of {', '.join(STATED[1:])}")
            yield row["name"], row["title"], source, _count(row.get("count"))
        except BynameError as error:
            raise error_at(str(path), line, error) from None


def link_rows(path: Path) -> Iterator[tuple[str, str]]:
    columns = {"source": ["source"], "target": ["target"]}
    return (
        (row["source"], row["target"])
        for _, row in read_table(path, columns, required=[*columns], quoted=False)
    )


def _aliases(row: dict[str, str]) -> list[str]:
    """A comma parts aliases only in a cell that has no `|`, `;` or line break."""
    aliases = []
    for cell in filter(None, map(row.get, _ALIAS_COLUMNS)):
        parts = re.split(r"[|;\n]", cell)
        aliases += parts if len(parts) > 1 else cell.split(",")
    return [" ".join(alias.split()) for alias in aliases if alias.strip()]


def _qid(cell: str) -> str:
    if not (qid := _QID.fullmatch(cell)):
        raise BynameError(f"{cell!r} is no Wikidata id such as Q42; correct it or leave it empty")
    return qid[1].upper()


def _count(cell: str | None) -> int:
    if not cell:
        return 1
    if cell.isdecimal() and len(cell) < 16:
        return int(cell)
    if not (number := _WHOLE_NUMBER.fullmatch(cell)):
        raise BynameError(f"{cell!r} is no count; give a whole number or leave it empty")
    return int(re.sub(r"\D", "", number[1]))
