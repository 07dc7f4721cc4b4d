"""Judging a random sample of posts. Verdicts measure a project and never change its counts."""

import json
import random
from typing import Any, Literal, NamedTuple

from byname.errors import BynameError
from byname.serve.intervals import share
from byname.store.database import Connection, column, now, one

Verdict = Literal["right", "wrong", "not-name"]

_POPULATION = """
    SELECT p.key FROM threads t JOIN posts p ON thread = t.key
    WHERE text != '' ORDER BY t.id, p.id"""
_CHANGED = "SELECT coalesce(max(revision), 0) FROM threads"


class Audit(NamedTuple):
    """`revision` is that of the latest change to a thread when the sample was drawn."""

    id: int
    drawn_at: str
    seed: int
    population: int
    revision: int


class Sampled(NamedTuple):
    """A post, with a verdict on each counted mention once it is judged."""

    post: int
    place: int
    mentions: list[Verdict] | None
    missed: int | None


def latest(db: Connection) -> Audit | None:
    row = db.execute(f"SELECT {', '.join(Audit._fields)} FROM audits ORDER BY id DESC").fetchone()
    return Audit(*row) if row else None


def is_current(db: Connection, audit: Audit) -> bool:
    """Whether the project is still the one that was sampled."""
    return bool(one(db, _CHANGED) == audit.revision)


def draw(db: Connection, size: int, seed: int | None) -> None:
    """Starts an audit of `size` posts. The present audit's seed enlarges it, verdicts and all."""
    if one(db, "SELECT 1 FROM threads WHERE stage != 'done'"):
        raise BynameError("some threads are not linked yet; let `byname run` finish first")
    if not (posts := column(db, _POPULATION)):
        raise BynameError("the project has no posts to draw from")
    audit = latest(db)
    if not (audit and audit.seed == seed and is_current(db, audit)):
        seed = random.randrange(1_000_000) if seed is None else seed
        values = (now(), seed, len(posts), one(db, _CHANGED))
        db.execute("INSERT INTO audits VALUES (NULL, ?, ?, ?, ?)", values)
    random.Random(seed).shuffle(posts)
    db.executemany(
        "INSERT OR IGNORE INTO verdicts (audit, place, post) SELECT max(id), ?, ? FROM audits",
        enumerate(posts[:size]),
    )


def sample(db: Connection, audit: Audit) -> list[Sampled]:
    query = "SELECT post, place, mentions, missed FROM verdicts WHERE audit = ? ORDER BY place"
    return [
        Sampled(post, place, None if verdicts is None else json.loads(verdicts), missed)
        for post, place, verdicts, missed in db.execute(query, (audit.id,))
    ]


def judge(db: Connection, audit: int, place: int, verdicts: list[Verdict], missed: int) -> None:
    """Records the verdicts on one post, and how many of its names were missed."""
    post = one(db, "SELECT post FROM verdicts WHERE audit = ? AND place = ?", audit, place)
    if post is None:
        raise BynameError(f"audit {audit} has no post at place {place}")
    count = one(db, "SELECT count(*) FROM mentions WHERE post = ? AND NOT quoted", post)
    if count != len(verdicts):
        raise BynameError(f'"mentions" needs {count} verdicts, one for each that the post has now')
    db.execute(
        "UPDATE verdicts SET mentions = ?, missed = ?, judged_at = ? WHERE post = ? AND audit = ?",
        (json.dumps(verdicts), missed, now(), post, audit),
    )


def estimates(posts: list[Sampled]) -> dict[str, Any]:
    """Precision and recall of `links`, where the entity must be right too, and of `names`."""
    judged = [(post.mentions, post.missed or 0) for post in posts if post.mentions is not None]
    found = [len(verdicts) for verdicts, _ in judged]
    names = [len(verdicts) - verdicts.count("not-name") for verdicts, _ in judged]
    links = [verdicts.count("right") for verdicts, _ in judged]
    present = [named + missed for named, (_, missed) in zip(names, judged, strict=True)]

    def measured(hits: list[int], totals: list[int]) -> dict[str, float] | None:
        result = share(list(zip(hits, totals, strict=True)))
        return result._asdict() if result else None

    return {"judged": len(judged)} | {
        level: {"precision": measured(hits, found), "recall": measured(hits, present)}
        for level, hits in (("links", links), ("names", names))
    }
