"""Judging a random sample of posts. Verdicts measure a project and never change its counts."""

import random
from typing import Any

from byname.errors import BynameError
from byname.project.intervals import share
from byname.store import audits, queries
from byname.store.audits import Audit, AuditedPost, Verdict
from byname.store.sql import Connection, now


def is_current(db: Connection, audit: Audit) -> bool:
    """Returns whether the project is still the one that was sampled."""
    return audits.last_change(db) == audit.revision


def draw(db: Connection, size: int, seed: int | None) -> None:
    """Starts an audit of `size` posts. The present audit's seed enlarges it, verdicts and all."""
    if queries.size(db).waiting:
        raise BynameError("some threads are not linked yet; let `byname run` finish first")
    if (earlier := audits.load(db)) and earlier[-1].seed == seed:
        audits.enlarge(db, earlier[-1].id, size)
        return
    seed = random.randrange(1_000_000) if seed is None else seed
    if not (posts := audits.shuffled_posts(db, seed)):
        raise BynameError("the project has no posts to draw from")
    audits.freeze(db, posts, size, seed, drawn_at=now())


def judge(db: Connection, audit: int, place: int, verdicts: list[Verdict], missed: int) -> None:
    """Records the verdicts on one post, and how many of its names were missed."""
    samples = (audits.sample(db, drawn) for drawn in audits.load(db) if drawn.id == audit)
    post = next((post for sample in samples for post in sample if post.place == place), None)
    if post is None:
        raise BynameError(f"audit {audit} has no post at place {place}")
    if (count := len(post.mentions or ())) != len(verdicts):
        raise BynameError(f'"mentions" needs {count} verdicts, one for each that the post has')
    audits.judge(db, audit, place, verdicts, missed)


def estimates(posts: list[AuditedPost]) -> dict[str, Any]:
    """Precision and recall of `links`, where the entity must be right too, and of `names`."""
    judged = [(post.verdicts, post.missed or 0) for post in posts if post.verdicts is not None]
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
