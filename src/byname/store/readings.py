"""The tables `readings` and `pools`: how the project read each kind of file."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from byname.store.sql import Connection, column, to_json


class StoredReading(NamedTuple):
    """The name of a file's layout, which of its columns hold which fields, and the options."""

    layout: str | None
    columns: dict[str, Any]
    options: dict[str, Any]


def load(db: Connection) -> dict[str, StoredReading]:
    """Returns the remembered readings, by kind of file."""
    rows = db.execute("SELECT kind, layout, columns, options FROM readings")
    return {kind: StoredReading(layout, *map(json.loads, rest)) for kind, layout, *rest in rows}


def save(db: Connection, kind: str, reading: StoredReading) -> None:
    """Remembers how a kind of file was read. The same reading again changes nothing."""
    db.execute(
        "INSERT INTO readings VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE"
        " SET (layout, columns, options) = (?2, ?3, ?4)"
        " WHERE (layout, columns, options) IS NOT (?2, ?3, ?4)",
        (kind, reading.layout, to_json(reading.columns), to_json(reading.options)),
    )


def pools(db: Connection) -> list[int]:
    """Returns the keys of the threads that hold the rows of files that name no article."""
    return column(db, "SELECT thread FROM pools ORDER BY thread")


def note_pools(db: Connection, thread_ids: Iterable[str]) -> None:
    """Remembers that these threads hold such rows."""
    query = "INSERT OR IGNORE INTO pools SELECT key FROM threads WHERE id = ?"
    db.executemany(query, zip(thread_ids))
