"""The tables of the corpus step: `summaries`, `profiles` and `changed_names`."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import NamedTuple

from byname.model import Entity
from byname.store.sql import Connection, column, to_json


class ProfileRow(NamedTuple):
    """What a thread says about an entity, as JSON, under the name that its namesakes share."""

    entity: str
    name: str
    profile: str


def save_summary(db: Connection, thread: int, summary: bytes | None) -> None:
    """Stores what a thread tells the corpus step, if anything. The step must decide anew."""
    if summary is None:
        db.execute("DELETE FROM summaries WHERE thread = ?", (thread,))
    else:
        db.execute("REPLACE INTO summaries (thread, summary) VALUES (?, ?)", (thread, summary))


def save_decisions(db: Connection, thread: int, decisions: bytes | None) -> None:
    """Stores what the corpus step decided about a thread that has a summary."""
    db.execute("UPDATE summaries SET decisions = ? WHERE thread = ?", (decisions, thread))


def summaries(db: Connection) -> list[tuple[int, bytes, bytes | None]]:
    """Returns each linked thread's key, summary and decisions, in the order of the threads' ids."""
    query = "SELECT thread, summary, decisions FROM threads JOIN summaries ON key = thread"
    return db.execute(f"{query} WHERE stage != 'added' ORDER BY id").fetchall()


def erase(db: Connection, thread: int) -> None:
    """Deletes all that the corpus step holds of a thread, and the names that only it had."""
    db.execute("DELETE FROM summaries WHERE thread = ?", (thread,))
    names = column(db, "SELECT name FROM profiles WHERE thread = ?", thread)
    replace_profiles(db, thread, [])
    query = "DELETE FROM changed_names WHERE name = ?1 AND NOT EXISTS"
    db.executemany(f"{query} (SELECT 1 FROM profiles WHERE name = ?1)", zip(names))


def replace_profiles(db: Connection, thread: int, profiles: Sequence[ProfileRow]) -> None:
    """Gives a thread these profiles, and notes the names whose profiles changed."""
    query = "SELECT entity, name, profile FROM profiles WHERE thread = ?"
    old, new = set(map(ProfileRow._make, db.execute(query, (thread,)))), set(profiles)
    if old == new:
        return
    query = "DELETE FROM profiles WHERE thread = ? AND entity = ?"
    db.executemany(query, [(thread, profile.entity) for profile in old - new])
    query = "INSERT INTO profiles (thread, entity, name, profile) VALUES (?, ?, ?, ?)"
    db.executemany(query, [(thread, *profile) for profile in sorted(new - old)])
    db.executemany("INSERT OR IGNORE INTO changed_names VALUES (?)", [(p.name,) for p in old ^ new])


def mark_all_names_changed(db: Connection) -> None:
    """Has the next corpus step compare the profiles of every name."""
    db.execute("INSERT OR IGNORE INTO changed_names SELECT name FROM profiles")


def take_changed_names(db: Connection) -> list[str]:
    """Returns the names whose profiles changed, and empties that list."""
    return sorted(column(db, "DELETE FROM changed_names RETURNING name"))


def profiles_named(db: Connection, name: str) -> list[tuple[int, str, str]]:
    """Returns the thread, the linker's id and the JSON of each profile under a name."""
    query = "SELECT thread, entity, profile FROM profiles WHERE name = ?"
    return db.execute(query, (name,)).fetchall()


def set_person(db: Connection, thread: int, entity: str, person: Entity, label: str) -> bool:
    """Records who a thread's `entity` is across threads, and returns whether that is a change."""
    where = "WHERE thread = ? AND entity = ?"
    old = db.execute(f"SELECT person, label FROM profiles {where}", (thread, entity)).fetchone()
    other = to_json(asdict(person)) if person.id != entity else None
    if (new := (other, None if label == person.name else label)) != old:
        db.execute(f"UPDATE profiles SET person = ?, label = ? {where}", (*new, thread, entity))
    return bool(old[0] != other)


def persons(db: Connection, thread: int) -> dict[str, Entity]:
    """Returns the entities that take the place of the linker's in a thread, by the linker's id."""
    query = "SELECT entity, person FROM profiles WHERE thread = ? AND person IS NOT NULL"
    return {old: Entity(**json.loads(new)) for old, new in db.execute(query, (thread,))}


def labels(db: Connection) -> dict[str, str]:
    """Returns the labels that tell namesakes apart, by entity id."""
    query = "SELECT coalesce(json_extract(person, '$.id'), entity), min(label) FROM profiles"
    return dict(db.execute(f"{query} WHERE label IS NOT NULL GROUP BY 1"))
