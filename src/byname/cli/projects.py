"""What the commands that work on a project share: its argument, and how they say what changed."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, TextIO

import typer

from byname.project import Project
from byname.store import Changes

ProjectFile = Annotated[Path, typer.Argument(metavar="PROJECT", help="The project file.")]

LISTED = 5  # of a list that may be long


def say(line: str, *, file: TextIO | None = None) -> None:
    """Prints a line that may hold users' text, without its control characters."""
    from byname.cli.summary import plain

    print(plain(line).plain, file=file)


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
        yield from _some([f"{t}: {old} -> {new}" for t, (old, new) in c.languages.items()])
    if c.forwards:
        yield f"{count(len(c.forwards), 'id')} changed; the old ones still resolve."
        yield from _some([f"{old} -> {new}" for old, new in c.forwards.items()])
    if c.stale:
        stale = count(len(c.stale), "correction")
        yield f"Stale, as the text is edited or gone, and not applied: {stale}."
        yield from _some([f"{correction.id}: {correction}" for correction in c.stale], 50)


def _some(lines: Sequence[str], limit: int = LISTED) -> Iterator[str]:
    yield from (f"  {line}" for line in lines[:limit])
    if len(lines) > limit:
        yield f"  and {len(lines) - limit:,} more"
