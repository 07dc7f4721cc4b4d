"""Where a project's reports lie. They hold its text, so forgetting must reach them too.

A report ends in a signature of its content. A project keeps the signatures of those that it wrote,
so it knows them after it has moved, and tells them from another project's at the same path.
"""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import escape
from pathlib import Path

from byname import files
from byname.errors import BynameError
from byname.store import reports
from byname.store.database import Database
from byname.store.digests import Digests
from byname.store.sql import Connection

_SIGNATURE = re.compile(rb"<!-- byname signature ([0-9a-f]+) -->")
_EDGE = 4096  # bytes at either end of a report that say whose it is
_PLACEHOLDER = b"""<!doctype html>
%b data-project="%b">
<title>byname</title>
<p>This report held text that was erased. The next <code>byname run</code> writes it again.</p>
"""


def beside(project: Path) -> Path:
    """Returns where a project's report goes by default."""
    return project.with_name(f"{project.name.removesuffix('.byname')}.html")


def signed(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Yields the pieces of a report, and then the line with their signature."""
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(piece)
        yield piece
    yield b"<!-- byname signature %b -->\n" % digest.hexdigest()[:24].encode()


def claim(db: Connection, file: Path) -> None:
    """Remembers a written report's signature as one of the project's own."""
    if signature := _signature_of(file):
        Digests(db, "signatures").add(signature)


def note(db: Connection, project: Path, report: Path, *, authors: bool) -> None:
    """Remembers a report, so that it is found whether or not it moves along with the project."""
    folder = (project := project.resolve()).parent
    places = files.places_of(report.resolve(), folder), files.places_of(project, folder)
    for path, owner in zip(*places, strict=False):
        reports.save(db, reports.ReportRow(path, owner, authors))


def written(db: Connection, project: Path) -> dict[Path, bool]:
    """Returns the project's reports that are still there, and whether each names commenters."""
    own = Digests(db, "signatures")
    places = _places(db, project)
    return {path: authors for path, authors in places.items() if _is_own(path, project, own)}


def withdraw(db: Connection, project: Path) -> None:
    """Puts placeholders in the place of the project's reports, and deletes unfinished ones."""
    for path in _places(db, project):
        files.clear_partial_files(path.parent, also_of=path.name)
    for path in written(db, project):
        with files.replacing(path) as partial:
            partial.write_bytes(_placeholder(db))
            claim(db, partial)


def withdrawn(db: Connection, project: Path) -> dict[Path, bool]:
    """Returns those of the project's reports that are placeholders, like `written`."""
    placeholder = _placeholder(db)
    return {
        path: authors
        for path, authors in written(db, project).items()
        if path.stat().st_size == len(placeholder) and path.read_bytes() == placeholder
    }


def _placeholder(db: Connection) -> bytes:
    return b"".join(signed([_PLACEHOLDER % (files.REPORT_MARK, _identity(db).encode())]))


def _identity(db: Connection) -> str:
    """A value that only a project and its copies have."""
    return Digests(db, "signatures").digest("project").hex()


def _places(db: Connection, project: Path) -> dict[Path, bool]:
    """Where reports were written, except by the project that this one is a copy of."""
    folder, default = project.resolve().parent, beside(project).resolve()
    places, taken = {default: False}, set[Path]()
    for report in reports.load(db):
        path = (folder / report.path).resolve() if report.path else default
        places[path] = report.authors
        if report.project and _is_original(folder / report.project, project, db):
            taken.add(path)
    return {path: authors for path, authors in places.items() if path not in taken - {default}}


def _is_original(other: Path, project: Path, db: Connection) -> bool:
    if other.is_file() and not other.samefile(project):
        with suppress(BynameError), Database(other).reading() as other_db:
            return _identity(other_db) == _identity(db)
    return False


def _is_own(report: Path, project: Path, own: Digests) -> bool:
    if files.kind_of(report) != "report":
        return False
    if signature := _signature_of(report):
        return own.has(signature)
    title = f"<title>{escape(beside(project).stem)} ·"  # all that byname 0.1.0 left to go by
    with report.open("rb") as file:
        is_titled = title.encode(errors="replace") in file.read(_EDGE)
    return is_titled or report == beside(project).resolve()


def _signature_of(report: Path) -> str | None:
    with report.open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - _EDGE))
        match = _SIGNATURE.search(file.read())
    return match[1].decode() if match else None
