"""What the commands that work on a project share: its argument, and how they say what changed."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO, TextIO

import typer

from byname.errors import BynameError
from byname.export import FORMATS, format_for
from byname.files import replacing
from byname.project import Project
from byname.store import Changes
from byname.text.folding import printable

ProjectFile = Annotated[Path, typer.Argument(metavar="PROJECT", help="The project file.")]
TableFormat = Annotated[
    str | None,
    typer.Option("--format", help=f"One of: {', '.join(FORMATS)}. By default as FILE's name says."),
]

LISTED = 5  # of a list that may be long


def say(line: str, *, file: TextIO | None = None) -> None:
    """Prints a line that may hold users' text, without its control characters."""
    print(printable(line), file=file)


def count(number: int, noun: str) -> str:
    """Returns a number with its noun, in the plural unless it is 1."""
    plural = f"{noun[:-1]}ies" if noun.endswith("y") else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"


def warn_if_unfinished(project: Project) -> None:
    """Says on standard error if a run has left threads unlinked."""
    if waiting := project.size().waiting:
        print(
            f"Incomplete: a run has yet to finish {count(waiting, 'thread')}. If none is under "
            f"way, carry on with: byname run --project {project.path}",
            file=sys.stderr,
        )


@contextmanager
def table_output(
    project: Project, what: str, output: Path | None, format: str | None
) -> Iterator[tuple[BinaryIO, str]]:
    """Gives the file to write a table to, or standard output, and the format to write.

    Raises BynameError if that would be Parquet on a terminal.
    """
    if output is not None and output != Path("-"):
        format = format_for(what, output, format)
        with replacing(output, project=project) as partial, partial.open("wb") as file:
            yield file, format
        return
    format = format_for(what, None, format)
    if format == "parquet" and sys.stdout.isatty():
        raise BynameError("Parquet is not for a terminal; give -o FILE")
    yield sys.stdout.buffer, format
    sys.stdout.buffer.flush()


def told(changes: Changes) -> Iterator[str]:
    """Yields what linking changed, a line for each kind of thing."""
    c = changes
    yield from (f"{note[0].upper()}{note[1:]}." for note in c.setup)
    if c.linked_threads:
        yield (
            f"Linked {count(c.linked_threads, 'thread')}, "
            f"after finding the names in {count(c.recognized_posts, 'post')}."
        )
    if c.new_mentions or c.relinked_mentions or c.removed_mentions:
        yield (
            f"Mentions: {c.new_mentions:,} new, {c.relinked_mentions:,} linked differently, "
            f"{c.removed_mentions:,} gone."
        )
    if c.languages:
        yield f"Now read in another language: {count(len(c.languages), 'thread')}."
        yield from some([f"{t}: {old} -> {new}" for t, (old, new) in c.languages.items()])
    if c.forwards:
        yield f"{count(len(c.forwards), 'id')} changed; the old ones still resolve."
        yield from some([f"{old} -> {new}" for old, new in c.forwards.items()])
    if c.stale:
        stale = count(len(c.stale), "correction")
        yield f"Stale, as the text is edited or gone, and not applied: {stale}."
        yield from some([f"{correction.id}: {correction}" for correction in c.stale], 50)


def some(lines: Sequence[str], limit: int = LISTED) -> Iterator[str]:
    """Yields the first lines of a list, indented, and how many more there are."""
    yield from (f"  {line}" for line in lines[:limit])
    if len(lines) > limit:
        yield f"  and {len(lines) - limit:,} more"
