"""From the linker's results, the namesakes and the corrections to the mentions that users see."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from byname.model import Entity
from byname.store import corrections, namesakes
from byname.store.database import Connection, one
from byname.store.ledger import Ledger
from byname.store.posts import Quotes, decode_quotes, is_quoted
from byname.store.rules import Row, Rules
from byname.store.values import Changes
from byname.text import fold

_spelling = lru_cache(65536)(fold)


class Found(NamedTuple):
    """A post with its mentions before any correction."""

    key: int
    thread: int
    thread_id: str
    text: str
    quotes: Quotes
    rows: list[Row]


def found_in(db: Connection, posts: Iterable[int]) -> Iterator[Found]:
    """The posts that have been linked, with each person told from their namesakes."""

    @lru_cache(1024)
    def about(thread: int) -> tuple[str, dict[str, Entity]]:
        query = "SELECT entity, person FROM profiles WHERE thread = ? AND person IS NOT NULL"
        persons = {old: Entity(**json.loads(new)) for old, new in db.execute(query, (thread,))}
        return one(db, "SELECT id FROM threads WHERE key = ?", thread), persons

    query = (
        "SELECT thread, text, results.quotes, links FROM posts JOIN results ON post = key"
        " WHERE key = ?"
    )
    for post in sorted(posts):
        for thread, text, encoded, links in db.execute(query, (post,)).fetchall():
            (thread_id, persons), quotes, rows = about(thread), decode_quotes(encoded), []
            for start, end, kind, entity, *rest in json.loads(links):
                surface, quoted = text[start:end], is_quoted(quotes, start, end)
                row = Row._make(
                    (start, end, surface, kind, entity, *rest, quoted, _spelling(surface), entity)
                )
                if person := persons.get(entity):
                    row = row.of(person)._replace(found=person.id)
                rows.append(row)
            yield Found(post, thread, thread_id, text, quotes, sorted(rows))


def refresh(db: Connection, posts: Iterable[int], changes: Changes) -> None:
    """Works out these posts' mentions anew."""
    rules, ledger = Rules(corrections.in_force(db)), Ledger(db, changes)
    for post in found_in(db, posts):
        rows = post.rows
        if rules:
            anchors = corrections.anchors_of(db, post.key)
            rows, effects = rules.apply(post.thread_id, post.text, rows, anchors)
            if post.quotes:
                rows = [row._replace(quoted=is_quoted(post.quotes, *row[:2])) for row in rows]
            db.execute("DELETE FROM effects WHERE post = ?", (post.key,))
            db.executemany(
                "INSERT INTO effects VALUES (?, ?, ?)", [(post.key, *e) for e in effects.items()]
            )
        ledger.replace(post.thread, post.key, rows)
    ledger.close()
    corrections.apply_renames(db)
    namesakes.apply_labels(db)
