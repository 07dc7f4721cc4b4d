"""The table `labels`: users' own codes for a post, or for a post and an entity."""

from collections.abc import Iterable
from typing import NamedTuple

from byname.model import Value
from byname.store.sql import Connection, to_json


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
