"""The table `entities`: every id that the project gave. `Ledger` adds and counts them."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from byname.model import Entity
from byname.store.digests import Digests
from byname.store.sql import Connection, column, one, revision, to_json
from byname.store.values import ShownEntity

KNOWN = "id, coalesce(renamed, name), title, wiki, qid, type, coalesce(renamed, label, name)"

_JSON_WITH_IDS = (
    ("corrections", "target"), ("bindings", "entities"), ("bindings", "target"),
    ("bindings", "target_ids"), ("audit_posts", "mentions"), ("profiles", "person"),
)  # fmt: skip


class TypedEntity(NamedTuple):
    """An entity, with the type of its mentions if that is known."""

    entity: Entity
    type: str | None


def catalog(db: Connection, only: str | None = None) -> dict[str, ShownEntity]:
    """Returns the mentioned entities by id; with `only`, that one, mentioned or not."""
    where, values = ("mentions > 0", ()) if only is None else ("id = ?", (only,))
    rows = db.execute(f"SELECT {KNOWN} FROM entities WHERE {where}", values)
    return {row[0]: ShownEntity._make(row) for row in rows}


def get(db: Connection, entity_id: str) -> TypedEntity | None:
    """Returns the entity with exactly this id, current or former, or None."""
    query = "SELECT id, name, title, wiki, qid, type FROM entities WHERE id = ?"
    row = db.execute(query, (entity_id,)).fetchone()
    return TypedEntity(Entity(*row[:5]), row[5]) if row else None


def label_of(db: Connection, entity_id: str) -> str | None:
    """Returns the name that an id is shown under, with what tells it from namesakes, or None."""
    query = "SELECT coalesce(renamed, label, name) FROM entities WHERE id = ?"
    label: str | None = one(db, query, entity_id)
    return label


def all_names(db: Connection) -> dict[str, str]:
    """Returns the name of every id, current or former, before any renaming."""
    return dict(db.execute("SELECT id, name FROM entities"))


def count_mentions(db: Connection, entity_id: str) -> int:
    """Returns how many mentions have this id, quoted ones included."""
    return one(db, "SELECT mentions FROM entities WHERE id = ?", entity_id) or 0


def totals(db: Connection) -> dict[str, int]:
    """Returns the number of mentions of every id, quoted ones included."""
    return dict(db.execute("SELECT id, mentions FROM entities"))


def names(db: Connection) -> Iterator[tuple[str, str, str | None, str | None, str | None]]:
    """Yields the id, name, title, label and new name of each mentioned entity."""
    return db.execute("SELECT id, name, title, label, renamed FROM entities WHERE mentions > 0")


def is_named(db: Connection, name: str) -> bool:
    """Returns whether a mentioned entity has exactly this name."""
    query = "SELECT 1 FROM entities WHERE mentions > 0 AND ?1 IN (name, renamed)"
    return bool(one(db, query, name))


def forwarded(db: Connection, entity_id: str) -> str:
    """Returns the current id for one that the project once gave. Only former ids forward."""
    while successor := one(db, "SELECT forward FROM entities WHERE id = ?", entity_id):
        entity_id = successor
    return entity_id


def former(db: Connection) -> dict[str, str]:
    """Returns each id without mentions, with the id that it leads to: itself, if no other."""
    ids = column(db, "SELECT id FROM entities WHERE mentions = 0")
    return {entity_id: forwarded(db, entity_id) for entity_id in ids}


def set_forward(db: Connection, entity_id: str, successor: str | None) -> None:
    """Makes a former id lead to another, or to none."""
    query = "UPDATE entities SET mentions = 0, forward = ? WHERE id = ?"
    db.execute(query, (successor, entity_id))


def delete(db: Connection, entity_id: str) -> None:
    """Deletes a former id."""
    db.execute("DELETE FROM entities WHERE id = ?", (entity_id,))


def set_labels(db: Connection, labels: Mapping[str, str]) -> None:
    """Gives these entities their labels, and takes away those of all others."""
    labelled = column(db, "SELECT id FROM entities WHERE label IS NOT NULL")
    db.executemany(
        "UPDATE entities SET label = ?1 WHERE id = ?2 AND label IS NOT ?1",
        [(labels.get(entity), entity) for entity in {*labels, *labelled}],
    )


def rewrite_labels(db: Connection, rewritten: Callable[[str, str], str]) -> None:
    """Gives every labelled entity what a function returns for its id and label."""
    labels = db.execute("SELECT id, label FROM entities WHERE label IS NOT NULL")
    set_labels(db, {entity: rewritten(entity, label) for entity, label in labels})


def salted_suffix(db: Connection, entity_id: str) -> str:
    """Returns a suffix for an id that takes this one's place, and that tells nothing of it."""
    return Digests(db, "forgotten").digest("entity", entity_id).hex()[:6]


def replace_id(db: Connection, old: str, new: str, *, name: str | None = None) -> None:
    """Changes an id, and with `name` its name, in all tables, leaving no forward from the old."""
    values = {"old": old, "new": new, "name": name}
    for statement in (
        "UPDATE OR REPLACE entities SET id = :new, name = coalesce(:name, name) WHERE id = :old",
        "UPDATE entities SET forward = :new WHERE forward = :old",
        "UPDATE mentions SET entity = :new, name = coalesce(:name, name) WHERE entity = :old",
        "UPDATE mentions SET found = :new WHERE found = :old",
        "UPDATE OR REPLACE labels SET entity = :new WHERE entity = :old",
        "UPDATE corrections SET entity = :new WHERE entity = :old",
        "UPDATE bindings SET linked_as = :new WHERE linked_as = :old",
    ):
        db.execute(statement, values)
    for table, field in _JSON_WITH_IDS:
        query = f"UPDATE {table} SET {field} = replace({field}, ?1, ?2) WHERE instr({field}, ?1)"
        db.execute(query, (to_json(old), to_json(new)))


def set_new_names(db: Connection, new_names: Mapping[str, str | None]) -> None:
    """Gives these entities the names that users chose, and takes away those of all others."""
    for entity in {*new_names, *column(db, "SELECT id FROM entities WHERE renamed IS NOT NULL")}:
        query = "UPDATE entities SET renamed = ?1 WHERE id = ?2 AND renamed IS NOT ?1"
        if db.execute(query, (new_names.get(entity), entity)).rowcount:
            db.execute(
                "UPDATE threads SET revision = ? WHERE key IN"
                " (SELECT thread FROM mentions JOIN posts ON posts.key = post WHERE entity = ?)",
                (revision(db), entity),
            )
