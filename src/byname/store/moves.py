"""Finding comments that were stored under another thread or id, and moving them."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import NamedTuple

from byname.model import Post
from byname.store.sql import Connection, column, one, to_json

_AMONG = "IN (SELECT value FROM json_each(?))"


class Placed(NamedTuple):
    """A stored comment, without its quotes and columns, and where it is."""

    key: int
    thread: int
    thread_id: str
    post: Post


def has_comments(db: Connection) -> bool:
    """Returns whether the project holds any comment."""
    return bool(one(db, "SELECT 1 FROM posts WHERE position > 0"))


def post_ids(db: Connection, thread_id: str) -> set[str]:
    """Returns the ids of a thread's posts; none if there is no such thread."""
    query = "SELECT p.id FROM threads t JOIN posts p ON thread = t.key WHERE t.id = ?"
    return set(column(db, query, thread_id))


def comments_with(db: Connection, texts: Collection[str], ids: Collection[str]) -> Iterator[Placed]:
    """Yields the comments that have one of these texts or ids, in their order of arrival."""
    rows = db.execute(
        'SELECT p.key, thread, t.id, p.id, text, author, time, source, "row"'
        " FROM posts p CROSS JOIN threads t ON t.key = thread"
        f" WHERE position > 0 AND (text {_AMONG} OR p.id {_AMONG}) ORDER BY p.key",
        (to_json(list(texts)), to_json(list(ids))),
    )
    for key, thread, thread_id, post_id, text, author, time, source, row in rows:
        when = datetime.fromisoformat(time) if time else None
        post = Post(post_id, text, None, author, when, source=source, row=row)
        yield Placed(key, thread, thread_id, post)


def count_comments(db: Connection, thread: int) -> int:
    """Returns how many comments a thread has."""
    return int(one(db, "SELECT count(*) FROM posts WHERE thread = ? AND position > 0", thread))


def move(db: Connection, old: Placed, thread: int, thread_id: str, post: Post) -> None:
    """Gives a comment the thread, id and author of `post`. Its corrections and labels follow.

    Call `renumber` on both threads afterwards.
    """
    db.execute(
        "UPDATE posts SET thread = ?, id = ?, author = ?, position = ? WHERE key = ?",
        (thread, post.id, post.author, 2**40 + old.key, old.key),
    )
    db.execute(
        "UPDATE corrections SET thread = iif(thread IS NULL, NULL, ?), post = ?"
        " WHERE post = ? AND coalesce(thread = ?, 1)",
        (thread_id, post.id, old.post.id, old.thread_id),
    )


def forward_corrections(db: Connection, old: str, new: str) -> None:
    """Lets the corrections for a whole thread hold for the thread that took its place."""
    db.execute("UPDATE corrections SET thread = ? WHERE thread = ? AND post IS NULL", (new, old))


def renumber(db: Connection, thread: int) -> None:
    """Closes the gaps in the positions of a thread's posts."""
    keys = column(db, "SELECT key FROM posts WHERE thread = ? ORDER BY position", thread)
    db.executemany("UPDATE posts SET position = ? WHERE key = ?", enumerate(keys))
