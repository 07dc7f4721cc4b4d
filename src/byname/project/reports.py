"""Where a project's reports lie. They hold its text, so forgetting must reach them too."""

import os
from contextlib import suppress
from pathlib import Path

from byname.store import reports
from byname.store.sql import Connection

MARK = b'<meta name="generator" content="byname"'  # within a report's first bytes


def beside(project: Path) -> Path:
    """Where a project's report goes by default."""
    return project.with_name(f"{project.name.removesuffix('.byname')}.html")


def is_report(path: Path) -> bool:
    """Whether byname wrote this file; no other is ever replaced or deleted unasked."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return MARK in file.read(4096)
    return False


def written(db: Connection, project: Path) -> dict[Path, bool]:
    found = {}
    for place, authors in ({"": False} | reports.load(db)).items():
        path = (project.resolve().parent / place).resolve() if place else beside(project)
        if is_report(path):
            found[path] = bool(authors)
    return found


def note(db: Connection, project: Path, report: Path, *, authors: bool) -> None:
    """Notes the place relative to the project, so that both can move together."""
    place = str(report := report.resolve())
    with suppress(ValueError):  # on another drive
        place = os.path.relpath(report, project.resolve().parent)
    reports.save(db, "" if report == beside(project).resolve() else place, authors=authors)
