"""Posts to and from their rows."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from byname.model import Mention, Post, Thread
from byname.store.database import Connection, one

Quotes = tuple[tuple[int, int], ...]


class Stored(NamedTuple):
    """A post as it was added. `blanked` is a digest of its text before a quotation was erased."""

    key: int
    post: Post
    blanked: bytes | None


def stored_posts(db: Connection, thread: int) -> list[Stored]:
    rows = db.execute(
        "SELECT key, blanked, id, text, parent, author, time, quotes FROM posts"
        " WHERE thread = ? ORDER BY position",
        (thread,),
    )
    return [Stored(row[0], post_of(row[2:]), row[1]) for row in rows]


def thread_of(db: Connection, thread: int, stored: Sequence[Stored]) -> Thread:
    """A thread as it was added: without mentions, and with the language that it came with."""
    thread_id = one(db, "SELECT id FROM threads WHERE key = ?", thread)
    lang = one(db, "SELECT given_lang FROM threads WHERE key = ?", thread)
    return Thread(thread_id, tuple(row.post for row in stored), lang)


def post_of(row: Sequence[Any], mentions: tuple[Mention, ...] = ()) -> Post:
    post_id, text, parent, author, time, quotes = row
    moment = datetime.fromisoformat(time) if time else None
    return Post(post_id, text, parent, author, moment, decode_quotes(quotes), mentions)


def encode_time(time: datetime | None) -> str | None:
    """UTC in one width, so that times sort as text."""
    return f"{time.astimezone(UTC).isoformat(timespec='microseconds')[:-6]}Z" if time else None


def encode_quotes(quotes: Quotes) -> str | None:
    return to_json(quotes) if quotes else None


def decode_quotes(quotes: str | None) -> Quotes:
    return tuple(map(tuple, json.loads(quotes))) if quotes else ()


def is_quoted(quotes: Quotes, start: int, end: int) -> bool:
    """Whether a mention lies in text that its post quotes."""
    return any(first <= start and end <= last for first, last in quotes)


to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
