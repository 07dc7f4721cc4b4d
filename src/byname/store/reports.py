"""The table `reports`: where a project's reports were written."""

from typing import NamedTuple

from byname.store.sql import Connection


class ReportRow(NamedTuple):
    """The places of a report and of the project that wrote it: both absolute, or both relative
    to the project's folder. `authors` says whether the report names commenters."""

    path: str
    project: str
    authors: bool


def load(db: Connection) -> list[ReportRow]:
    """Returns all remembered reports."""
    rows = db.execute("SELECT path, project, authors FROM reports")
    return [ReportRow(path, project, bool(authors)) for path, project, authors in rows]


def save(db: Connection, report: ReportRow) -> None:
    """Remembers a report. The same one again changes nothing."""
    db.execute(
        "INSERT INTO reports (path, project, authors) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE"
        " SET (project, authors) = (?2, ?3) WHERE (project, authors) != (?2, ?3)",
        report,
    )
