"""Some threads' posts and mentions as columns, straight from the project file.

`Project.threads` would make an object of each, which takes several times as long.
"""

import json
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import orjson

from byname.store.posts import decode_quotes
from byname.store.sql import Connection

BATCH_POSTS = 2500

_THREADS = """
    SELECT key, id, lang, revision, stage, (SELECT count(*) FROM posts WHERE thread = threads.key)
    FROM threads ORDER BY id"""
_POSTS = """
    SELECT listed.key, position, p.key, p.id, iif(post, r.parent, p.parent), p.parent, author,
           CAST(strftime('%s', substr(time, 1, 19)) AS INTEGER), iif(post, r.quotes, p.quotes), text
    FROM json_each(?) listed CROSS JOIN posts p ON thread = listed.value
    LEFT JOIN results r ON post = p.key"""
# A column as one JSON array takes half the time of rows. The join's order is that of the keys.
_MENTIONS = """
    SELECT json_group_array(listed.key), json_group_array(start), json_group_array("end"),
           json_group_array(entity), json_group_array(quoted),
           json_group_array(CAST(100 * coalesce(score, 1) + 0.5 AS INTEGER)),
           json_group_array(reason)
    FROM json_each(?) listed CROSS JOIN mentions ON post = listed.value"""
_FINGERPRINTS = """
    SELECT group_concat(json_array(key, position, author, time, source, columns))
    FROM posts GROUP BY thread
    UNION ALL SELECT group_concat(json_array(key, id, lang, added)) FROM threads
    UNION ALL SELECT group_concat(json_array(post, entity, name, value)) FROM labels
    UNION ALL SELECT group_concat(columns) FROM watchlist"""


class Listed(NamedTuple):
    """A thread. Its `revision` or `stage` changes whenever anything in it does."""

    key: int
    id: str
    lang: str | None
    revision: int
    stage: str
    posts: int


class Posts(NamedTuple):
    """Thread after thread, each with its article first. A parent is so many posts back.

    A reply to a post that is not there hangs under the article. `missing_parents` has, for each
    such reply, a number that the replies to the same post share.
    """

    keys: Sequence[int]
    parents: list[int]
    authors: Sequence[str | None]
    times: Sequence[int | None]
    quotes: dict[int, Sequence[tuple[int, int]]]
    texts: list[str]
    missing_parents: dict[int, int]


class MentionColumns(NamedTuple):
    """In the order of the posts, which `posts` counts from 0. Scores are percentages."""

    posts: list[int]
    starts: list[int]
    ends: list[int]
    entities: list[str]
    quoted: list[int]
    scores: list[int]
    reasons: list[str | None]

    def within(self, post: int) -> range:
        """Returns the numbers of one post's mentions."""
        return range(bisect_left(self.posts, post), bisect_left(self.posts, post + 1))


def listed_threads(db: Connection) -> list[Listed]:
    """Returns all threads, in the order of their ids."""
    return list(map(Listed._make, db.execute(_THREADS)))


def fingerprint(db: Connection) -> int:
    """Returns a number that changes with the posts and their columns, but not with a correction."""
    return hash(tuple(map(hash, db.execute(_FINGERPRINTS))))


def grouped(threads: Iterable[Listed]) -> Iterator[tuple[Listed, ...]]:
    """Yields whole threads in batches of about `BATCH_POSTS` posts."""
    group, size = [], 0
    for thread in threads:
        group.append(thread)
        if (size := size + thread.posts) >= BATCH_POSTS:
            yield tuple(group)
            group, size = [], 0
    if group:
        yield tuple(group)


def read_posts(db: Connection, threads: Sequence[Listed]) -> Posts:
    """Returns the posts of these threads."""
    rows = sorted(db.execute(_POSTS, [json.dumps([thread.key for thread in threads])]))
    columns = zip(*rows, strict=True)
    numbers, positions, keys, ids, parents, given_parents, authors, times, quotes, texts = columns
    place = {post: at for at, post in enumerate(zip(numbers, ids, strict=True))}
    steps = [
        at - place.get(parent, at - positions[at])
        for at, parent in enumerate(zip(numbers, parents, strict=True))
    ]
    first_replies = dict[tuple[int, str], int]()
    missing = {
        at: first_replies.setdefault(parent, at)
        for at, parent in enumerate(zip(numbers, given_parents, strict=True))
        if parent[1] and parent not in place and positions[at]
    }
    quoting = {at: decode_quotes(ranges) for at, ranges in enumerate(quotes) if ranges}
    return Posts(keys, steps, authors, times, {**quoting}, list(texts), missing)


def read_mentions(db: Connection, posts: Sequence[int]) -> MentionColumns:
    """Returns the mentions of the posts with these keys."""
    columns = db.execute(_MENTIONS, [json.dumps(posts)]).fetchone()
    return MentionColumns._make(map(orjson.loads, columns))
