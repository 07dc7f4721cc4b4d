"""The tables `corrections`, `pins` and `effects`: what people decided, and where it applies."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields
from typing import NamedTuple

from byname.model import Entity
from byname.store.sql import Connection, column, to_json
from byname.store.values import Correction

_COLUMNS = [field.name for field in fields(Correction) if field.name != "mentions"]
_AS_JSON = ("entities", "target", "target_ids")


class Pin(NamedTuple):
    """The words that a correction was made about. `context` is a digest of their sentence."""

    start: int
    surface: str
    context: bytes


def load(db: Connection, number: int | None = None) -> list[Correction]:
    """Returns all corrections, oldest first, or the one with this number."""
    query = (
        f"SELECT {', '.join(_COLUMNS)}, coalesce(CASE kind"
        " WHEN 'rename' THEN (SELECT mentions FROM entities"
        "  WHERE entities.id = json_extract(corrections.entities, '$[#-1]') AND undone_at IS NULL)"
        " ELSE (SELECT sum(mentions) FROM effects WHERE correction = corrections.id) END, 0)"
        " FROM corrections WHERE ?1 IS NULL OR id = ?1 ORDER BY id"
    )
    found = []
    for *values, mentions in db.execute(query, (number,)):
        row = dict(zip(_COLUMNS, values, strict=True))
        row["exact"] = bool(row["exact"])
        row["target"] = row["target"] and Entity(**json.loads(row["target"]))
        row["entities"] = tuple(json.loads(row["entities"]))
        row["target_ids"] = tuple(json.loads(row["target_ids"]))
        found.append(Correction(**row, mentions=mentions))
    return found


def in_force(db: Connection) -> list[Correction]:
    """Returns the corrections that have not been undone, oldest first."""
    return [correction for correction in load(db) if not correction.undone_at]


def save(db: Connection, correction: Correction) -> int:
    """Inserts a new correction or updates a known one, and returns its number."""
    row = asdict(correction) | {"id": correction.id or None}
    row |= {name: to_json(row[name]) for name in _AS_JSON if row[name] is not None}
    names, marks = ", ".join(_COLUMNS), ", ".join(f":{name}" for name in _COLUMNS)
    query = (
        f"INSERT INTO corrections ({names}) VALUES ({marks})"
        f" ON CONFLICT DO UPDATE SET ({names}) = ({marks}) RETURNING id"
    )
    return int(db.execute(query, row).fetchall()[0][0])


def release(db: Connection, number: int) -> None:
    """Deletes a correction's pins and effects."""
    db.execute("DELETE FROM effects WHERE correction = ?", (number,))
    db.execute("DELETE FROM pins WHERE correction = ?", (number,))


def delete(db: Connection, number: int) -> None:
    """Deletes a correction from the log."""
    db.execute("DELETE FROM corrections WHERE id = ?", (number,))


def add_pins(db: Connection, number: int, pins: Iterable[tuple[int, Pin]]) -> None:
    """Stores a correction's pins, each given with the key of its post."""
    rows = [(post, number, *pin) for post, pin in pins]
    db.executemany("INSERT OR IGNORE INTO pins VALUES (?, ?, ?, ?, ?)", rows)


def delete_pin(db: Connection, post: int, number: int, pin: Pin) -> None:
    """Deletes one pin of a correction in a post."""
    query = "DELETE FROM pins WHERE (post, correction, start) = (?, ?, ?)"
    db.execute(query, (post, number, pin.start))


def pins_in(db: Connection, post: int) -> dict[int, list[Pin]]:
    """Returns a post's pins, by the number of their correction."""
    pins = defaultdict(list)
    query = "SELECT correction, start, surface, context FROM pins WHERE post = ?"
    for number, *pin in db.execute(query, (post,)):
        pins[number].append(Pin(*pin))
    return pins


def pinned_posts(db: Connection, number: int) -> set[int]:
    """Returns the keys of the posts in which a correction has pins."""
    return set(column(db, "SELECT post FROM pins WHERE correction = ?", number))


def affected_posts(db: Connection, number: int) -> set[int]:
    """Returns the keys of the posts that a correction applies to now."""
    return set(column(db, "SELECT post FROM effects WHERE correction = ?", number))


def set_effects(db: Connection, post: int, effects: Mapping[int, int]) -> None:
    """Records how many of a post's mentions each correction, given by number, applies to."""
    db.execute("DELETE FROM effects WHERE post = ?", (post,))
    db.executemany("INSERT INTO effects VALUES (?, ?, ?)", [(post, *e) for e in effects.items()])
