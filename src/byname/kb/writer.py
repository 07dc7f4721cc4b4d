"""Writes the one file format, in bounded memory. Every source goes through here."""

import hashlib
import math
import sqlite3
import struct
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from byname.errors import BynameError
from byname.files import replacing
from byname.ids import PIVOT
from byname.kb import schema
from byname.kb.base import KnowledgeBase
from byname.kb.derived import acronym, bare_title, name_parts, title_parts
from byname.kb.indexing import write_index
from byname.kb.values import SOURCES, STARTER, STATED, About, Entry, code_of
from byname.text import fold, name_words
from byname.text.spelling import squeeze

MAX_STATED = 32  # pages kept for one name and source
MAX_LISTED = 250  # but of a disambiguation page
MAX_DERIVED = 8
MAX_DERIVED_IN_STARTER = 48  # whose pages all have a topic, to choose among so many
MAX_LINKS = 500  # of one page, to the most popular pages
MAX_BACKLINKS = 100
WELL_KNOWN = 200_000  # pages that get acronyms, parts of their names and forms for hashtags
LAST_RANK = 10_000_000

_SOURCE = {source: position for position, source in enumerate(SOURCES)}
_BATCH = 20_000

NameRow = tuple[str, int, str, int]  # name, page number, source, uses


@contextmanager
def writing(
    path: Path, about: About, *, spread: int = 1, rank: Callable[[int], float] | None = None
) -> Iterator["Writer"]:
    """Gives a writer whose base takes the place of `path` only once it is whole.

    A base that holds one in `spread` of the best-known pages has its ranks scaled by that. One that
    holds any few pages of a wiki gives `rank`: the place that a popularity has there.
    """
    with _new_file(path) as (db, partial):
        writer = Writer(db, about, spread, rank)
        yield writer
        writer.finish(partial)


def write_separate_index(base: KnowledgeBase, path: Path, version: str) -> None:
    """Writes a base to `path` that holds nothing but the index of `base`."""
    with _new_file(path) as (db, _), closing(base.connect()) as source:
        write_index(source, db, base.about)
        db.execute("INSERT INTO about VALUES (?, ?, ?, ?, 0, 0)", (*base.about[:3], version))
        db.commit()


@contextmanager
def _new_file(path: Path) -> Iterator[tuple[sqlite3.Connection, Path]]:
    try:
        with (
            replacing(path, replaces="knowledge base") as partial,
            closing(sqlite3.connect(partial)) as db,
        ):
            db.executescript(f"""
                PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -200000;
                PRAGMA threads = 2; PRAGMA application_id = {schema.APPLICATION_ID};
                PRAGMA user_version = {schema.FORMAT};
                {schema.TABLES}
            """)
            yield db, partial
    except sqlite3.OperationalError as error:
        raise BynameError(f"cannot write {path}: {error}") from error


class Writer:
    """Takes the pages first, then anything else about them by their numbers."""

    def __init__(
        self, db: sqlite3.Connection, about: About, spread: int, rank: Callable[[int], float] | None
    ) -> None:
        self._db, self._about, self._spread, self._rank = db, about, spread, rank
        self._codes = array("I", [0])
        self._first_names: Counter[str] = Counter()
        self._surnames: Counter[str] = Counter()
        self._people = 0
        db.execute("CREATE TEMP TABLE unsorted (key, source, page, name, uses)")

    def add_pages(self, entries: Iterable[Entry]) -> None:
        """Adds all pages, the most popular first. They are numbered from 1 in this order."""
        lang, last_rank, stream = self._about.lang, {}, enumerate(entries, 1)
        while batch := list(islice(stream, _BATCH)):
            pages, names = [], []
            for number, entry in batch:
                title, qid, kind, popularity, english, description = entry
                english = None if lang == PIVOT else english
                code = code_of(lang, title, english)
                self._codes.append(code)
                last_rank[popularity] = number
                pages.append((number, title, qid, kind, popularity, english, description, code))
                names.append((fold(title), 0, number, "", 1))
                names += [
                    _row(name, number, source, 1) for name, source in self._derive(entry, number)
                ]
            self._insert("pages", pages)
            self._insert("unsorted", names)
        self._insert("fame", [(level, self._scaled(level, n)) for level, n in last_rank.items()])

    def add_names(self, names: Iterable[NameRow]) -> None:
        """Adds redirects, aliases, disambiguation entries and anchors. Repeats are summed."""
        self._insert("unsorted", _with_squeezed(names))

    def add_links(self, links: Iterable[tuple[int, Iterable[int]]]) -> None:
        """Adds, for each page, the pages that it links to."""
        self._insert("links", ((page, self._packed(to, MAX_LINKS)) for page, to in links))

    def add_backlinks(self, links: Iterable[tuple[int, Iterable[int]]]) -> None:
        """Adds, for each page, the pages that link to it."""
        self._insert("backlinks", ((page, self._packed(to, MAX_BACKLINKS)) for page, to in links))

    def add_words(self, words: Iterable[tuple[int, str]]) -> None:
        """Adds each page's folded context words, parted by spaces."""
        self._insert("words", words)

    def add_subjects(self, subjects: Iterable[tuple[int, str, str | None]]) -> None:
        """Adds (page, topic, country code)."""
        self._insert("subjects", subjects)

    def add_translations(self, titles: Iterable[tuple[int, str, str]]) -> None:
        """Adds (page, language, title) for editions other than English."""
        self._insert("translations", titles)

    def add_link_shares(self, shares: Iterable[tuple[str, float]]) -> None:
        """Adds, for folded names, the share of their occurrences that are links."""
        self._insert("link_shares", shares)

    def add_answers(self, answers: str) -> None:
        """Keeps what a source needs in order to add to this base later."""
        self._insert("answers", [(answers,)])

    def finish(self, path: Path) -> None:
        """Sorts and indexes, and describes the base by a hash of what it holds."""
        parts = sorted(self._first_names.keys() | self._surnames.keys())
        self._insert("name_parts", ((k, self._first_names[k], self._surnames[k]) for k in parts))
        most = MAX_DERIVED_IN_STARTER if self._about.origin == STARTER else MAX_DERIVED
        self._db.executescript(_SORT_NAMES.format(most=most) + schema.INDEXES)
        about = self._about._replace(pages=len(self._codes) - 1, people=self._people)
        write_index(self._db, self._db, about)
        self._db.commit()
        if not about.version:
            with path.open("rb") as file:
                file.seek(100)  # the header names the version of SQLite
                digest = hashlib.file_digest(file, lambda: hashlib.sha256(about.lang.encode()))
            about = about._replace(version=digest.hexdigest()[:16])
        self._db.execute("PRAGMA synchronous = FULL")
        self._insert("about", [about])
        self._db.commit()

    def _derive(self, entry: Entry, number: int) -> Iterator[tuple[str, str]]:
        """The names that follow from a title. Counts the parts of a person's name on the way."""
        bare = bare_title(entry.title)
        if bare != entry.title:
            yield bare, "bare"
        article, _, rest = bare.partition(" ")
        if rest[:1].isupper() and article.lower() in name_words("articles") and entry.type != "PER":
            yield rest, "bare" if " " in rest else "part"
        parts = name_parts(bare) if entry.type == "PER" else None
        if parts:
            self._people += 1
            self._first_names[fold(parts[0])] += 1
            for surname in parts[1]:
                self._surnames[fold(surname)] += 1
                yield surname, "surname"
        if number <= WELL_KNOWN and not bare.isalnum():
            yield bare, "squeezed"
            if letters := acronym(bare):
                yield letters, "acronym"
            if parts and len(parts[0]) > 2:
                yield parts[0], "first-name"
            if entry.type != "PER":
                yield from ((part, "part") for part in title_parts(bare))

    def _scaled(self, popularity: int, number: int) -> float:
        rank = max(number * self._spread, self._rank(popularity) if self._rank else 0)
        return round(max(0.0, 1 - math.log(rank, LAST_RANK)), 4)

    def _packed(self, pages: Iterable[int], limit: int) -> bytes:
        codes = [self._codes[page] for page in sorted(set(pages))[:limit]]
        return struct.pack(f"<{len(codes)}I", *codes)

    def _insert(self, table: str, rows: Iterable[Sequence[object]]) -> None:
        marks = ",".join("?" for _ in self._db.execute(f"PRAGMA table_info({table})"))
        self._db.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", rows)


def _row(name: str, page: int, source: str, uses: int) -> tuple[str, int, int, str, int]:
    key = squeeze(fold(name)) if source == "squeezed" else fold(name)
    return key, _SOURCE[source], page, "" if name == key else name, uses


def _with_squeezed(names: Iterable[NameRow]) -> Iterator[Sequence[object]]:
    for name, page, source, uses in names:
        yield _row(name, page, source, uses)
        if page <= WELL_KNOWN // 10 and source in ("redirect", "alias") and not name.isalnum():
            yield _row(name, page, "squeezed", 1)


# A name keeps its most used pages and, among equals, the most popular. Titles are all kept.
_SORT_NAMES = f"""
INSERT INTO names
SELECT key, source, page, name, sum(uses) FROM unsorted WHERE key != ''
GROUP BY key, source, page, name;

DELETE FROM names WHERE (key, source, page, name) IN (
    SELECT key, source, page, name FROM (
        SELECT *, row_number() OVER (
            PARTITION BY key, source
            ORDER BY iif(source = {_SOURCE["anchor"]}, -uses, 0), page, name
        ) AS place
        FROM (
            SELECT key, source FROM names WHERE source > 0
            GROUP BY key, source HAVING count(*) > {MAX_DERIVED}
        ) CROSS JOIN names USING (key, source)
    ) WHERE place > CASE
        WHEN source = {_SOURCE["disambiguation"]} THEN {MAX_LISTED}
        WHEN source < {len(STATED)} THEN {MAX_STATED}
        ELSE {{most}}
    END
);
"""
