"""Who is who across threads. Only the names whose evidence changed are judged again.

People with a full name are told from their namesakes. Any other entity without a page is the same
in every thread that has its name, in whatever letter case.
"""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, NamedTuple

from byname.model import Entity, Thread
from byname.people.persons import Person, best_spelling
from byname.store import corrections
from byname.store.database import Connection, column
from byname.store.posts import to_json
from byname.text import fold

if TYPE_CHECKING:
    from byname.kb import Bases


class Profile(NamedTuple):
    """What a thread says about an entity, as JSON, under the name that its namesakes share."""

    entity: str
    name: str
    profile: str


def profiles_of(thread: Thread) -> list[Profile]:
    from byname.people.threads import profiles

    found = {p["entity"]: Profile(p["entity"], p["key"], to_json(p)) for p in profiles(thread)}
    for mention in thread.mentions:
        if (entity := mention.entity) == f"local:{mention.name}" and entity not in found:
            found[entity] = Profile(entity, fold(entity), to_json(mention.name))
    return list(found.values())


def replace_profiles(db: Connection, thread: int, profiles: Sequence[Profile]) -> None:
    query = "SELECT entity, name, profile FROM profiles WHERE thread = ?"
    old, new = set(map(Profile._make, db.execute(query, (thread,)))), set(profiles)
    query = "DELETE FROM profiles WHERE thread = ? AND entity = ?"
    db.executemany(query, [(thread, profile.entity) for profile in old - new])
    query = "INSERT INTO profiles (thread, entity, name, profile) VALUES (?, ?, ?, ?)"
    db.executemany(query, [(thread, *profile) for profile in sorted(new - old)])
    db.executemany("INSERT OR IGNORE INTO changed_names VALUES (?)", [(p.name,) for p in old ^ new])


def tell_apart(db: Connection, bases: "Bases") -> set[int]:
    """Judges the changed names, and gives the threads in which someone's id changed."""
    threads = set[int]()
    for name in column(db, "SELECT name FROM changed_names"):
        query = "SELECT thread, entity, person, label, profile FROM profiles WHERE name = ?"
        rows = db.execute(query, (name,)).fetchall()
        persons = _identify([json.loads(row[-1]) for row in rows], bases)
        for (thread, entity, *old, _), (person, label) in zip(rows, persons, strict=True):
            other = to_json(asdict(person)) if person.id != entity else None
            new = [other, None if label == person.name else label]
            if old != new:
                query = "UPDATE profiles SET person = ?, label = ? WHERE thread = ? AND entity = ?"
                db.execute(query, (*new, thread, entity))
            if old[0] != other:
                threads.add(thread)
    db.execute("DELETE FROM changed_names")
    return threads


def _identify(profiles: list[Any], bases: "Bases") -> list[Person]:
    from byname.people.threads import identify

    if profiles and isinstance(profiles[0], dict):
        return identify(profiles, bases)
    entity = Entity.local(best_spelling(profiles))
    return [Person(entity, entity.name)] * len(profiles)


def apply_labels(db: Connection) -> None:
    """Gives each namesake the label that tells them from the others."""
    query = "SELECT coalesce(json_extract(person, '$.id'), entity), min(label) FROM profiles"
    labels = dict(db.execute(f"{query} WHERE label IS NOT NULL GROUP BY 1"))
    for c in corrections.in_force(db):
        if c.kind == "split" and c.target and c.target != Entity.local(c.target.name):
            where = f'"{c.spelling}"' if c.thread is None else f"thread {c.thread}"
            labels[c.target.id] = f"{c.target.name}, {where}"
    labelled = dict(db.execute("SELECT id, label FROM entities WHERE label IS NOT NULL"))
    db.executemany(
        "UPDATE entities SET label = ?1 WHERE id = ?2 AND label IS NOT ?1",
        [(labels.get(entity), entity) for entity in {*labels, *labelled}],
    )
