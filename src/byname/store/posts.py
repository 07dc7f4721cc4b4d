"""The tables `threads` and `posts`: what was added."""

import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from textwrap import shorten
from typing import Any, NamedTuple

from byname.model import Mention, Post, Thread
from byname.store.sql import Connection, column, one, revision, to_json

Quotes = tuple[tuple[int, int], ...]

_TITLE = 60  # characters
_FIELDS = 'position, blanked, parent, author, time, quotes, columns, source, "row", text'
_MARKS = ", ".join(f"?{number}" for number in range(3, 13))
_WRITE = (
    f"INSERT INTO posts (thread, id, {_FIELDS}) VALUES (?1, ?2, {_MARKS})"
    f" ON CONFLICT DO UPDATE SET ({_FIELDS}) = ({_MARKS})"
)


class StoredPost(NamedTuple):
    """A post as it was added. `blanked` is a digest of its text before a quotation was erased."""

    key: int
    post: Post
    blanked: bytes | None


def thread_key(db: Connection, thread_id: str) -> int | None:
    """Returns the key of the thread with this id, or None."""
    key: int | None = one(db, "SELECT key FROM threads WHERE id = ?", thread_id)
    return key


def thread_ids(db: Connection, since: int = -1) -> list[str]:
    """Returns the sorted ids of the threads that changed after the revision `since`."""
    return column(db, "SELECT id FROM threads WHERE revision > ? ORDER BY id", since)


def insert_thread(db: Connection, thread_id: str) -> int:
    """Adds a thread without posts, and returns its key."""
    query = "INSERT INTO threads (id, stage, added, revision) VALUES (?, 'added', 0, 0)"
    return db.execute(query, (thread_id,)).lastrowid or 0


def delete_thread(db: Connection, thread: int) -> None:
    """Deletes a thread, with all rows that refer to it or to its posts."""
    db.execute("DELETE FROM threads WHERE key = ?", (thread,))


def set_given_language(db: Connection, thread: int, lang: str | None) -> bool:
    """Records the language that a thread came with, and returns whether that is a change."""
    query = "UPDATE threads SET given_lang = ?1 WHERE key = ?2 AND given_lang IS NOT ?1"
    return db.execute(query, (lang, thread)).rowcount > 0


def mark_changed(db: Connection, threads: Iterable[int], *, relink: bool = False) -> None:
    """Gives threads the present revision. With `relink`, they wait to be linked again."""
    waiting, now = ", stage = 'added', added = ?1" if relink else "", revision(db)
    query = f"UPDATE threads SET revision = ?1{waiting} WHERE key = ?2"
    db.executemany(query, [(now, thread) for thread in threads])


def main_language(db: Connection, thread_id: str | None = None) -> str | None:
    """Returns the language of one thread, or else of most threads; None before any is linked."""
    query = (
        "SELECT lang FROM threads WHERE lang IS NOT NULL AND coalesce(id = ?, 1)"
        " GROUP BY lang ORDER BY count(*) DESC, lang"
    )
    lang: str | None = one(db, query, thread_id)
    return lang


def stored_posts(db: Connection, thread: int) -> list[StoredPost]:
    """Returns a thread's posts in their order of arrival, the article first."""
    rows = db.execute(
        'SELECT key, blanked, id, text, parent, author, time, quotes, columns, source, "row"'
        " FROM posts WHERE thread = ? ORDER BY position",
        (thread,),
    )
    return [StoredPost(row[0], post_of(row[2:]), row[1]) for row in rows]


def thread_of(db: Connection, thread: int, stored: Sequence[StoredPost]) -> Thread:
    """Returns a thread as it was added: without mentions, and with the language it came with."""
    query = "SELECT id, given_lang FROM threads WHERE key = ?"
    thread_id, lang = db.execute(query, (thread,)).fetchone()
    return Thread(thread_id, tuple(row.post for row in stored), lang)


def write_posts(
    db: Connection, thread: int, posts: Iterable[tuple[int, Post, bytes | None]]
) -> None:
    """Adds posts to a thread, or replaces those with their ids.

    Each comes after its position and before its `blanked` digest.
    """
    rows = (
        (
            thread, post.id, position, blanked, post.parent, post.author, encode_time(post.time),
            encode_quotes(post.quotes), to_json(post.columns) if post.columns else None,
            post.source, post.row, post.text,
        )
        for position, post, blanked in posts
    )  # fmt: skip
    db.executemany(_WRITE, rows)


def delete_post(db: Connection, post: int) -> None:
    """Deletes a post, with all rows that refer to it."""
    db.execute("DELETE FROM posts WHERE key = ?", (post,))


def find_post(db: Connection, post_id: str, thread_id: str | None) -> dict[str, int]:
    """Returns the keys of the posts with this id, in one thread or in all, by their thread's id."""
    select = "SELECT threads.id, posts.key FROM threads CROSS JOIN posts ON thread = threads.key"
    where = "posts.id = ?1 AND " + ("?2 IS NULL" if thread_id is None else "threads.id = ?2")
    return dict(db.execute(f"{select} WHERE {where}", (post_id, thread_id)))


def ids_of(db: Connection, post: int) -> tuple[str, str] | None:
    """Returns the ids of a post's thread and of the post, or None if it is gone."""
    query = "SELECT t.id, p.id FROM posts p JOIN threads t ON t.key = thread WHERE p.key = ?"
    ids: tuple[str, str] | None = db.execute(query, (post,)).fetchone()
    return ids


def thread_key_of(db: Connection, post: int) -> int:
    """Returns the key of a post's thread."""
    return int(one(db, "SELECT thread FROM posts WHERE key = ?", post))


def title_of(db: Connection, thread_id: str | None) -> str | None:
    """Returns the beginning of the first line of a thread's article; None if it has none."""
    query = "SELECT substr(text, 1, 1000) FROM posts WHERE thread = ? AND position = 0"
    text = thread_id and one(db, query, thread_key(db, thread_id))
    return shorten((text or "").strip().partition("\n")[0], _TITLE, placeholder=" …") or None


def text_of(db: Connection, post: int) -> str:
    """Returns a post's text; an empty one if the post is gone."""
    return one(db, "SELECT text FROM posts WHERE key = ?", post) or ""


def texts(db: Connection, thread_id: str | None = None) -> Iterator[tuple[int, str]]:
    """Yields the key and the text of each post, in one thread or in all."""
    if thread_id is None:
        return db.execute("SELECT key, text FROM posts")
    return db.execute("SELECT key, text FROM posts WHERE thread = ?", (thread_key(db, thread_id),))


def authors_by_thread(db: Connection) -> Iterator[tuple[str, int]]:
    """Yields each author's name with the key of each thread that they wrote in."""
    return db.execute("SELECT DISTINCT author, thread FROM posts WHERE author IS NOT NULL")


def post_of(row: Sequence[Any], mentions: tuple[Mention, ...] = ()) -> Post:
    """Returns the post for a row of `posts`, with its columns in the order of `Post`'s fields."""
    post_id, text, parent, author, time, quotes, columns, source, number = row
    return Post(
        post_id, text, parent, author, datetime.fromisoformat(time) if time else None,
        decode_quotes(quotes), mentions, json.loads(columns) if columns else {}, source, number,
    )  # fmt: skip


def encode_time(time: datetime | None) -> str | None:
    """Returns a time in UTC and in one width, so that times sort as text."""
    return f"{time.astimezone(UTC).isoformat(timespec='microseconds')[:-6]}Z" if time else None


def encode_quotes(quotes: Quotes) -> str | None:
    """Returns a post's quotes as JSON; None if it has none."""
    return to_json(quotes) if quotes else None


def decode_quotes(quotes: str | None) -> Quotes:
    """Returns the quotes that `encode_quotes` was given."""
    return tuple(map(tuple, json.loads(quotes))) if quotes else ()


def is_quoted(quotes: Quotes, start: int, end: int) -> bool:
    """Returns whether a mention lies in text that its post quotes."""
    return any(first <= start and end <= last for first, last in quotes)
