"""Writing a file whole or not at all, and never over one that must stay."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from typing import Literal, Protocol

from byname.errors import BynameError

FileKind = Literal["project", "knowledge base", "report"]

PROJECT_ID, BASE_ID = b"BYNM", b"bykb"  # SQLite's application ids
REPORT_MARK = b'<meta name="generator" content="byname"'  # within a report's first bytes

_PARTIAL = re.compile(r"\.(\d{1,9})\.partial\.(.+)", re.DOTALL)
_SQLITE_LOG = re.compile(r"-(wal|shm|journal)$")


class InputRecord(Protocol):
    """Something that knows which files it has read: a project."""

    def has_read(self, path: Path) -> bool:
        """Returns whether this file was an input."""


def kind_of(path: Path) -> FileKind | None:
    """Returns which of byname's files this is, by its first bytes; None for any other."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(4096)
            if start.startswith(b"SQLite format 3\0"):
                kinds: dict[bytes, FileKind] = {PROJECT_ID: "project", BASE_ID: "knowledge base"}
                return kinds.get(start[68:72])
            return "report" if REPORT_MARK in start else None
    return None


def refuse_overwriting(
    output: Path | None, inputs: Iterable[Path] = (), *, project: InputRecord | None = None,
    replaces: FileKind | None = None,
) -> None:  # fmt: skip
    """Decides for every command whether it may write to `output`.

    Args:
        output: The file to write; None for standard output.
        inputs: The files and folders that the command reads.
        project: The project that the command works on, if any.
        replaces: The kind of file that the command makes, and so may replace.

    Raises:
        BynameError: If that would replace a project, a knowledge base, an input, or a file that
            the project reads or has read.
    """
    if output is None or output == Path("-"):
        return
    database = Path(_SQLITE_LOG.sub("", str(output)))
    if (kind := kind_of(database)) in ("project", "knowledge base") and kind != replaces:
        part = "" if database == output else "part of "
        raise BynameError(f"{output} is {part}a byname {kind}; write to another file")
    if not output.is_file() or kind == "report":
        return
    if any(is_within(output, path) for path in inputs):
        raise BynameError(f"{output} is also an input; write to another file")
    if project and project.has_read(output):
        raise BynameError(f"{output} is one of the project's inputs; write to another file")


def is_within(file: Path, place: Path) -> bool:
    """Returns whether an existing file is `place`, by any name, or lies in that folder."""
    if place == Path("-"):
        with suppress(OSError):
            return os.path.samestat(file.stat(), os.fstat(0))
    if place.is_dir():
        return file.resolve().is_relative_to(place.resolve())
    return place.exists() and place.samefile(file)


@contextmanager
def replacing(
    path: Path, *, project: InputRecord | None = None, replaces: FileKind | None = None
) -> Iterator[Path]:
    """Gives a path to write to, which takes the place of `path` only if the block succeeds.

    Raises BynameError if `path` is a folder, lies in none, or is kept by `refuse_overwriting`.
    """
    if path.is_dir():
        raise BynameError(f"{path} is a folder; give a file name to write to")
    if path.exists() and not path.is_file():  # a pipe or a device, such as /dev/stdout
        yield path
        return
    refuse_overwriting(path, project=project, replaces=replaces)
    path = path.resolve()
    if not path.parent.is_dir():
        raise BynameError(f"cannot write {path.name}: there is no folder {path.parent}")
    clear_partial_files(path.parent)
    partial = path.with_name(f".{os.getpid()}.partial.{path.name}")
    try:
        yield partial
        if path.exists():
            partial.chmod(path.stat().st_mode)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def clear_partial_files(folder: Path, *, also_of: str | None = None) -> None:
    """Deletes the unfinished files that killed processes left in a folder.

    Those that would have become the file named `also_of` go even if their process still runs.
    """
    for partial in folder.glob(".*.partial.*"):
        if match := _PARTIAL.fullmatch(partial.name):
            from psutil import pid_exists

            if match[2] == also_of or not pid_exists(int(match[1])):
                with suppress(OSError):  # it is another user's
                    partial.unlink()


def places_of(path: Path, folder: Path) -> list[str]:
    """Returns where to look for a file later: where it is, and the way to it from `folder`."""
    with suppress(ValueError):  # on another drive
        return [str(path), os.path.relpath(path, folder)]
    return [str(path)]


def sqlite_uri(path: PurePath) -> str:
    """Returns the URI for an absolute path. SQLite wants a UNC path's server in the path part."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)
