"""What the `kb` commands show. Text from a base is never taken for markup."""

import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

import typer
from rich import progress as bars
from rich.console import Console
from rich.filesize import decimal
from rich.table import Table

from byname.cli.summary import plain
from byname.kb import Bases, Candidate, KnowledgeBase
from byname.kb.progress import Advance, Progress
from byname.kb.values import SOURCES


class TerminalProgress(Progress):
    """Notes on standard error, and there a bar for the current stage if it is a terminal."""

    def __init__(self, unit: str) -> None:
        self._unit = unit
        self._bar: bars.Progress | None = None

    def note(self, message: str) -> None:
        """Prints a message on standard error."""
        print(plain(message), file=sys.stderr)

    def stage(self, name: str, total: int | None = None) -> Advance:
        """Starts a bar for a stage with `total` units of work, and returns what advances it."""
        self.close()
        amount = bars.DownloadColumn() if self._unit == "bytes" else bars.MofNCompleteColumn()
        figures = [amount, bars.TimeRemainingColumn()] if total else [bars.TimeElapsedColumn()]
        console = Console(stderr=True)
        self._bar = bar = bars.Progress(
            name, bars.BarColumn(), *figures,
            console=console, transient=True, disable=not console.is_terminal,
        )  # fmt: skip
        task = bar.add_task(name, total=total)
        bar.start()
        return lambda done: bar.advance(task, done)

    def close(self) -> None:
        """Removes the bar of the current stage."""
        if self._bar and not self._bar.disable:
            self._bar.stop()


@contextmanager
def long_job(if_stopped: str, unit: str = "bytes") -> Iterator[TerminalProgress]:
    """Gives the progress display for a job that counts in `unit`.

    An interrupt unwinds the job, so that it tidies up, prints `if_stopped` and raises typer.Exit.
    """
    stopped = False

    def stop(*_: object) -> None:
        nonlocal stopped
        stopped = True
        raise KeyboardInterrupt

    earlier = {kind: signal.signal(kind, stop) for kind in (signal.SIGINT, signal.SIGTERM)}
    try:
        with closing(TerminalProgress(unit)) as progress:
            yield progress
    except BaseException:
        if not stopped:  # DuckDB and Polars turn an interrupt into errors of their own
            raise
        print(f"byname: interrupted; {if_stopped}", file=sys.stderr)
        raise typer.Exit(130) from None
    finally:
        for kind, handler in earlier.items():
            signal.signal(kind, handler)


def candidate_records(bases: Bases, name: str, lang: str) -> list[dict[str, Any]]:
    """Returns a record for each candidate: pages with this name first, then by popularity."""
    records: dict[str, dict[str, Any]] = {}

    def order(candidate: Candidate) -> tuple[bool, float]:
        return not candidate.sources & {
            "title",
            "redirect",
            "alias",
        }, -candidate.page.scaled_popularity

    for page, matches in sorted(bases.candidates(name, lang, sys.maxsize), key=order):
        entity = bases.entity(page, lang)
        record = records.setdefault(entity.id, {
            "entity": entity.id, "name": entity.name, "title": entity.title, "wiki": entity.wiki,
            "qid": entity.qid, "type": page.type, "popularity": page.popularity,
            "description": page.description, "sources": [], "anchors": 0,
        })  # fmt: skip
        sources = {*record["sources"], *(match.source for match in matches)}
        record["sources"] = sorted(sources, key=SOURCES.index)
        record["anchors"] += sum(match.uses for match in matches if match.source == "anchor")
    return list(records.values())


def print_candidates(records: list[dict[str, Any]]) -> None:
    """Prints the records of `candidate_records` as a table."""

    def found_as(record: dict[str, Any]) -> str:
        return ", ".join(record["sources"]).replace("anchor", f"anchor ({record['anchors']:,})")

    print_table(
        ["name", "entity", "type", "popularity", "found as", "description"],
        [
            (
                r["name"],
                r["entity"],
                r["type"] or "",
                f"{r['popularity']:,}",
                found_as(r),
                r["description"],
            )
            for r in records
        ],
    )


def base_row(base: KnowledgeBase, where: str) -> list[str]:
    """Returns a base's cells in `byname kb list`; `where` is the last."""
    about, size = base.about, decimal(base.path.stat().st_size)
    return [about.lang, about.origin, about.date, f"{about.pages:,}", size, where]


def print_table(header: list[str], rows: Sequence[Sequence[str]]) -> None:
    """Prints a table on a terminal, and otherwise lines parted by tabs."""
    if not sys.stdout.isatty():
        for row in (header, *rows):
            print("\t".join(plain(cell).plain for cell in row))
        return
    table = Table(box=None, pad_edge=False)
    for name in header:
        table.add_column(name, overflow="fold")
    for row in rows:
        table.add_row(*map(plain, row))
    Console().print(table)
