"""Small helpers that all of the store's queries use."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import islice
from typing import Any, TypeVar

Connection = sqlite3.Connection
Item = TypeVar("Item")

AT_ONCE = 1000  # rows that one statement reads or writes

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def one(db: Connection, query: str, *values: object) -> Any:
    """Returns the first value that a query gives, or None."""
    row = db.execute(query, values).fetchone()
    return row[0] if row else None


def column(db: Connection, query: str, *values: object) -> list[Any]:
    """Returns the first value of each row that a query gives."""
    return [row[0] for row in db.execute(query, values)]


def chunks(items: Iterable[Item]) -> Iterator[list[Item]]:
    """Yields the items in lists of at most `AT_ONCE`."""
    remaining = iter(items)
    while chunk := list(islice(remaining, AT_ONCE)):
        yield chunk


def revision(db: Connection) -> int:
    """Returns a number that each change raises. Within a writing transaction, it is that one's."""
    return int(one(db, "SELECT revision FROM project"))


def now() -> str:
    """Returns the present time in UTC, to the second, as the file stores it."""
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
