"""The default method: a batch of threads through each step. See docs/internals/linking.md."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from byname.arrays import Array, softmax
from byname.link.candidates import CandidateSource
from byname.link.coreference import find_antecedents
from byname.link.decode import decode
from byname.link.discussion import Discussion, tabulate
from byname.link.features import coherence, mention, prior, score, span
from byname.link.groups import Groups
from byname.link.model import Model, sigmoid
from byname.link.naming import mentions_of
from byname.link.own import OwnNames
from byname.link.predictions import Predictions, prediction_rows
from byname.link.proposal import Origin, Proposal
from byname.link.ranking import Ranking
from byname.link.spans import propose
from byname.link.subjects import Wording
from byname.link.words import Words
from byname.model import Mention, Spans, Thread
from byname.text.words import blank_addresses

POSSIBLE = 0.03  # the probability from which a span is given a meaning, for the corpus step


class Models:
    """The models of the default method."""

    def __init__(self) -> None:
        self.prior = Model("prior", prior.FEATURES)
        self.coherence = Model("coherence", coherence.FEATURES)
        self.span = Model("span", span.FEATURES)
        self.mention = Model("mention", mention.FEATURES)
        self.score = Model("score", score.FEATURES)


class Pipeline:
    """Links threads to the pages of `source`. A thread's result depends on no other thread."""

    def __init__(self, source: CandidateSource) -> None:
        self.source, self.models = source, Models()

    def __call__(
        self, threads: Sequence[Thread], spans: Sequence[Spans], *, given: bool, explain: bool
    ) -> list[list[Mention]]:
        """Returns the mentions of each post of `threads`. With `given`, one for each span."""
        found = [some for of_thread in spans for some in of_thread]
        predictions, context, places = self.outcome(threads, spans, given=given)
        mentions = mentions_of(predictions, self.scores(predictions), self.source)
        if explain:
            from byname.link.explain import explained

            read = (self.models.coherence, context), (self.models.mention, places)
            mentions = explained(mentions, predictions, *read)
        posts = by_post(predictions, mentions, len(found))
        if not given:
            return posts
        placed = [{(m.start, m.end): m for m in post} for post in posts]
        return [
            [replace(post[s.start, s.end], type=s.type) for s in some]
            for post, some in zip(placed, found, strict=True)
        ]

    def outcome(
        self, threads: Sequence[Thread], spans: Sequence[Spans], *, given: bool = False
    ) -> tuple[Predictions, coherence.Coherence, mention.Mentions]:
        """Returns the predictions for `threads`, and the features that chose their entities."""
        found = [some for of_thread in spans for some in of_thread]
        ranking, context = self.rank(Groups(self.read(threads, found, given=given)))
        every = np.ones(len(ranking.groups.of_span), bool)
        is_name, kept = (every * 1.0, every) if given else self.find_names(ranking)
        predictions, places = self.predict(ranking, is_name, kept, parents_of(threads))
        return predictions, context, places

    @cached_property
    def _own_names(self) -> OwnNames:
        return OwnNames(self.source.own_names)

    def read(self, threads: Sequence[Thread], spans: Spans, *, given: bool = False) -> Discussion:
        """Returns the words and possible names of `threads`, given the spans of all their posts."""
        words = Words(threads)
        if given:
            proposals = [{s[:2]: Proposal(Origin.GIVEN, s) for s in some} for some in spans]
        else:
            texts = [blank_addresses(post.text) for thread in threads for post in thread.posts]
            proposals = propose(texts, spans, words, self.source, self._own_names)
        return tabulate(threads, proposals, words)

    def rank(self, groups: Groups) -> tuple[Ranking, coherence.Coherence]:
        """Returns each group's likely candidates, and the features of the last pass."""
        wording, antecedents = Wording(groups.discussion), find_antecedents(groups)
        ranking = self.first_pass(prior.Prior(Ranking.look_up(groups, self.source), wording))
        ranking = self.next_pass(coherence.Coherence(ranking, antecedents, wording, self.source))
        context = coherence.Coherence(ranking, antecedents, wording, self.source)
        return self.last_pass(context), context

    def first_pass(self, context: prior.Prior) -> Ranking:
        """Returns the candidates that are likely, or that another name in the scope may mean."""
        ranking = context.ranking
        ranking = ranking.scored(self.models.prior.scores(context, ranking.is_contested))
        named = ranking.elsewhere(ranking.group, ranking.rows["entity"], ranking.groups.best_score)
        return ranking.pruned(0.003, 10, ranking.is_self | (named > 0.3))

    def next_pass(self, context: coherence.Coherence) -> Ranking:
        """Returns the candidates scored again, in the light of the other entities."""
        ranking = context.ranking
        ranking = ranking.scored(self.models.coherence.scores(context, ranking.is_contested))
        return ranking.pruned(0.003, 6, ranking.is_self)

    def last_pass(self, context: coherence.Coherence) -> Ranking:
        """Returns the few candidates among which each span of a group may still choose."""
        return self.next_pass(context).pruned(0.02, 5)

    def find_names(self, ranking: Ranking) -> tuple[Array, Array]:
        """Returns each span's probability of being a name, and whether to keep it."""
        context = span.Spans(ranking)
        scores = self.models.span.scores(context, np.ones(context.size, bool))
        return choose_spans(context.spans, sigmoid(scores))

    def predict(
        self, ranking: Ranking, is_name: Array, kept: Array, parents: Array
    ) -> tuple[Predictions, mention.Mentions]:
        """Returns what each span that may be a name means, and the features that settled it."""
        asked = np.flatnonzero(is_name >= POSSIBLE)
        context = mention.Mentions(ranking, asked, kept, parents, self.source)
        scores = np.log(context.p) + self.models.mention.scores(context, context.is_contested)
        rows = prediction_rows(ranking, context.span, context.row)
        rows["p"], rows["nearby"] = softmax(context.span, scores, len(kept)), context.nearby
        return Predictions(ranking.groups, is_name.astype(np.float32), kept, rows), context

    def scores(self, predictions: Predictions) -> Array:
        """Returns, for each mention, the probability that its span and its entity are right."""
        best = predictions.best
        scores = sigmoid(self.models.score.scores(predictions, np.ones(len(best), bool)))
        return np.where(best["own"], best["p"], scores).astype(np.float64)


def choose_spans(spans: Array, is_name: Array) -> tuple[Array, Array]:
    """Returns each span's probability, 1 for an own entity's name, and whether to keep it."""
    stated = spans["origin"] == Origin.OWN
    return np.where(stated, 1, is_name), decode(spans, is_name, stated)


def by_post(
    predictions: Predictions, mentions: Sequence[Mention], size: int
) -> list[list[Mention]]:
    """Returns the mentions of each of `size` posts."""
    posts: list[list[Mention]] = [[] for _ in range(size)]
    numbers = predictions.groups.discussion.spans["post"][predictions.best["span"]]
    for number, found in zip(numbers.tolist(), mentions, strict=True):
        posts[number].append(found)
    return posts


def parents_of(threads: Sequence[Thread]) -> Array:
    """Returns the number of each post's parent, or -1, with all posts numbered end to end."""
    parents: list[int] = []
    for thread in threads:
        numbers = {post.id: number for number, post in enumerate(thread.posts, len(parents))}
        parents += [numbers.get(post.parent or "", -1) for post in thread.posts]
    return np.array(parents, np.int64)
