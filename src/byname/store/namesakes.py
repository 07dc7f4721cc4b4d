"""Who is who across threads. Only the names whose evidence changed are judged again."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, NamedTuple

from byname.model import Thread
from byname.store.database import Connection, column
from byname.store.posts import to_json

if TYPE_CHECKING:
    from byname.kb import Bases


class Profile(NamedTuple):
    """What one thread says about one person, as JSON, under the name that namesakes share."""

    entity: str
    name: str
    profile: str


def profiles_of(thread: Thread) -> list[Profile]:
    from byname.people.threads import profiles

    return [Profile(found["entity"], found["key"], to_json(found)) for found in profiles(thread)]


def replace_profiles(db: Connection, thread: int, profiles: Sequence[Profile]) -> None:
    query = "SELECT entity, name, profile FROM profiles WHERE thread = ?"
    old, new = set(map(Profile._make, db.execute(query, (thread,)))), set(profiles)
    query = "DELETE FROM profiles WHERE thread = ? AND entity = ?"
    db.executemany(query, [(thread, profile.entity) for profile in old - new])
    query = "INSERT INTO profiles (thread, entity, name, profile) VALUES (?, ?, ?, ?)"
    db.executemany(query, [(thread, *profile) for profile in sorted(new - old)])
    db.executemany("INSERT OR IGNORE INTO changed_names VALUES (?)", [(p.name,) for p in old ^ new])


def tell_apart(db: Connection, bases: "Bases") -> set[int]:
    """Judges the changed names, and gives the threads in which someone became another person."""
    threads = set[int]()
    for name in column(db, "SELECT name FROM changed_names"):
        from byname.people.threads import identify

        query = "SELECT thread, entity, person, label, profile FROM profiles WHERE name = ?"
        rows = db.execute(query, (name,)).fetchall()
        persons = identify([json.loads(row[-1]) for row in rows], bases) if rows else []
        for (thread, entity, *old, _), person in zip(rows, persons, strict=True):
            other = to_json(asdict(person.entity)) if person.entity.id != entity else None
            if old != [other, person.label]:
                query = "UPDATE profiles SET person = ?, label = ? WHERE thread = ? AND entity = ?"
                db.execute(query, (other, person.label, thread, entity))
                threads.add(thread)
    db.execute("DELETE FROM changed_names")
    return threads


def apply_labels(db: Connection) -> None:
    """Gives each person the label that tells them from their namesakes."""
    query = "SELECT coalesce(json_extract(person, '$.id'), entity), min(label) FROM profiles"
    labels = dict(db.execute(f"{query} GROUP BY 1"))
    rows = db.execute("SELECT id, name, label, wiki IS NULL FROM entities").fetchall()
    for entity, name, old, local in rows:
        label = labels.get(entity) if local else None
        if (label := None if label == name else label) != old:
            db.execute("UPDATE entities SET label = ? WHERE id = ?", (label, entity))
