"""Look-ups in one knowledge base file, which stays on disk."""

import json
import sqlite3
import struct
import threading
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any, Self

from byname.errors import BynameError
from byname.files import sqlite_uri
from byname.ids import PIVOT
from byname.kb import schema
from byname.kb.derived import content_words
from byname.kb.values import FETCHED, SOURCES, About, Context, Match, Page, code_of
from byname.text import fold

# The table and the column `fame` hold `Page.scaled_popularity`.
_PAGE = "title, qid, type, popularity, fame, english_title, description, code, number"
_PAGES = f"SELECT {_PAGE} FROM pages CROSS JOIN fame USING (popularity)"
_MATCHES = f"""
    SELECT {_PAGE}, name, source, uses
    FROM names CROSS JOIN pages ON number = page CROSS JOIN fame USING (popularity)
    WHERE key = ? AND source <= ? ORDER BY source, page LIMIT ?"""
_CONTEXT = """
    SELECT (SELECT codes FROM links WHERE page = ?1), (SELECT codes FROM backlinks WHERE page = ?1),
           (SELECT words FROM words WHERE page = ?1)"""


class KnowledgeBase:
    """One base. It opens at once whatever its size, and threads may share it."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        if not self.path.is_file():
            raise BynameError(f"there is no knowledge base file {path}")
        self._lock = threading.Lock()
        self._check_header()
        self._db = self.connect()
        rows = self.query("SELECT * FROM about")
        if not rows:
            raise self._damaged("it was not finished")
        self.about = About(*rows[0])
        self.lang, self.version = self.about.lang, self.about.version
        if self.about.origin == FETCHED:  # the next fetch replaces it, on Windows only if closed
            with closing(self._db) as file:
                self._db = sqlite3.connect(":memory:", check_same_thread=False)
                file.backup(self._db)

    def __reduce__(self) -> tuple[type[Self], tuple[Path]]:
        return type(self), (self.path,)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def connect(self) -> sqlite3.Connection:
        """Returns a new, read-only connection to the file."""
        address = f"{sqlite_uri(self.path.resolve())}?mode=ro&immutable=1"
        return sqlite3.connect(address, uri=True, check_same_thread=False)

    def close(self) -> None:
        """Closes the file. No look-up works afterwards."""
        self._db.close()

    def lookup(self, name: str) -> list[Match]:
        """Returns every way in which a name leads to a page, whatever its case and diacritics."""
        return self.matches(fold(name))

    def matches(self, key: str, limit: int = -1, last_source: str = SOURCES[-1]) -> list[Match]:
        """Returns the ways in which a folded name leads to a page, by source and popularity.

        There are at most `limit`, and none from the `SOURCES` after `last_source`.
        """
        return [
            Match(
                self._page(row), row[9] or (key if row[10] else row[0]), SOURCES[row[10]], row[11]
            )
            for row in self.query(_MATCHES, key, SOURCES.index(last_source), limit)
        ]

    def knows(self, key: str) -> bool:
        """Returns whether a folded name leads to any page."""
        return bool(self.query("SELECT 1 FROM names WHERE key = ? LIMIT 1", key))

    def keys(self, prefix: str, limit: int = 2000, *, among: int | None = None) -> list[str]:
        """Returns up to `limit` folded names that begin with `prefix`.

        With `among`, they are names of that many most popular pages only.
        """
        sql = "SELECT DISTINCT key FROM names WHERE key >= ? AND key < ? AND page <= ? LIMIT ?"
        rows = self.query(sql, prefix, prefix + "\U0010ffff", among or self.about.pages, limit)
        return [key for (key,) in rows]

    def page(self, title: str) -> Page | None:
        """Returns the page with exactly this title, or the one that it redirects to, or None."""
        matches = self.matches(fold(title), last_source="redirect")
        return next((match.page for match in matches if match.name == title), None)

    def page_by_qid(self, qid: str) -> Page | None:
        """Returns the page for a Wikidata id, or None."""
        return next(iter(self._pages("qid = ?", qid)), None)

    def page_by_english_title(self, title: str) -> Page | None:
        """Returns the page that has this title in the English Wikipedia, or None."""
        if self.lang == PIVOT:
            return self.page(title)
        pages = self._pages("code = ? AND english_title = ?", code_of(PIVOT, title), title)
        return next(iter(pages), None)

    def page_by_code(self, code: int) -> Page | None:
        """Returns the page with this `code`, which is what links hold, or None."""
        return next(iter(self._pages("code = ?", code)), None)

    def pages(self, numbers: Iterable[int]) -> list[Page]:
        """Returns the pages with these numbers, in the base's order."""
        return self._pages("number IN (SELECT value FROM json_each(?))", json.dumps(list(numbers)))

    def codes(self, numbers: list[int], *, of_own: bool) -> dict[int, bytes]:
        """For each page, its own packed code, or the codes of its links both ways."""
        wanted = "IN (SELECT value FROM json_each(?))"
        if of_own:
            rows = self.query(
                f"SELECT number, code FROM pages WHERE number {wanted}", json.dumps(numbers)
            )
            return {page: struct.pack("<I", code) for page, code in rows}
        found: dict[int, bytes] = {}
        for table in ("links", "backlinks"):
            sql = f"SELECT page, codes FROM {table} WHERE page {wanted}"
            for page, codes in self.query(sql, json.dumps(numbers)):
                found[page] = found.get(page, b"") + codes
        return found

    def top(self, count: int) -> list[Page]:
        """Returns the `count` most popular pages."""
        return self._pages("number <= ?", count)

    def translations(self, page: Page) -> dict[str, str]:
        """Returns a page's titles by language, as far as this base knows them."""
        titles = dict(
            self.query("SELECT lang, title FROM translations WHERE page = ?", page.number)
        )
        return titles | ({PIVOT: page.english_title} if page.english_title else {})

    def context(self, page: Page) -> Context:
        """Returns a page's links both ways, and the words of its text, description and title."""
        links, backlinks, words = self.query(_CONTEXT, page.number)[0]
        own_words = content_words(f"{page.title} {page.description}", self.lang)
        return Context(
            _unpacked(links),
            _unpacked(backlinks),
            frozenset(own_words).union((words or "").split()),
        )

    def link_share(self, key: str) -> float | None:
        """Returns the share of the pages using a folded name that link it.

        Returns None if that is unknown, as it is in a base that was not built from a dump.
        """
        rows = self.query("SELECT share FROM link_shares WHERE key = ?", key)
        return float(rows[0][0]) if rows else None

    def name_counts(self, key: str) -> tuple[int, int]:
        """Returns how many of `about.people` have a folded name as first name, and as surname."""
        rows = self.query("SELECT first, last FROM name_parts WHERE key = ?", key)
        return (rows[0][0], rows[0][1]) if rows else (0, 0)

    def answers(self) -> str:
        """Returns the JSON text that the base's source kept with `Writer.add_answers`."""
        return "".join(text for (text,) in self.query("SELECT json FROM answers"))

    def _pages(self, condition: str, *values: object) -> list[Page]:
        rows = self.query(f"{_PAGES} WHERE {condition} ORDER BY number", *values)
        return [self._page(row) for row in rows]

    def _page(self, row: Any) -> Page:
        english = row[0] if self.lang == PIVOT else row[5]
        return Page(self.lang, row[0], row[1], row[2], row[3], row[4], english, row[6], row[7],
                    self.about.origin, self.version, row[8])  # fmt: skip

    def query(self, sql: str, *values: object) -> list[Any]:
        """Returns the rows of an SQL query. Raises BynameError if the file is damaged."""
        try:
            with self._lock:
                return self._db.execute(sql, values).fetchall()
        except UnicodeEncodeError:  # a lone surrogate, which no name in a base has
            return []
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.DatabaseError as error:
            raise self._damaged(str(error)) from error

    def _check_header(self) -> None:
        size, version, application = _header(self.path)
        if application != schema.APPLICATION_ID:
            raise BynameError(
                f"{self.path} is not a knowledge base; make one with `byname kb build`, "
                "or give a .csv file of your own entities"
            )
        if version != schema.FORMAT:
            fix = "upgrade byname" if version > schema.FORMAT else "build it again"
            raise BynameError(
                f"{self.path} has format version {version}, and this byname reads "
                f"version {schema.FORMAT}; {fix}"
            )
        if self.path.stat().st_size < size:
            raise self._damaged("it is truncated")

    def _damaged(self, cause: str) -> BynameError:
        return BynameError(f"the knowledge base {self.path} is damaged ({cause}); build it again")


def is_base(path: Path) -> bool:
    """Returns whether a file is a base, of any version."""
    return _header(path)[2] == schema.APPLICATION_ID


def _header(path: Path) -> tuple[int, int, int]:
    """The size, user version and application id in an SQLite file's header."""
    with path.open("rb") as file:
        header = file.read(100).ljust(100, b"\0")
    page_size, pages, version, application = struct.unpack_from(">16xH10xI28xI4xI", header)
    return page_size * pages, version, application


def _unpacked(codes: bytes | None) -> frozenset[int]:
    return frozenset(struct.unpack(f"<{len(codes) // 4}I", codes) if codes else ())
