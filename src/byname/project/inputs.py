"""The files that a project reads or has read, which no output may replace."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from byname import files
from byname.store import setups
from byname.store.digests import Digests
from byname.store.sql import Connection

_SAMPLE = 65536  # bytes that, with its size, tell a file after it was renamed


def note(db: Connection, folder: Path, paths: Iterable[Path]) -> None:
    """Remembers files, and those in folders, as read by the project that lies in `folder`."""
    read = Digests(db, "inputs")
    for path in paths:
        for file in path.rglob("*") if path.is_dir() else [path]:
            if file.is_file():
                for mark in _marks(file, folder):
                    read.add(*mark)


def has_read(db: Connection, folder: Path, file: Path) -> bool:
    """Returns whether an existing file is one of the project's inputs or part of its bases."""
    setup, read = setups.latest(db), Digests(db, "inputs")
    bases = (
        folder / place for places in (setup.options["kb"] if setup else ()) for place in places
    )
    return any(files.is_within(file, base) for base in bases) or any(
        read.has(*mark) for mark in _marks(file, folder)
    )


def _marks(file: Path, folder: Path) -> Iterator[tuple[str, str]]:
    yield from (("place", place) for place in files.places_of(file.resolve(), folder.resolve()))
    if size := file.stat().st_size:
        with file.open("rb") as opened:
            yield "content", f"{size} {hashlib.sha256(opened.read(_SAMPLE)).hexdigest()}"
