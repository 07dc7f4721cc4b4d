"""The tables `corrections`, `bindings`, `pins` and `effects`: decisions, and where they apply."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields
from typing import Any, NamedTuple

from byname.model import Entity
from byname.store.sql import Connection, column, one, to_json
from byname.store.values import Binding, Correction

_LOGGED = [f.name for f in fields(Correction) if f.name not in ("mentions", "now", "warning")]
_NAMES, _MARKS = ", ".join(_LOGGED), ", ".join(f":{name}" for name in _LOGGED)


class Pin(NamedTuple):
    """Words that a correction was made about, or with `spared`, that it must leave alone.

    `context` is a digest of their sentence.
    """

    start: int
    surface: str
    context: bytes
    spared: bool = False


def load(db: Connection, number: int | None = None) -> list[Correction]:
    """Returns all corrections, oldest first, or the one with this number."""
    query = (
        f"SELECT c.{', c.'.join(_LOGGED)}, coalesce(CASE kind"
        " WHEN 'rename' THEN (SELECT mentions FROM entities e"
        "  WHERE e.id = json_extract(b.entities, '$[#-1]') AND undone_at IS NULL)"
        " ELSE (SELECT sum(mentions) FROM effects WHERE correction = c.id) END, 0),"
        " b.entities, b.target, target_ids, linked_as, spellings"
        " FROM corrections c JOIN bindings b ON b.correction = c.id"
        " WHERE ?1 IS NULL OR id = ?1 ORDER BY id"
    )
    found = []
    for *values, mentions, ids, target, target_ids, linked_as, spellings in db.execute(
        query, (number,)
    ):
        row = dict(zip(_LOGGED, values, strict=True))
        row |= {"exact": bool(row["exact"]), "target": _entity(row["target"])}
        now = Binding(
            _tuple(ids), _entity(target), _tuple(target_ids), linked_as, _tuple(spellings)
        )
        found.append(Correction(**row, mentions=mentions, now=now))
    return found


def _tuple(encoded: str) -> tuple[str, ...]:
    return tuple(json.loads(encoded))


def _entity(encoded: str | None) -> Entity | None:
    return Entity(**json.loads(encoded)) if encoded else None


def _encoded(entity: Entity | None) -> str | None:
    return to_json(asdict(entity)) if entity else None


def _row(correction: Correction) -> dict[str, Any]:
    row = {name: getattr(correction, name) for name in _LOGGED}
    return row | {"id": correction.id or None, "target": _encoded(correction.target)}


def in_force(db: Connection) -> list[Correction]:
    """Returns the corrections that have not been undone, oldest first."""
    return [correction for correction in load(db) if not correction.undone_at]


def insert(db: Connection, correction: Correction) -> int:
    """Adds a correction to the log, and returns its number."""
    query = f"INSERT INTO corrections ({_NAMES}) VALUES ({_MARKS})"
    number = db.execute(query, _row(correction)).lastrowid or 0
    rebind(db, number, correction.now)
    return number


def rebind(db: Connection, number: int, now: Binding) -> None:
    """Stores the ids that a correction works with now."""
    ids, target_ids, spellings = map(to_json, (now.entities, now.target_ids, now.spellings))
    db.execute(
        "INSERT OR REPLACE INTO bindings VALUES (?, ?, ?, ?, ?, ?)",
        (number, ids, _encoded(now.target), target_ids, now.linked_as, spellings),
    )


def undo(db: Connection, correction: Correction) -> None:
    """Records who undid a correction and when, and deletes its pins and effects."""
    query = "UPDATE corrections SET undone_by = ?, undone_at = ? WHERE id = ?"
    db.execute(query, (correction.undone_by, correction.undone_at, correction.id))
    db.execute("DELETE FROM effects WHERE correction = ?", (correction.id,))
    db.execute("DELETE FROM pins WHERE correction = ?", (correction.id,))


def rewrite(db: Connection, correction: Correction) -> None:
    """Replaces a correction in the log, which only forgetting may do."""
    db.execute(f"UPDATE corrections SET ({_NAMES}) = ({_MARKS}) WHERE id = :id", _row(correction))
    rebind(db, correction.id, correction.now)


def delete(db: Connection, number: int) -> None:
    """Deletes a correction from the log, which only forgetting may do."""
    db.execute("DELETE FROM corrections WHERE id = ?", (number,))


def add_pins(db: Connection, number: int, pins: Iterable[tuple[int, Pin]]) -> None:
    """Stores a correction's pins, each given with the key of its post."""
    rows = [(post, number, *pin) for post, pin in pins]
    db.executemany("INSERT OR IGNORE INTO pins VALUES (?, ?, ?, ?, ?, ?)", rows)


def delete_pin(db: Connection, post: int, number: int, pin: Pin) -> None:
    """Deletes one pin of a correction in a post."""
    query = "DELETE FROM pins WHERE (post, correction, start) = (?, ?, ?)"
    db.execute(query, (post, number, pin.start))


def pins_in(db: Connection, post: int) -> dict[int, list[Pin]]:
    """Returns a post's pins, by the number of their correction."""
    pins = defaultdict(list)
    query = "SELECT correction, start, surface, context, spared FROM pins WHERE post = ?"
    for number, *pin in db.execute(query, (post,)):
        pins[number].append(Pin(*pin))
    return pins


def pinned_posts(db: Connection, number: int, *, spared_too: bool = False) -> set[int]:
    """Returns the keys of the posts with words that a correction was made about."""
    query = "SELECT post FROM pins WHERE correction = ? AND (? OR NOT spared)"
    return set(column(db, query, number, spared_too))


def affected_posts(db: Connection, number: int) -> set[int]:
    """Returns the keys of the posts that a correction applies to now."""
    return set(column(db, "SELECT post FROM effects WHERE correction = ?", number))


def first_effect(db: Connection, post: int) -> int | None:
    """Returns the number of the earliest correction that applies to a post, or None."""
    number: int | None = one(db, "SELECT min(correction) FROM effects WHERE post = ?", post)
    return number


def set_effects(db: Connection, post: int, effects: Mapping[int, int]) -> None:
    """Records how many of a post's mentions each correction, given by number, applies to."""
    db.execute("DELETE FROM effects WHERE post = ?", (post,))
    db.executemany("INSERT INTO effects VALUES (?, ?, ?)", [(post, *e) for e in effects.items()])
