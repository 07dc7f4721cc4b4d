"""From dump files to a base: facts, then pages on all cores, then one merge."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import polars as pl

from byname.errors import BynameError
from byname.kb.dump.extract import Extractor, save_facts
from byname.kb.dump.facts import SQL_TABLES, Fact, sql_facts, wikidata_facts
from byname.kb.dump.files import Kind, kind_of, thread_count
from byname.kb.dump.merge import merged
from byname.kb.dump.sql import read_header
from byname.kb.dump.xml import page_blocks, read_site
from byname.kb.progress import Advance, Progress
from byname.kb.values import About
from byname.kb.wikitext.site import Site
from byname.kb.writer import writing

SMALL = 16 << 20  # bytes of XML; up to here every article is read word by word


def build_from_dumps(
    dumps: Sequence[Path], path: Path, *, lang: str | None, progress: Progress, date: str = ""
) -> None:
    """Writes the base for one wiki's XML dump, with any SQL or Wikidata dumps beside it.

    Raises BynameError if a dump is damaged or of another wiki, or the disk is full.
    """
    kinds = {dump: _kind(dump) for dump in dumps}
    parts = [dump for dump, kind in kinds.items() if kind == "xml"]
    site = _site(parts, lang)
    threads = thread_count()
    # Beside the result, because the system's temporary folder is often small or in memory.
    with TemporaryDirectory(prefix=".byname-", dir=path.parent) as folder:
        work = Path(folder)
        try:
            advance = progress.stage("Reading", sum(dump.stat().st_size for dump in kinds))
            listings = save_facts(_facts(kinds, site, progress, advance), work)
            size = _extract(parts, Extractor(site, work, listings), threads, advance)
            progress.stage("Counting links")
            with merged(work, small=size <= SMALL) as tables:
                progress.stage("Writing")
                with writing(path, About(site.lang, "dump", date or tables.date())) as writer:
                    tables.write(writer, site.lang)
        except (
            duckdb.IOException,
            duckdb.OutOfMemoryException,
            pl.exceptions.ComputeError,
            OSError,
        ) as error:
            cause = str(error).partition("\n")[0]
            raise BynameError(f"cannot build in {path.parent}: {cause}") from error


def _kind(dump: Path) -> Kind:
    if kind := kind_of(dump):
        return kind
    raise BynameError(f"{dump} is no MediaWiki XML, SQL or Wikidata dump, plain, bz2 or gzip")


def _site(parts: list[Path], lang: str | None) -> Site:
    if not parts:
        raise BynameError("SQL and Wikidata dumps only add to the pages; give the XML dump too")
    site, *others = map(read_site, parts)
    for part, other in zip(parts[1:], others, strict=True):
        if other.lang != site.lang:
            raise BynameError(
                f"{parts[0]} is in {site.lang!r} and {part} in {other.lang!r}; "
                "build one base for each language"
            )
    if not (lang or site.lang):
        raise BynameError(f"{parts[0]} does not say what language it is in; give --lang")
    return replace(site, lang=lang or site.lang)


def _facts(
    kinds: dict[Path, Kind], site: Site, progress: Progress, advance: Advance
) -> Iterator[Fact]:
    for dump, kind in kinds.items():
        if kind == "wikidata":
            yield from wikidata_facts(dump, site.lang, advance)
        elif kind == "sql":
            database, table, _ = read_header(dump)
            expected = site.database or f"{site.lang}wiki"
            if table not in SQL_TABLES:
                progress.note(f"Skipping {dump.name}: a base does not need the table {table}.")
            elif database.endswith("wiki") and database != expected:
                raise BynameError(f"{dump} is from {database}, but the pages are from {expected}")
            else:
                yield from sql_facts(dump, table, advance)


def _extract(parts: list[Path], extractor: Extractor, threads: int, advance: Advance) -> int:
    """Returns the size of the pages. Threads suffice: lxml and Polars release the GIL."""
    extractor(0, parts[0], b"", False)  # so that every table exists
    size, running = 0, deque[Future[None]]()
    blocks = ((part, block) for part in parts for block in page_blocks(part, advance))
    with ThreadPoolExecutor(threads) as pool:
        for number, (part, block) in enumerate(blocks, 1):
            size += len(block)
            running.append(pool.submit(extractor, number, part, block, size <= SMALL))
            if len(running) > threads:
                running.popleft().result()
        for job in running:
            job.result()
    return size
