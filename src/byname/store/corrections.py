"""Corrections to and from their rows, and the posts that they concern."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, fields

from byname.model import Entity
from byname.store.anchors import Anchor, occurrences
from byname.store.database import Connection, column, one, revision
from byname.store.posts import to_json
from byname.store.values import Correction
from byname.text import fold

_COLUMNS = [field.name for field in fields(Correction) if field.name != "mentions"]
_AS_JSON = ("entities", "target", "target_ids")
_IN_THREAD = "(?2 IS NULL OR posts.thread = (SELECT key FROM threads WHERE id = ?2))"


def load(db: Connection, number: int | None = None) -> list[Correction]:
    """All corrections, oldest first, or the one with this number."""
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
    return [correction for correction in load(db) if not correction.undone_at]


def save(db: Connection, correction: Correction) -> int:
    """Inserts a new correction or updates a known one, and gives its number."""
    row = asdict(correction) | {"id": correction.id or None}
    row |= {name: to_json(row[name]) for name in _AS_JSON if row[name] is not None}
    names, marks = ", ".join(_COLUMNS), ", ".join(f":{name}" for name in _COLUMNS)
    query = (
        f"INSERT INTO corrections ({names}) VALUES ({marks})"
        f" ON CONFLICT DO UPDATE SET ({names}) = ({marks}) RETURNING id"
    )
    return int(db.execute(query, row).fetchall()[0][0])


def anchors_of(db: Connection, post: int) -> dict[int, list[Anchor]]:
    """A post's anchors, by correction."""
    anchors = defaultdict(list)
    query = "SELECT correction, start, surface, context FROM anchors WHERE post = ?"
    for number, *anchor in db.execute(query, (post,)):
        anchors[number].append(Anchor(*anchor))
    return anchors


def posts_concerned(db: Connection, correction: Correction) -> set[int]:
    """The posts that a correction applies to, and those that it might if it were made now."""
    posts = _affected(db, correction)
    if correction.undone_at or correction.kind == "rename":
        return posts
    if correction.post is not None:
        query = "SELECT post FROM anchors WHERE correction = ?"
        return posts.union(column(db, query, correction.id))
    spelling, thread = correction.spelling or "", correction.thread
    if correction.kind == "add":
        return posts.union(posts_saying(db, spelling, thread, exact=correction.exact))
    query = f"SELECT post FROM mentions JOIN posts ON posts.key = post WHERE {_IN_THREAD} AND "
    if correction.entities:
        return posts.union(
            *(column(db, f"{query} entity = ?1", entity, thread) for entity in correction.entities)
        )
    for other in in_force(db):  # it may bring dropped mentions back
        if other.kind == "not-name" and fold(other.spelling or spelling) == fold(spelling):
            posts |= _affected(db, other)
    return posts.union(column(db, f"{query} spelling = ?1", fold(spelling), thread))


def _affected(db: Connection, correction: Correction) -> set[int]:
    return set(column(db, "SELECT post FROM effects WHERE correction = ?", correction.id))


def posts_saying(
    db: Connection, spelling: str, thread: str | None = None, *, exact: bool = False
) -> Iterator[int]:
    rows = db.execute(f"SELECT key, text FROM posts WHERE {_IN_THREAD}", (None, thread))
    return (key for key, text in rows if any(occurrences(spelling, text, exact=exact)))


def apply_renames(db: Connection) -> None:
    """Gives each entity the name that it was last given, or takes an undone one back."""
    names = {c.entities[-1]: c.name for c in in_force(db) if c.kind == "rename"}
    for entity in {*names, *column(db, "SELECT id FROM entities WHERE renamed IS NOT NULL")}:
        if one(db, "SELECT renamed FROM entities WHERE id = ?", entity) != names.get(entity):
            db.execute("UPDATE entities SET renamed = ? WHERE id = ?", (names.get(entity), entity))
            db.execute(
                "UPDATE threads SET revision = ? WHERE key IN"
                " (SELECT thread FROM mentions JOIN posts ON posts.key = post WHERE entity = ?)",
                (revision(db), entity),
            )
