"""The tables `audits` and `audit_posts`: frozen samples of posts, and the verdicts on them."""

import json
import random
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from byname.store.posts import Quotes, decode_quotes
from byname.store.sql import Connection, column, now, one, to_json

Verdict = Literal["right", "wrong", "not-name"]

LARGEST_SAMPLE = 5000  # posts


class Audit(NamedTuple):
    """A sample of `size` posts out of `population`.

    `measured` has the versions, method, bases and number of corrections when it was drawn, and
    `revision` is that of the latest change to a thread then.
    """

    id: int
    drawn_at: str
    seed: int
    size: int
    population: int
    revision: int
    measured: dict[str, Any]


class AuditedMention(NamedTuple):
    """A mention as it was when the sample was drawn."""

    start: int
    end: int
    type: str | None
    entity: str
    label: str
    title: str | None
    wiki: str | None


class AuditedPost(NamedTuple):
    """A post as it was when the sample was drawn, with a verdict on each mention once judged.

    `mentions` is None where a project of format 1 no longer tells what was judged.
    """

    place: int
    post: int
    text: str
    mentions: list[AuditedMention] | None
    verdicts: list[Verdict] | None
    missed: int | None
    judged_at: str | None
    quotes: Quotes = ()


def load(db: Connection) -> list[Audit]:
    """Returns all audits, oldest first."""
    rows = db.execute(f"SELECT {', '.join(Audit._fields)} FROM audits ORDER BY id")
    return [Audit._make((*row, json.loads(measured))) for *row, measured in rows]


def population(db: Connection) -> int:
    """Returns how many posts have text."""
    return int(one(db, "SELECT count(*) FROM posts WHERE text != ''"))


def last_change(db: Connection) -> int:
    """Returns the revision of the latest change to a thread."""
    return int(one(db, "SELECT coalesce(max(revision), 0) FROM threads"))


def shuffled_posts(db: Connection, seed: int) -> list[int]:
    """Returns the keys of the posts with text, in a random order that `seed` fixes."""
    query = "SELECT p.key FROM threads t JOIN posts p ON thread = t.key WHERE text != ''"
    posts = column(db, f"{query} ORDER BY t.id, p.id")
    random.Random(seed).shuffle(posts)
    return posts


def freeze(
    db: Connection, posts: Sequence[int], size: int, seed: int, *, drawn_at: str,
    number: int | None = None,
) -> int:  # fmt: skip
    """Stores an audit of the first `size` of these posts, and returns its number.

    Up to `LARGEST_SAMPLE` posts are copied, so that the sample can grow whatever changes later.
    """
    values = (number, drawn_at, seed, min(size, len(posts)), len(posts), last_change(db))
    query = "INSERT INTO audits VALUES (?, ?, ?, ?, ?, ?, ?)"
    audit = db.execute(query, (*values, to_json(_measured(db, drawn_at)))).lastrowid or 0
    counted = (
        'SELECT start, "end", m.type, entity, coalesce(renamed, label, e.name), m.title, m.wiki'
        " FROM mentions m JOIN entities e ON e.id = entity WHERE post = ? AND NOT quoted"
        " ORDER BY start"
    )
    db.executemany(
        "INSERT INTO audit_posts (audit, place, mentions, post, quotes, text)"
        " SELECT ?, ?, ?, key, r.quotes, text FROM posts LEFT JOIN results r ON post = key"
        " WHERE key = ?",
        [
            (audit, place, to_json(db.execute(counted, (post,)).fetchall()), post)
            for place, post in enumerate(posts[:LARGEST_SAMPLE])
        ],
    )
    return audit


def _measured(db: Connection, when: str) -> dict[str, Any]:
    query = "SELECT byname, recognizer, method, bases FROM setups"
    byname, recognizer, method, bases = db.execute(
        f"{query} ORDER BY iif(since <= ?, key, -key) DESC", (when,)
    ).fetchone()
    query = "SELECT count(*) FROM corrections WHERE made_at <= ?1 AND coalesce(undone_at > ?1, 1)"
    return {
        "byname": byname, "recognizer": recognizer, "method": method, "bases": json.loads(bases),
        "corrections": one(db, query, when),
    }  # fmt: skip


def largest_size(db: Connection, audit: int) -> int:
    """Returns the size to which an audit's sample can grow."""
    query = "SELECT coalesce(max(place) + 1, 0) FROM audit_posts WHERE audit = ?"
    return int(one(db, query, audit))


def enlarge(db: Connection, audit: int, size: int) -> None:
    """Takes more of an audit's copied posts into its sample. A sample never shrinks."""
    query = "UPDATE audits SET size = ?1 WHERE id = ?2 AND size < ?1"
    db.execute(query, (min(size, largest_size(db, audit)), audit))


def sample(db: Connection, audit: Audit, place: int | None = None) -> list[AuditedPost]:
    """Returns an audit's posts in order, less those forgotten since, or the one at a place."""
    query = (
        f"SELECT {', '.join(AuditedPost._fields)} FROM audit_posts"
        " WHERE audit = ? AND place < ? AND coalesce(place = ?, 1) ORDER BY place"
    )
    return list(map(_post, db.execute(query, (audit.id, audit.size, place))))


def _post(row: Sequence[Any]) -> AuditedPost:
    place, post, text, mentions, verdicts, missed, judged_at, quotes = row
    mentions = mentions and list(map(AuditedMention._make, json.loads(mentions)))
    verdicts = verdicts and json.loads(verdicts)
    return AuditedPost(
        place, post, text, mentions, verdicts, missed, judged_at, decode_quotes(quotes)
    )


def judge(db: Connection, audit: int, place: int, verdicts: Sequence[Verdict], missed: int) -> None:
    """Records the verdicts on one post's mentions, and how many of its names were missed."""
    db.execute(
        "UPDATE audit_posts SET verdicts = ?, missed = ?, judged_at = ?"
        " WHERE audit = ? AND place = ?",
        (to_json(verdicts), missed, now(), audit, place),
    )


def erase(db: Connection, post: int) -> None:
    """Deletes a post from all audits."""
    db.execute("DELETE FROM audit_posts WHERE post = ?", (post,))


def replace_text(db: Connection, post: int, old: str, new: str) -> None:
    """Gives the copies of a post its blanked text. A copy of another version of it is deleted."""
    db.execute("DELETE FROM audit_posts WHERE post = ? AND text != ?", (post, old))
    db.execute("UPDATE audit_posts SET text = ?2 WHERE post = ?1 AND text != ?2", (post, new))


def entity_ids(db: Connection) -> set[str]:
    """Returns the ids of all entities that audits have copied."""
    query = "SELECT DISTINCT json_extract(value, '$[3]') FROM audit_posts, json_each(mentions)"
    return set(column(db, query))


def rewrite_labels(db: Connection, rewritten: Callable[[str, str], str]) -> None:
    """Gives every copied mention what a function returns for its entity's id and label."""
    for row, old in db.execute("SELECT rowid, mentions FROM audit_posts").fetchall():
        mentions = map(AuditedMention._make, json.loads(old or "[]"))
        new = to_json([m._replace(label=rewritten(m.entity, m.label)) for m in mentions])
        if old and old != new:
            db.execute("UPDATE audit_posts SET mentions = ? WHERE rowid = ?", (new, row))
