"""The table `setups`: the software, model, method and bases behind a project's results."""

import json
from dataclasses import dataclass
from typing import Any

from byname.store.sql import Connection, now, one


@dataclass(frozen=True)
class Setup:
    """`bases` describes each base that was open; `options` is what opens the same linker again."""

    key: int
    since: str
    byname: str
    recognizer: str
    method: str
    bases: list[dict[str, Any]]
    options: dict[str, Any]


def latest(db: Connection) -> Setup | None:
    """Returns the setup in force; None before the first run."""
    query = "SELECT key, since, byname, recognizer, method, bases, options FROM setups"
    row = db.execute(f"{query} ORDER BY key DESC").fetchone()
    return row and Setup(*row[:5], *map(json.loads, row[5:]))


def is_in_force(db: Connection, key: int) -> bool:
    """Returns whether no other setup has followed this one."""
    return bool(one(db, "SELECT max(key) FROM setups") == key)


def insert(
    db: Connection, byname: str, recognizer: str, method: str, bases: list[dict[str, Any]],
    options: dict[str, Any],
) -> Setup:  # fmt: skip
    """Puts a new setup in force, and returns it."""
    since = now()
    key = db.execute(
        "INSERT INTO setups (since, byname, recognizer, method, bases, options)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (since, byname, recognizer, method, json.dumps(bases), json.dumps(options)),
    ).lastrowid
    return Setup(key or 0, since, byname, recognizer, method, bases, options)


def set_options(db: Connection, key: int, options: dict[str, Any]) -> None:
    """Replaces a setup's options, as when its bases have moved."""
    db.execute("UPDATE setups SET options = ? WHERE key = ?", (json.dumps(options), key))
