"""The second pass: joins and sums what the first extracted, and feeds the writer."""

import glob
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from byname.ids import PIVOT
from byname.kb.values import Entry
from byname.kb.writer import MAX_LINKS, Writer
from byname.text import fold

MEMORY, THREADS = "1500MB", 2  # enough for seven million articles; more threads need more memory
_VIEWS = ("articles", "listings", "entries", "redirects", "links", "sample", "facts")
_SLICE = 2_000_000


@contextmanager
def merged(work: Path, *, small: bool) -> Iterator["Merged"]:
    """Runs `merge.sql` on the work folder. In a `small` dump all articles were sampled."""
    settings: dict[str, Any] = {
        "memory_limit": MEMORY, "threads": THREADS, "temp_directory": str(work / "spill"),
        "preserve_insertion_order": False, "autoinstall_known_extensions": False,
    }  # fmt: skip
    with duckdb.connect(config=settings) as db:
        db.execute("SET enable_progress_bar = false")
        db.execute("SET VARIABLE small = ?", [small])
        for name in _VIEWS:
            db.read_parquet(f"{glob.escape(str(work))}/{name}-*.parquet").create_view(name)
        db.execute(Path(__file__).with_suffix(".sql").read_text(encoding="utf-8"))
        yield Merged(db, work)


class Merged:
    """Every query is ordered, so that equal dumps give equal bases."""

    def __init__(self, db: duckdb.DuckDBPyConnection, work: Path) -> None:
        self._db, self._work = db, work

    def date(self) -> str:
        """Returns the day of the last edit."""
        return str(next(self._rows("SELECT coalesce(max(time), '') FROM articles"))[0][:10])

    def write(self, writer: Writer, lang: str) -> None:
        """Gives `writer` the merged pages, names, links and words of edition `lang`."""
        pages = groupby(self._rows("FROM pages"), key=itemgetter(0))
        writer.add_pages(Entry._make(next(rows)[1:]) for _, rows in pages)
        writer.add_names(self._rows("FROM names"))  # the writer sorts these
        writer.add_links(self._neighbours("source", "target"))
        writer.add_backlinks(self._neighbours("target", "source"))
        writer.add_words(self._rows(
            "SELECT number, words FROM articles JOIN numbered USING (id) ORDER BY number"
        ))  # fmt: skip
        writer.add_translations(self._rows(
            "SELECT number, kind[6:], value FROM known "
            "WHERE kind LIKE 'lang:%' AND kind[6:] NOT IN (?, ?) ORDER BY ALL", PIVOT, lang,
        ))  # fmt: skip
        writer.add_link_shares(self._link_shares())
        self._db.close()  # the writer is about to need the memory for its own sorting

    def _neighbours(self, page: str, other: str) -> Iterator[tuple[int, Iterator[int]]]:
        """Sorted on disk and read in slices, since DuckDB cannot spill a list of each page's."""
        path = self._work / "sorted.parquet"
        ordered = self._db.sql(f"SELECT {page} AS page, {other} AS other FROM graph ORDER BY ALL")
        ordered.write_parquet(str(path))
        pairs = pl.scan_parquet(path, glob=False)
        slices = (
            pairs.slice(start, _SLICE).group_by("page", maintain_order=True).head(MAX_LINKS)
            .group_by("page", maintain_order=True).agg("other").collect()
            for start in range(0, pairs.select(pl.len()).collect().item(), _SLICE)
        )  # fmt: skip
        runs = chain.from_iterable(frame.iter_rows() for frame in slices)
        for number, parts in groupby(runs, key=itemgetter(0)):
            yield number, chain.from_iterable(others for _, others in parts)

    def _link_shares(self) -> list[tuple[str, float]]:
        linked, used = Counter[str](), Counter[str]()
        for phrase, linking, using in self._rows("FROM link_counts"):
            key = fold(phrase)
            linked[key] += linking
            used[key] += using
        return [(key, round(min(1, linked[key] / used[key]), 4)) for key in sorted(used)]

    def _rows(self, query: str, *values: object) -> Iterator[Any]:
        result = self._db.execute(query, values)
        while rows := result.fetchmany(20_000):
            yield from rows
