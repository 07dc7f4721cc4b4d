"""The table `results`, and the stages that a thread passes: added, linked and done."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from byname.model import Post, Span
from byname.store.posts import Quotes, decode_quotes, encode_quotes
from byname.store.sql import Connection, column, one, revision, to_json

Result = tuple[int, str | None, str | None, str, str]  # a row of `results`


class LinkedPost(NamedTuple):
    """A post with the linker's `links`: start, end, type, entity, name, title, wiki, qid, score
    and reason of each mention."""

    thread: int
    thread_id: str
    text: str
    quotes: Quotes
    links: list[list[Any]]


def threads_at(db: Connection, stage: str) -> list[int]:
    """Returns the sorted keys of the threads at a stage."""
    return column(db, "SELECT key FROM threads WHERE stage = ? ORDER BY key", stage)


def count_waiting_posts(db: Connection) -> int:
    """Returns how many posts the threads that wait for the linker have."""
    query = "SELECT count(*) FROM threads JOIN posts ON thread = threads.key WHERE stage = 'added'"
    return int(one(db, query))


def waiting_since(db: Connection, thread: int) -> int | None:
    """Returns the revision since which a thread waits for the linker; None if it does not."""
    added: int | None = one(
        db, "SELECT added FROM threads WHERE key = ? AND stage = 'added'", thread
    )
    return added


def stored_spans(db: Connection, thread: int) -> dict[int, str | None]:
    """Returns the recogniser's spans, for `decode_spans`, by the key of a thread's posts."""
    query = "SELECT post, spans FROM posts JOIN results ON post = key WHERE thread = ?"
    return dict(db.execute(query, (thread,)))


def decode_spans(spans: str) -> list[Span]:
    """Returns the spans of a value from `stored_spans`."""
    return [
        Span(start, end, kind, score, *map(tuple, types))
        for start, end, kind, score, *types in json.loads(spans)
    ]


def encode(key: int, post: Post, spans: Sequence[Span]) -> Result:
    """Returns the row for a linked post. It needs no connection, so a worker can make it."""
    links = [
        (m.start, m.end, m.type, m.entity, m.name, m.title, m.wiki, m.qid, m.score, m.reason)
        for m in post.mentions
    ]
    return key, post.parent, encode_quotes(post.quotes), to_json(spans), to_json(links)


def unchanged_thread(db: Connection, thread: int, added: int) -> tuple[str, str | None] | None:
    """Returns a thread's id and language; None if it changed after the revision `added`."""
    query = "SELECT id, lang FROM threads WHERE key = ? AND added = ?"
    row: tuple[str, str | None] | None = db.execute(query, (thread, added)).fetchone()
    return row


def save(
    db: Connection, thread: int, results: Iterable[Result], lang: str | None, setup: int
) -> None:
    """Stores a thread's results, with its language and the setup that made them."""
    db.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?)", results)
    query = "UPDATE threads SET stage = 'linked', lang = ?, setup = ? WHERE key = ?"
    db.execute(query, (lang, setup, thread))


def linked_posts(db: Connection, threads: Iterable[int]) -> set[int]:
    """Returns the keys of these threads' posts, except in threads that wait for the linker."""
    query = (
        "SELECT posts.key FROM posts JOIN threads ON threads.key = thread"
        " WHERE thread = ? AND stage != 'added'"
    )
    return {post for thread in threads for post in column(db, query, thread)}


def linked_post(db: Connection, post: int) -> LinkedPost | None:
    """Returns a post with the linker's mentions; None if it has not been linked."""
    query = (
        "SELECT thread, t.id, text, r.quotes, links FROM results r JOIN posts p ON p.key = post"
        " JOIN threads t ON t.key = thread WHERE post = ?"
    )
    if (row := db.execute(query, (post,)).fetchone()) is None:
        return None
    return LinkedPost(row[0], row[1], row[2], decode_quotes(row[3]), json.loads(row[4]))


def mark_done(db: Connection) -> None:
    """Moves every linked thread to the stage `done`."""
    query = "UPDATE threads SET stage = 'done', revision = ? WHERE stage = 'linked'"
    db.execute(query, (revision(db),))


def relink_all(db: Connection) -> None:
    """Makes every thread wait for the linker."""
    db.execute("UPDATE threads SET stage = 'added', added = ?", (revision(db),))


def clear_spans(db: Connection) -> None:
    """Drops the recogniser's spans, so that every post is read again."""
    db.execute("UPDATE results SET spans = NULL")


def clear_links(db: Connection, post: int) -> None:
    """Drops the linker's mentions of a post, and keeps its spans."""
    db.execute("UPDATE results SET links = '[]' WHERE post = ?", (post,))


def delete(db: Connection, post: int) -> None:
    """Drops all of a post's results."""
    db.execute("DELETE FROM results WHERE post = ?", (post,))
