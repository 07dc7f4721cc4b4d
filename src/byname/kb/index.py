"""A base's index: each name's candidates as packed records, for many names in one query."""

import json
from collections.abc import Collection
from typing import Any, Protocol

import numpy as np

from byname import ids
from byname.arrays import Array, text_hash
from byname.kb.describing import CONCEPT
from byname.kb.values import SOURCES
from byname.model import TYPES
from byname.text.spelling import sound

VERSION = 1  # raise it when `indexing` would write anything else
TABLES = """
CREATE TABLE index_about (version, pages);
CREATE TABLE index_names (key PRIMARY KEY, records) WITHOUT ROWID;
CREATE TABLE index_phrases (hashes);
CREATE TABLE index_words (page INTEGER PRIMARY KEY, stems);
CREATE TABLE index_spellings (bucket PRIMARY KEY, keys) WITHOUT ROWID;
"""

PAGE_TYPES = (None, *TYPES, CONCEPT)
RECORD = np.dtype(
    [
        ("entity", "<i8"),  # the hash of its English page, or else of `title`
        ("title", "<i8"),  # the hash of its edition and title
        ("qid", "<u4"),
        ("page", "<u4"),
        ("popularity", "u1"),
        ("type", "u1"),  # in PAGE_TYPES
        ("topic", "u1"),
        ("country", "<u2"),
        ("sources", "<u2"),  # how the name leads to the page: see `source_bits`
        ("share", "u1"),  # of the name's anchors, in 255ths
        ("uses", "u1"),  # as an anchor, up to 255
        ("case", "u1"),  # how the base spells the name: LOWER, UPPER and MIXED
    ]
)
LOWER, UPPER, MIXED = 1, 2, 4
STEM = np.dtype("<u4")  # a context word's `stem_hash`, and in the last four bits its rarity


def source_bits(*sources: str) -> int:
    """Returns the bits that stand for these `SOURCES` in a record."""
    return sum(1 << SOURCES.index(source) for source in sources)


def title_hash(wiki: str, title: str) -> int:
    """Returns the number that stands for a page in a record."""
    return text_hash(ids.page_id(wiki, title))


def longer_phrase(phrase: Any, word: Any) -> Any:
    """Returns the hash of a phrase with one more word. That of one word is its `word_hash`."""
    return (phrase * 1_000_003 + word) & (1 << 43) - 1


def buckets(key: str) -> tuple[str, ...]:
    """Returns the marks of a folded name, of which a misspelling is likely to share one."""
    return key[:4], f"{key[0]}-{key[-3:]}", f"~{sound(key)}"


class RunSql(Protocol):
    """Runs a query with these values and returns its rows."""

    def __call__(self, sql: str, *values: object) -> list[Any]: ...


class Index:
    """Reads the index tables through `query`, which runs SQL and returns the rows."""

    def __init__(self, query: RunSql) -> None:
        self._query = query

    def candidates(self, keys: list[str]) -> tuple[Array, Array]:
        """Returns the `RECORD`s of folded names, and for each the position of its name."""
        rows = self._rows("index_names", "key", "records", keys)
        sizes = [len(records) // RECORD.itemsize for _, records in rows]
        owners = np.repeat(np.array([position for position, _ in rows], np.int64), sizes)
        return np.frombuffer(b"".join([records for _, records in rows]), RECORD), owners

    def words(self, pages: list[int]) -> dict[int, bytes]:
        """Returns the packed `STEM`s of those pages that have context words."""
        return {pages[i]: stems for i, stems in self._rows("index_words", "page", "stems", pages)}

    def spellings(self, marks: list[str]) -> dict[str, list[str]]:
        """Returns the folded names of well-known pages in each of these `buckets`."""
        rows = self._rows("index_spellings", "bucket", "keys", marks)
        return {marks[i]: keys.split("\n") for i, keys in rows}

    def pages(self) -> Array:
        """Returns a `RECORD` for each page of a starter base, and none for any other base."""
        return np.frombuffer(self._query("SELECT pages FROM index_about")[0][0], RECORD)

    def phrases(self) -> Array:
        """Returns the sorted `longer_phrase` hashes of the names in a starter base."""
        return np.frombuffer(self._query("SELECT hashes FROM index_phrases")[0][0], "<i8")

    def _rows(self, table: str, key: str, column: str, wanted: Collection[object]) -> list[Any]:
        sql = (
            f"SELECT j.key, t.{column} FROM json_each(?) j CROSS JOIN {table} t ON t.{key} = value"
        )
        return self._query(sql, json.dumps(wanted)) if wanted else []
