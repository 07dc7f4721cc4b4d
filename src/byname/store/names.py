"""How a project's names are used: by whom, how surely, and beside which others."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from byname.store.mentions import CORRECTED
from byname.store.sql import Connection

ARTICLE_WEIGHT = 0.25  # of a name in the article, against one in the same post


class Usage(NamedTuple):
    """One spelling of one entity, in the threads of one language.

    Attributes:
        surface: How the spelling is most often typed.
        name: The entity's name, as the linker gave it.
        authors: Those who use it. A post without an author counts as one.
        in_article: Whether a thread's first post has it. One with an author, such as a tweet,
            counts as a comment.
        doubt: The posts in which it lacks a page, plus the doubt of each doubtful link.
    """

    lang: str
    entity: str
    surface: str
    name: str
    title: str | None
    posts: int
    authors: int
    in_article: bool
    doubt: float


def usages(db: Connection, doubtful: float, among: Sequence[str] | None = None) -> list[Usage]:
    """Returns the usages of all entities, or of those `among` some ids.

    A link is doubtful if it scores less than `doubtful`. Quotations do not count, and nor does
    what a person has corrected.
    """
    chosen = "" if among is None else "AND entity IN (SELECT value FROM json_each(:among))"
    rows = db.execute(
        f"""
        SELECT lang, entity, json_group_array(surface), name, title, count(DISTINCT post),
               count(DISTINCT coalesce(author, post)), max(position = 0 AND author IS NULL),
               avg(iif(title IS NULL, 1, iif(score < :doubtful, 1 - score, 0)))
                   * count(DISTINCT post)
        FROM mentions JOIN posts ON posts.key = post JOIN threads ON threads.key = thread
        WHERE NOT quoted AND reason IS NOT :corrected AND lang IS NOT NULL {chosen}
        GROUP BY lang, entity, spelling""",
        {"doubtful": doubtful, "corrected": CORRECTED, "among": json.dumps(among)},
    )
    return [
        Usage(lang, entity, Counter(json.loads(surfaces)).most_common(1)[0][0], *rest)
        for lang, entity, surfaces, *rest in rows
    ]


def beside(db: Connection, entities: Sequence[str]) -> dict[str, dict[str, float]]:
    """Returns for each entity how often each other one is in the same post, or in its article."""
    rows = db.execute(
        """
        WITH named AS (
            SELECT DISTINCT entity AS subject, post FROM mentions
            WHERE entity IN (SELECT value FROM json_each(?1))
        ), in_threads AS (
            SELECT subject, thread, count(*) AS times FROM named CROSS JOIN posts ON key = post
            GROUP BY subject, thread
        ), near (subject, post, weight) AS (
            SELECT subject, post, 1 FROM named UNION ALL
            SELECT subject, key, times * ?2 FROM posts CROSS JOIN in_threads USING (thread)
            WHERE position = 0
        )
        SELECT subject, entity, total(weight)
        FROM (SELECT DISTINCT near.*, entity FROM near CROSS JOIN mentions USING (post))
        WHERE entity != subject GROUP BY subject, entity""",
        (json.dumps(entities), ARTICLE_WEIGHT),
    )
    found: dict[str, dict[str, float]] = {entity: {} for entity in entities}
    for subject, entity, weight in rows:
        found[subject][entity] = weight
    return found
