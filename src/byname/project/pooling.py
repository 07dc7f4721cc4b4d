"""The corpus step of a run: every thread's summary in, the mentions that changed out."""

from collections import defaultdict
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from byname.arrays import text_hash
from byname.corpus.pooling import Pooling
from byname.corpus.summary import gather
from byname.link.naming import mentions_of
from byname.model import Mention
from byname.project.corpus import may_have_profile, profiles_of
from byname.store import corpus, results
from byname.store.sql import Connection

if TYPE_CHECKING:
    from byname.link.pipeline import Pipeline

_DIGEST = 8  # bytes


def pool(db: Connection, pipeline: "Pipeline") -> set[int]:
    """Gives each thread the mentions that the whole corpus supports.

    Returns the keys of the posts whose mentions changed.
    """
    if not (stored := corpus.summaries(db)):
        return set()
    threads, summaries, earlier = zip(*stored, strict=True)
    local, first_posts = gather(summaries)
    del stored, summaries
    predictions = Pooling(pipeline)(local)
    # With two decimals, a few more comments elsewhere change few scores.
    mentions = mentions_of(predictions, np.round(pipeline.scores(predictions), 2), pipeline.source)
    posts = local.groups.discussion.spans["post"][predictions.best["span"]]
    edges, changed = np.searchsorted(posts, first_posts).tolist(), set[int]()
    for number, (start, stop) in enumerate(pairwise(edges)):
        positions, found = (posts[start:stop] - first_posts[number]).tolist(), mentions[start:stop]
        decisions, before = _digests(positions, found), earlier[number] or b""
        if decisions != before:
            by_position = defaultdict(list)
            for position, mention in zip(positions, found, strict=True):
                by_position[position].append(mention)
            changed |= results.set_links(db, threads[number], by_position)
            corpus.save_decisions(db, threads[number], decisions)
            if decisions[:_DIGEST] != before[:_DIGEST]:
                profiles = []
                if any(map(may_have_profile, found)):
                    profiles = profiles_of(results.linked_thread(db, threads[number], by_position))
                corpus.replace_profiles(db, threads[number], profiles)
    return changed


def _digests(positions: list[int], mentions: list[Mention]) -> bytes:
    """A digest of who is mentioned where in a thread, and one of the scores and reasons."""
    entities = [(m.start, m.end, m.entity, m.name, m.type) for m in mentions]
    details = [(m.score, m.reason) for m in mentions]
    return b"".join(text_hash(repr(x)).to_bytes(_DIGEST) for x in ((positions, entities), details))
