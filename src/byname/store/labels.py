"""The table `labels`: users' own codes for a post, or for a post and an entity."""

from collections.abc import Iterable
from typing import NamedTuple

from byname.model import Value
from byname.store.sql import Connection, column, to_json


class Label(NamedTuple):
    """The `value` of the column `name`, for the post with this key and perhaps an entity id."""

    post: int
    entity: str | None
    name: str
    value: Value


def save(db: Connection, labels: Iterable[Label]) -> None:
    """Stores labels, each in the place of an earlier one for the same post, entity and column."""
    rows = ((post, entity or "", name, to_json(value)) for post, entity, name, value in labels)
    db.executemany("INSERT OR REPLACE INTO labels VALUES (?, ?, ?, ?)", rows)


def erase(db: Connection, post: int) -> None:
    """Deletes a post's labels."""
    db.execute("DELETE FROM labels WHERE post = ?", (post,))


def names(db: Connection, *, of_entities: bool = False) -> list[str]:
    """Returns the sorted names of the label columns: all, or those that label entities."""
    query = "SELECT DISTINCT name FROM labels WHERE entity != '' OR NOT ? ORDER BY name"
    return column(db, query, of_entities)


def delete_column(db: Connection, name: str) -> set[int]:
    """Deletes all labels in a column, and returns the keys of their posts."""
    return set(column(db, "DELETE FROM labels WHERE name = ? RETURNING post", name))
