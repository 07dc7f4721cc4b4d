"""The table `watchlist`: the user's own entities, mentioned or not, with the list's columns."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from byname.model import Entity, Value
from byname.store.sql import Connection, to_json


class OwnEntity(NamedTuple):
    """An entity as the linker gives it, with its type and its other cells in the user's list."""

    entity: Entity
    type: str | None
    columns: Mapping[str, Value]


def save(db: Connection, own: Iterable[OwnEntity]) -> None:
    """Replaces the list. Writes nothing if it is as it was."""
    rows = [
        (key, e.id, e.name, e.title, e.wiki, e.qid, kind, to_json(columns))
        for key, (e, kind, columns) in enumerate(own)
    ]
    if rows != db.execute("SELECT * FROM watchlist ORDER BY key").fetchall():
        db.execute("DELETE FROM watchlist")
        db.executemany("INSERT INTO watchlist VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
