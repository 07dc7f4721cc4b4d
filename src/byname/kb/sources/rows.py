"""The rows of the tables `entities`, `names` and `links`, as people write them.

In a folder's tab-separated tables a quotation mark is text, as in many a title.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from warnings import warn

from byname.errors import BynameError, BynameWarning
from byname.kb.values import STATED, Entry
from byname.read.formats.source import error_at, wrong_encoding
from byname.read.formats.tables import read_table
from byname.text import fold
from byname.text.spelling import squeeze

_ALIASES = [
    "aliases", "alias", "nicknames", "nickname", "other names", "also known as", "aka", "variants",
    "spellings", "aliassen", "bijnamen", "bijnaam", "varianten", "soprannomi", "soprannome",
    "varianti",
]  # fmt: skip
_ALIAS_COLUMNS = {"aliases": _ALIASES} | {
    f"alias{n}": [f"alias {n}", f"alias{n}"] for n in range(1, 10)
}
_NAMES = ["name", "full name", "entity", "label", "naam", "nome"]
_TITLES = ["title", "titel", "titolo"]
_ENTITY_COLUMNS = {
    "qid": ["qid", "wikidata", "wikidata id"],
    "type": ["type", "kind", "soort", "tipo"],
    "popularity": ["popularity"],
    "english_title": ["english_title"],
    "description": [
        "description", "beschrijving", "omschrijving", "descrizione", "role", "functie", "ruolo",
        *_TITLES,
    ],
    **_ALIAS_COLUMNS,
}  # fmt: skip
ENTITY_HEADERS = {"title": _NAMES + _TITLES} | _ENTITY_COLUMNS  # of a table that comes alone
_TYPE_WORDS = {
    "PER": "per person people politician colleague persoon politicus persona politico",
    "ORG": "org organisation organization company brand party club organisatie bedrijf merk partij "
    "organizzazione azienda marchio partito",
    "LOC": "loc location place city country locatie plaats stad land luogo citta paese",
    "MISC": "misc other product work event overig evenement altro prodotto opera evento",
}
_TYPES = {word: kind for kind, words in _TYPE_WORDS.items() for word in words.split()}
_SAVE_AS_UTF8 = "this is not UTF-8 text; save it as CSV UTF-8, or as an Excel workbook"
_QID = re.compile(r"(?:.*wikidata\.org/.*/)?([Qq][1-9][0-9]*)")
_WHOLE_NUMBER = re.compile(
    r"([0-9]{1,15}|[0-9]{1,3}(?:[,. '\xa0\u202f][0-9]{3}){1,4})(?:[.,]0{1,2})?"
)


def entity_rows(path: Path, *, alone: bool) -> Iterator[tuple[int, Entry, list[str]]]:
    """Yields each row's line number, entity and aliases.

    In a table that comes `alone`, a `title` beside a `name` is a job title. An unknown type gives a
    BynameWarning. Raises BynameError, naming the line, for a row that is not valid.
    """
    columns = ENTITY_HEADERS | ({} if alone else {"title": _TITLES + _NAMES})
    unknown: dict[str, int] = {}
    for line, row in _rows(path, columns, ["title"], quoted=alone):
        try:
            entry = _entry(row)
        except BynameError as error:
            raise error_at(str(path), line, error) from None
        if not entry.type and row.get("type"):
            unknown.setdefault(row["type"], line)
        yield line, entry, [] if row.keys().isdisjoint(_ALIAS_COLUMNS) else _aliases(row)
    if unknown:
        kinds = ", ".join(f"{kind!r:.40} (line {line})" for kind, line in [*unknown.items()][:5])
        note = f"{path.name}: unknown type {kinds}. Write PER, ORG, LOC or MISC, or leave it empty"
        warn(f"{note}; until then the text decides the type.", BynameWarning, stacklevel=1)


def name_rows(path: Path) -> Iterator[tuple[str, str, str, int]]:
    """Yields each row's name, title, source and count. Without a source it is an alias.

    Raises BynameError, naming the line, for a row that is not valid.
    """
    columns = {
        "name": ["name", "alias"],
        "title": ["title"],
        "source": ["source"],
        "count": ["count"],
    }
    for line, row in _rows(path, columns, ["name", "title"]):
        source = row.get("source", "").lower() or "alias"
        try:
            if source not in STATED[1:]:
                raise BynameError(f"the source {source!r} is none of {', '.join(STATED[1:])}")
            yield row["name"], row["title"], source, _count(row.get("count"))
        except BynameError as error:
            raise error_at(str(path), line, error) from None


def link_rows(path: Path) -> Iterator[tuple[str, str]]:
    """Returns the titles that each row of a table of links leads from and to."""
    columns = {"source": ["source"], "target": ["target"]}
    return ((row["source"], row["target"]) for _, row in _rows(path, columns, [*columns]))


def _rows(
    path: Path, columns: dict[str, list[str]], required: list[str], *, quoted: bool = False
) -> Iterator[tuple[int, dict[str, str]]]:
    try:
        yield from read_table(path, columns, required=required, quoted=quoted)
    except BynameError as error:  # the option that it names is for the input, not for bases
        raise BynameError(str(error).replace(wrong_encoding(None), _SAVE_AS_UTF8)) from None


def _entry(row: dict[str, str]) -> Entry:
    title, kind, description = row["title"], row.get("type"), row.get("description", "")
    if not title:
        raise BynameError("this row has no name")
    if description == title:
        description = ""
    if kind and kind not in _TYPE_WORDS:
        description = description or kind
        kind = _TYPES.get(squeeze(fold(kind)))
    return Entry(
        " ".join(title.split()),
        _qid(row["qid"]) if row.get("qid") else None,
        kind or None,
        _count(row.get("popularity")),
        row.get("english_title") or None,
        description,
    )


def _aliases(row: dict[str, str]) -> list[str]:
    """A comma parts aliases only in a cell that has no `|`, `;` or line break."""
    aliases: list[str] = []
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
