"""The input of `byname people`: documents that mention a name, and a phonebook."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from byname.errors import BynameError
from byname.people.document import Document, name_key
from byname.read import json_lines, limits, located
from byname.read.formats.source import error_at
from byname.read.formats.tables import read_table
from byname.read.threads import language_code
from byname.read.values import as_text

NAME_CHARACTERS = 200
PHONEBOOK = {
    "name": ["name", "full name", "naam", "volledige naam", "nominativo", "nome completo", "nome"],
    "first": ["first name", "given name", "voornaam"],
    "surname": ["surname", "last name", "family name", "achternaam", "cognome"],
    "count": ["count", "listings", "bearers", "frequency", "aantal", "numero", "conteggio", "n"],
}
# Counts are whole, so a separator before exactly three digits is one for thousands.
_COUNT = re.compile(r"(\d{1,3}(?:[.,'\s]\d{3})+|\d{1,15})(?:[.,]0{1,2})?")


def read_documents(path: Path, encoding: str | None = None) -> Iterator[Document]:
    """Yields the documents of a JSON Lines file. Raises `BynameError` for a malformed line."""
    for line, record in json_lines(path, encoding=encoding):
        with located(str(path), line):
            document = parse_document(record)
        yield document


def parse_documents(records: Iterable[Document | Mapping[str, Any]]) -> list[Document]:
    """Returns the records as documents, of which one may be repeated.

    Raises `BynameError` if one is malformed, or two texts have the same name and id.
    """
    documents = [r if isinstance(r, Document) else parse_document(r) for r in records]
    texts: dict[tuple[str, str], str] = {}
    for document in documents:
        if texts.setdefault((document.name, str(document.id)), document.text) != document.text:
            raise BynameError(
                f"two documents of {document.name!r} have the id {document.id!r:.80}; "
                "give each its own"
            )
    return documents


def parse_document(record: Mapping[str, Any]) -> Document:
    """Returns the document in a record. Raises `BynameError` if a field is missing or too long."""
    if not isinstance(record, Mapping):
        raise BynameError(f"a document needs `name`, `id` and `text`, not {record!r:.40}")
    fields = {str(key).strip().lower(): value for key, value in record.items()}
    name, id_, text, lang = (fields.get(key) for key in ("name", "id", "text", "lang"))
    if not isinstance(name, str) or not re.search(r"\w", name):
        raise BynameError("a document needs a `name`: that of the person in question")
    if isinstance(id_, bool) or not isinstance(id_, str | int | float) or not as_text(id_):
        raise BynameError("a document needs an `id`, as text or a number")
    if "text" not in fields or not isinstance(text, str | None):
        raise BynameError("a document needs a `text`, as a string")
    limits.check(len(name), NAME_CHARACTERS, "characters in a name")
    limits.check(len(text or ""), limits.POST_CHARACTERS, "characters in one document")
    id_ = as_text(id_) if isinstance(id_, float) else id_
    return Document(name, id_, as_text(text), language_code(as_text(lang) or None))


def phonebook_of(source: Mapping[str, float] | str | Path) -> dict[str, float]:
    """Returns how often each name is listed, by its `name_key`. Spellings of one name add up."""
    counts: dict[str, float] = defaultdict(float)
    listed = source if isinstance(source, Mapping) else read_phonebook(Path(source))
    for name, count in listed.items():
        counts[name_key(name)] += count
    return dict(counts)


def read_phonebook(path: Path, encoding: str | None = None) -> dict[str, float]:
    """Returns the counts in a table with a name in one column or two. Rows for a name add up.

    Raises `BynameError` if it has no rows, or one lacks a name or a whole number.
    """
    counts: dict[str, float] = defaultdict(float)
    for line, row in read_table(path, PHONEBOOK, required=["count"], encoding=encoding):
        name, count = _listed_name(row), _whole_number(row["count"].strip())
        if not name or count is None:
            problem = f"needs a name and a whole number, not {name!r:.60} and {row['count']!r:.40}"
            raise error_at(str(path), line, f"a row of a phonebook {problem}")
        counts[name] += count
    if not counts:
        raise BynameError(f"the phonebook {path} has no rows; leave it out to use an estimate")
    return dict(counts)


def _listed_name(row: Mapping[str, str]) -> str:
    """ "Name" is the whole name, or beside a column for one part, the other part."""
    first, name, surname = (row.get(column, "").strip() for column in ("first", "name", "surname"))
    if first and surname:
        return f"{first} {surname}"
    part = first or surname
    return (
        name
        if name_key(part) in name_key(name) and " " in name
        else f"{first} {name} {surname}".strip()
    )


def _whole_number(cell: str) -> int | None:
    if re.fullmatch(r"\d(?:[.,]\d+)?[eE]\+?\d\d?", cell):  # as R and spreadsheets write 100000
        return round(float(cell.replace(",", ".")))
    count = _COUNT.fullmatch(cell)
    return int(re.sub(r"\D", "", count[1])) if count else None
