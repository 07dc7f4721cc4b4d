"""The features by which a thread's predictions are weighed against the whole corpus."""

from copy import copy
from functools import cached_property
from typing import Self

import numpy as np

from byname.arrays import Array, Totals, join, maxima, pair, stacked, sums
from byname.link.candidates import NIL
from byname.link.features import span
from byname.link.model import AGAINST, CONTEXT, FOR, Feature
from byname.link.predictions import Predictions, prediction_rows
from byname.link.ranking import Ranking
from byname.link.subjects import Share, Votes, Wording, subject_of

CLEAR = 0.8  # the probability from which a fuller name in the thread settles a mention


class PooledSpans(span.Spans):
    """The spans of the corpus, whose groups are ranked as in `ranking`, and their `local` outcome."""

    def __init__(self, ranking: Ranking, local: Predictions) -> None:
        super().__init__(ranking)
        self.local = local

    @cached_property
    def in_other_threads(self) -> tuple[Array, Array]:
        """How many spans of each span's group other threads have, and their mean probability."""
        here, p = self.local.groups, self.local.is_name.astype(np.float64)
        count = self.groups.count[self.group] - here.count[here.of_span]
        total = self.groups.total(p)[self.group] - here.total(p)[here.of_span]
        return count, np.round((total + 0.25) / (count + 0.5), 5)


class PooledMentions:
    """Each span that may be a name, with the candidates of its thread and of the corpus.

    Attributes:
        rows: A `PREDICTION` for each, by span, with the corpus's `named_otherwise`.
        local_p, corpus_p: Its probability in its thread alone, and for its group in the corpus.
    """

    def __init__(self, ranking: Ranking, local: Predictions, kept: Array) -> None:
        self.groups, self.local, self.kept = ranking.groups, local, kept
        asked = np.union1d(local.rows["span"], np.flatnonzero(kept))
        position, row = join(self.groups.of_span[asked], ranking.group, self.groups.size)
        pooled = prediction_rows(ranking, asked[position], row)
        both = stacked(local.rows, pooled.compress(_may_follow(local, pooled)))
        keys = pair(both["span"], both["entity"])
        _, first, same = np.unique(keys, return_index=True, return_inverse=True)
        order = np.lexsort((first, both["span"][first]))
        is_local = np.arange(len(both)) < len(local.rows)
        self.local_p, self.corpus_p, self.named_here, named = (
            sums(same, both[name] * source, len(first))[order]
            for name in ("p", "named_otherwise")
            for source in (is_local, ~is_local)
        )
        self.rows = both.take(first[order])
        self.rows["named_otherwise"] = np.maximum(named, self.named_here)
        self.span = self.rows["span"].astype(np.int64)
        self.group, self.local_group = (
            self.groups.of_span[self.span],
            local.groups.of_span[self.span],
        )
        self.thread = local.groups.scope[self.local_group]
        self.weights = self.local_p * kept[self.span]
        self.votes = self.weights  # by which each counts for the same spelling in other threads
        self.is_contested = np.bincount(self.span)[self.span] > 1

    def given(self, p: Array) -> Self:
        """Returns the same, with these probabilities as what the other threads mean."""
        again = copy(self)
        again.votes = p * self.kept[self.span]
        vars(again).pop("elsewhere", None)
        return again

    def best(self, values: Array) -> Array:
        """Returns the greatest of the values among each candidate's rivals and itself."""
        greatest: Array = maxima(self.span, values, len(self.kept))[self.span]
        return greatest

    @cached_property
    def typical(self) -> Array:
        """The share of the other names of each one's thread that other threads have too."""
        here = self.local.groups
        is_name = here.total(self.kept) > 0
        is_shared = is_name & (self.groups.count[self.groups.of_span[here.first]] > here.count)
        shared, names = (
            sums(here.scope, x, here.scopes)[self.thread] for x in (is_shared, is_name)
        )
        share: Array = (shared - is_shared[self.local_group] + 0.25) / (
            names - is_name[self.local_group] + 0.5
        )
        return share

    @cached_property
    def elsewhere(self) -> tuple[Array, Array]:
        """How often other threads have this spelling, and the share where it means this."""
        entity, here = self.rows["entity"], self.local.groups
        count = self.groups.total(self.kept)[self.group] - here.total(self.kept)[self.local_group]
        meant = Totals(pair(self.group, entity), self.votes).own
        meant = meant - Totals(pair(self.local_group, entity), self.votes).own
        return count, np.round(meant / (count + 0.5), 5)

    def fits(self, name: str) -> Share:
        """Returns how far the words and the other names of its thread point to the candidate's subject."""
        here, subject = self.local.groups, subject_of(self.rows, name)
        weights = self.weights * self.local_p / np.sqrt(here.count[self.local_group])
        own = Votes(self.local_group, subject, weights, here.size).count(self.local_group, subject)
        words = self._wording.votes[name].count(self.thread, subject)
        less = own[0] - words[0] / 2, own[1] - words[1] / 2
        return Votes(self.thread, subject, weights, here.scopes).share(self.thread, subject, less)

    @cached_property
    def topic(self) -> Share:
        """How far its thread is about the candidate's topic."""
        return self.fits("topic")

    @cached_property
    def _wording(self) -> Wording:
        return Wording(self.local.groups.discussion)


def _may_follow(local: Predictions, pooled: Array) -> Array:
    """Whether each of the corpus's candidates is one for its span: not against clear evidence."""
    rows, here = local.rows, local.groups
    uses = here.count[here.of_span[rows["span"]]]
    is_clear = (rows["p"] > CLEAR) & (rows["named_otherwise"] > 0.5 * uses**0.5 + 0.1 * uses)
    is_settled = maxima(rows["span"], is_clear, len(local.kept))[pooled["span"]] > 0
    known = pair(rows["span"], rows["entity"])
    may: Array = ~is_settled | np.isin(pair(pooled["span"], pooled["entity"]), known)
    return may


S = Feature[PooledSpans]
M = Feature[PooledMentions]
# fmt: off
SPAN_FEATURES: list[S] = [
    *span.POOLED,
    S("local", FOR, "a name in its thread", lambda c: c.local.is_name),
    S("covering_local", AGAINST, "inside a name in its thread", lambda c: c.covering(c.local.is_name)),
    S("spans_elsewhere", CONTEXT, "spans in other threads", lambda c: c.in_other_threads[0]),
    S("name_elsewhere", FOR, "a name in other threads", lambda c: c.in_other_threads[1]),
    S("spans_here", CONTEXT, "spans in its thread", lambda c: c.local.groups.count[c.local.groups.of_span]),
]
MENTION_FEATURES: list[M] = [
    M("local_p", FOR, "its meaning in its thread", lambda c: c.local_p),
    M("corpus_p", FOR, "its meaning in the corpus", lambda c: c.corpus_p),
    M("meant_elsewhere", FOR, "its meaning in other threads", lambda c: c.elsewhere[1]),
    M("spans_elsewhere", CONTEXT, "spans in other threads", lambda c: c.elsewhere[0]),
    M("spans_here", CONTEXT, "spans in its thread", lambda c: c.local.groups.count[c.local_group]),
    M("corpus_share", CONTEXT, "much used in the corpus", lambda c: (c.groups.support / (sums(c.groups.scope, c.groups.support, c.groups.scopes)[c.groups.scope] + 100))[c.group]),
    M("typical", CONTEXT, "its thread is like the others", lambda c: c.typical),
    M("words", CONTEXT, "words", lambda c: c.groups.spelling["words"][c.group]),
    M("nil", CONTEXT, "no page", lambda c: c.rows["base"] == NIL),
    M("own_nil", CONTEXT, "no page", lambda c: c.rows["entity"] == c.groups.spelling["key"][c.group]),
    M("named_here", FOR, "named otherwise in its thread", lambda c: c.named_here),
    M("rival_named_here", AGAINST, "another is named in its thread", lambda c: c.best(c.named_here) - c.named_here),
    M("named_otherwise", FOR, "named otherwise in the corpus", lambda c: c.rows["named_otherwise"]),
    M("nearby", FOR, "named in the post or its parent", lambda c: c.rows["nearby"]),
    M("topic", FOR, "fits its thread's topic", lambda c: c.topic.share),
    M("family", FOR, "fits its thread's field", lambda c: c.fits("family").share),
    M("country", FOR, "fits its thread's country", lambda c: c.fits("country").share),
    M("thread_evidence", CONTEXT, "its thread has a topic", lambda c: np.minimum(c.topic.total, 30)),
    M("type_agrees", FOR, "type agrees", lambda c: c.local.groups.types[c.local_group, c.rows["type"]]),
]
# fmt: on
