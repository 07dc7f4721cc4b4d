"""Audits: judging a frozen random sample of posts. Verdicts measure, and correct nothing."""

import random
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from byname.errors import BynameError, Outdated
from byname.project.intervals import Proportion, share
from byname.store import audits, posts, queries
from byname.store.audits import Audit, AuditedPost, Verdict
from byname.store.sql import Connection, now


class Judgement(NamedTuple):
    """A verdict on each of a post's mentions, and the number of its names that were missed."""

    verdicts: Sequence[Verdict]
    missed: int


def draw(db: Connection, size: int, seed: int | None = None) -> int:
    """Starts an audit of `size` posts, by a random seed unless given one. Returns its number.

    Raises BynameError if the project is empty or a run has yet to finish.
    """
    if queries.size(db).waiting:
        raise BynameError("some threads are not linked yet; let `byname run` finish first")
    seed = random.randrange(1_000_000) if seed is None else seed
    if not (shuffled := audits.shuffled_posts(db, seed)):
        raise BynameError("the project has no posts to draw from")
    return audits.freeze(db, shuffled, size, seed, drawn_at=now())


def numbered(db: Connection, number: int) -> Audit:
    """Returns the audit with this number. Raises BynameError if there is none."""
    if audit := next((audit for audit in audits.load(db) if audit.id == number), None):
        return audit
    raise BynameError(f"the project has no audit {number}")


def post_at(db: Connection, number: int, place: int) -> AuditedPost:
    """Returns one post of an audit's sample. Raises BynameError if there is none."""
    for post in audits.sample(db, numbered(db, number), place):
        return post
    raise BynameError(f"audit {number} has no post at place {place}")


def judge(
    db: Connection, number: int, place: int, judgement: Judgement, shown: Judgement | None
) -> None:
    """Records the judgement of one post, in the place of the one that the user was `shown`.

    Raises `Outdated` if the post has another judgement by now, and BynameError if the verdicts
    do not fit its mentions.
    """
    post = post_at(db, number, place)
    if (stored := judgement_of(post)) not in (shown, judgement):
        raise Outdated("this post was judged elsewhere meanwhile")
    if post.mentions is None and stored != judgement:
        raise BynameError("what these verdicts were about is no longer known, so they stay")
    if post.mentions is not None and len(post.mentions) != len(judgement.verdicts):
        raise BynameError(f'"verdicts" needs {len(post.mentions)} values, one for each mention')
    audits.judge(db, number, place, *judgement)


def judgement_of(post: AuditedPost) -> Judgement | None:
    """Returns a post's judgement; None if it has none yet."""
    return None if post.verdicts is None else Judgement(post.verdicts, post.missed or 0)


def estimates(sample: Sequence[AuditedPost]) -> dict[str, dict[str, Proportion | None]]:
    """Returns precision and recall of `links`, where the entity must be right too, and `names`."""
    judged = list(filter(None, map(judgement_of, sample)))
    found = [len(verdicts) for verdicts, _ in judged]
    names = [len(verdicts) - verdicts.count("not-name") for verdicts, _ in judged]
    links = [verdicts.count("right") for verdicts, _ in judged]
    present = [named + missed for named, (_, missed) in zip(names, judged, strict=True)]
    return {
        level: {
            "precision": share(list(zip(hits, found, strict=True))),
            "recall": share(list(zip(hits, present, strict=True))),
        }
        for level, hits in (("links", links), ("names", names))
    }


def changes_since(db: Connection, audit: Audit) -> str | None:
    """Returns a sentence on how the project differs from what was sampled; None if it does not."""
    if (size := audits.population(db)) != audit.population:
        verb = "grown" if size > audit.population else "shrunk"
        return (
            f"The project has since {verb} to {size:,} posts, which this sample does not measure."
        )
    if audits.last_change(db) != audit.revision:
        return "The project has changed since; this sample measures it as it was then."
    return None


def methods_paragraph(db: Connection, audit: Audit, sample: Sequence[AuditedPost]) -> str:
    """Returns what was measured and with what result, for a paper's methods section."""
    measured, links = audit.measured, estimates(sample)["links"]
    judged, erased = sum(post.verdicts is not None for post in sample), audit.size - len(sample)
    sentences = [
        f"Names were found and linked with byname {measured['byname']} (recogniser "
        f"{measured['recognizer']}, method {measured['method']}), using the knowledge bases "
        f"{', '.join(map(_base, measured['bases']))}, and with "
        f"{_counted(measured['corrections'], 'manual correction')}.",
        f"We checked a simple random sample of {_counted(judged, 'post')} out of "
        f"{audit.population:,}, drawn on {audit.drawn_at[:10]} (seed {audit.seed}), leaving out "
        "quoted text.",
        f"This leaves out {_counted(erased, 'sampled post')} erased since." if erased else None,
        "Counting a mention as right only if both the name and its entity were, precision was "
        f"{_stated(links['precision'])} and recall {_stated(links['recall'])}.",
        "These are Clopper-Pearson intervals at the effective sample size, since names cluster in "
        "posts.",
        changes_since(db, audit),
    ]
    return " ".join(filter(None, sentences))


def _base(base: dict[str, Any]) -> str:
    details = (base["origin"], base["date"], f"{base['pages']:,} entities", base["version"][:8])
    return f"{base['lang']} ({', '.join(filter(None, details))})"


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _stated(result: Proportion | None) -> str:
    if result is None:
        return "undefined"
    interval = f"95% CI {result.low:.1%} to {result.high:.1%}"
    return f"{result.value:.1%} ({result.hits:,} of {result.total:,}; {interval})"


def rows(db: Connection, number: int | None = None) -> Iterator[dict[str, Any]]:
    """Yields a row for each mention in the samples of one audit or all, and one for each post
    without any. A post's first row has its number of `missed` names."""
    for audit in [numbered(db, number)] if number else audits.load(db):
        for post in audits.sample(db, audit):
            thread_id, post_id = posts.ids_of(db, post.post) or (None, None)
            shared = {
                "audit": audit.id, "drawn_at": audit.drawn_at, "seed": audit.seed,
                "place": post.place + 1, "thread": thread_id, "post": post_id,
                "judged_at": post.judged_at,
            }  # fmt: skip
            mentions, verdicts = post.mentions or [], post.verdicts or []
            for at in range(max(1, len(mentions), len(verdicts))):
                row = shared | {"missed": None if at else post.missed}
                row |= {"verdict": verdicts[at]} if verdicts else {}
                if mentions:
                    mention = mentions[at]
                    row |= mention._asdict() | {"surface": post.text[mention.start : mention.end]}
                yield row
