"""The table `reports`: where a project's reports were written."""

from byname.store.sql import Connection


def load(db: Connection) -> dict[str, bool]:
    """Returns each report's path, and whether it shows commenters' names."""
    return {path: bool(authors) for path, authors in db.execute("SELECT * FROM reports")}


def save(db: Connection, path: str, *, authors: bool) -> None:
    """Remembers a report. The same one again changes nothing."""
    query = "INSERT INTO reports VALUES (?1, ?2) ON CONFLICT DO UPDATE SET authors = ?2"
    db.execute(f"{query} WHERE authors != ?2", (path, authors))
