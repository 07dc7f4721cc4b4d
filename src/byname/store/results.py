"""The table `results`, and the stages that a thread passes: added, linked and done."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

import orjson

from byname.model import Mention, Post, Span, Thread
from byname.store.posts import Quotes, decode_quotes, encode_quotes
from byname.store.sql import Connection, chunks, column, one, revision, to_json

Result = tuple[int, str | None, str | None, str, str | None]  # a row of `results`

_LINK = attrgetter(
    "start", "end", "type", "entity", "name", "title", "wiki", "qid", "score", "reason"
)


class LinkedPost(NamedTuple):
    """A post with the linker's `links`: start, end, type, entity, name, title, wiki, qid, score
    and reason of each mention."""

    key: int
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
        for start, end, kind, score, *types in orjson.loads(spans)
    ]


def encode(key: int, post: Post, spans: str | Sequence[Span], *, is_linked: bool) -> Result:
    """Returns the row for a post. It needs no connection, so a worker can make it.

    Unless it `is_linked`, the post keeps its stored links until the corpus step gives it others.
    """
    if not isinstance(spans, str):
        spans = orjson.dumps(list(map(tuple, spans))).decode()
    links = _encode_links(post.mentions) if is_linked else None
    return key, post.parent, encode_quotes(post.quotes), spans, links


def _encode_links(mentions: Iterable[Mention]) -> str:
    return orjson.dumps(list(map(_LINK, mentions))).decode() if mentions else "[]"


def set_links(db: Connection, thread: int, mentions: Mapping[int, Sequence[Mention]]) -> set[int]:
    """Gives a thread's posts these mentions, by position. Returns the keys of those that change."""
    query = "SELECT key, links FROM posts JOIN results ON post = key WHERE thread = ?"
    stored = enumerate(db.execute(f"{query} ORDER BY position", (thread,)).fetchall())
    both = ((key, old, _encode_links(mentions.get(at, ()))) for at, (key, old) in stored)
    changed = {key: new for key, old, new in both if new != old}
    db.executemany("UPDATE results SET links = ?2 WHERE post = ?1", changed.items())
    return set(changed)


def linked_thread(db: Connection, thread: int, mentions: Mapping[int, Sequence[Mention]]) -> Thread:
    """Returns a thread as the linker read it, with these mentions by position."""
    query = "SELECT id, r.parent, author, r.quotes, text FROM posts JOIN results r ON post = key"
    rows = db.execute(f"{query} WHERE thread = ? ORDER BY position", (thread,))
    posts = tuple(
        Post(name, text, parent, author, None, decode_quotes(quotes), tuple(mentions.get(at, ())))
        for at, (name, parent, author, quotes, text) in enumerate(rows)
    )
    name, lang = db.execute("SELECT id, lang FROM threads WHERE key = ?", (thread,)).fetchone()
    return Thread(name, posts, lang)


def language_order(db: Connection) -> list[str]:
    """Returns the languages that threads seem to be in, the one with the most posts first."""
    query = """
        SELECT json_extract(languages, '$[0]') FROM threads JOIN posts ON thread = threads.key
        WHERE languages IS NOT NULL GROUP BY 1 ORDER BY count(*) DESC, 1"""
    return column(db, query)


def undecided_languages(db: Connection) -> list[tuple[int, str, list[str]]]:
    """Returns the key, language and possible languages of each thread whose text leaves doubt."""
    query = "SELECT key, lang, languages FROM threads WHERE json_array_length(languages) > 1"
    return [(key, lang, json.loads(possible)) for key, lang, possible in db.execute(query)]


def relink(db: Connection, threads: Iterable[int]) -> None:
    """Makes the threads with these keys wait for the linker."""
    db.executemany("UPDATE threads SET stage = 'added' WHERE key = ?", zip(threads))


def unchanged_thread(db: Connection, thread: int, added: int) -> tuple[str, str | None] | None:
    """Returns a thread's id and language; None if it changed after the revision `added`."""
    query = "SELECT id, lang FROM threads WHERE key = ? AND added = ?"
    row: tuple[str, str | None] | None = db.execute(query, (thread, added)).fetchone()
    return row


def save(
    db: Connection, thread: int, results: Iterable[Result], lang: str | None,
    possible: Sequence[str], setup: int,
) -> None:  # fmt: skip
    """Stores a thread's results, its language and the `possible` ones, and the setup."""
    query = """
        INSERT INTO results VALUES (?1, ?2, ?3, ?4, coalesce(?5, '[]')) ON CONFLICT DO
        UPDATE SET parent = ?2, quotes = ?3, spans = ?4, links = coalesce(?5, links)"""
    db.executemany(query, results)
    query = "UPDATE threads SET stage = 'linked', lang = ?, languages = ?, setup = ? WHERE key = ?"
    db.execute(query, (lang, to_json(possible), setup, thread))


def linked_posts(db: Connection, threads: Iterable[int]) -> set[int]:
    """Returns the keys of these threads' posts, except in threads that wait for the linker."""
    query = (
        "SELECT posts.key FROM posts JOIN threads ON threads.key = thread"
        " WHERE thread IN (SELECT value FROM json_each(?)) AND stage != 'added'"
    )
    return set(column(db, query, to_json(list(threads))))


def with_links(db: Connection, posts: Iterable[int]) -> Iterator[LinkedPost]:
    """Yields those of the posts that have been linked, by key, with the linker's mentions."""
    query = (
        "SELECT post, thread, t.id, text, r.quotes, links FROM results r"
        " JOIN posts p ON p.key = post JOIN threads t ON t.key = thread"
        " WHERE post IN (SELECT value FROM json_each(?)) ORDER BY post"
    )
    for keys in chunks(sorted(posts)):
        rows = db.execute(query, (to_json(keys),)).fetchall()
        for key, thread, thread_id, text, quotes, links in rows:
            yield LinkedPost(
                key, thread, thread_id, text, decode_quotes(quotes), orjson.loads(links)
            )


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
