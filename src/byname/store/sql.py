"""Small helpers that all of the store's queries use."""

import json
import sqlite3
from datetime import UTC, datetime
from typing import Any

Connection = sqlite3.Connection

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def one(db: Connection, query: str, *values: object) -> Any:
    """Returns the first value that a query gives, or None."""
    row = db.execute(query, values).fetchone()
    return row[0] if row else None


def column(db: Connection, query: str, *values: object) -> list[Any]:
    """Returns the first value of each row that a query gives."""
    return [row[0] for row in db.execute(query, values)]


def revision(db: Connection) -> int:
    """Returns a number that each change raises. Within a writing transaction, it is that one's."""
    return int(one(db, "SELECT revision FROM project"))


def now() -> str:
    """Returns the present time in UTC, to the second, as the file stores it."""
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
