"""Pools each spelling's evidence over all threads, and weighs it against each thread's own."""

from dataclasses import replace

import numpy as np

from byname.arrays import Array, Totals, softmax, sums
from byname.corpus.features import MENTION_FEATURES, SPAN_FEATURES, PooledMentions, PooledSpans
from byname.link.discussion import Discussion
from byname.link.groups import Groups
from byname.link.model import Model, logit, sigmoid
from byname.link.pipeline import Pipeline, choose_spans
from byname.link.predictions import Predictions

LEAST_P = 0.01  # that a candidate is taken to have where only its thread or the corpus gives it
NAMES_FOR_HALF = 20  # in a thread, at which the corpus starts with half its weight


class Pooling:
    """The corpus step. It ranks the corpus as `pipeline` would rank one long thread."""

    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline = pipeline
        self.span_model = Model("corpus-span", SPAN_FEATURES)
        self.mention_model = Model("corpus-mention", MENTION_FEATURES)

    def __call__(self, local: Predictions) -> Predictions:
        """Returns the predictions for the corpus, given those for each of its threads alone."""
        ranking, _ = self.pipeline.rank(Groups(by_language(local.groups.discussion)))
        is_name, kept = self.choose_spans(PooledSpans(ranking, local))
        return self.choose_entities(PooledMentions(ranking, local, kept), is_name)

    def choose_spans(self, context: PooledSpans) -> tuple[Array, Array]:
        """Returns each span's probability of being a name, and whether to keep it."""
        scores = self.span_model.scores(context, np.ones(context.size, bool))
        return choose_spans(context.spans, sigmoid(logit(context.local.is_name) + scores))

    def choose_entities(self, context: PooledMentions, is_name: Array) -> Predictions:
        """Returns the predictions. A second pass lets each thread follow what the others became."""
        rows = context.rows.copy()
        rows["p"] = self.probabilities(context.given(self.probabilities(context)))
        return Predictions(context.groups, is_name, context.kept, rows)

    def probabilities(self, context: PooledMentions) -> Array:
        """Returns each candidate's probability among those of its span."""
        scores = starting_scores(context) + self.mention_model.scores(context, context.is_contested)
        return softmax(context.span, scores, len(context.kept))


def starting_scores(context: PooledMentions) -> Array:
    """Returns the scores that the model corrects: the corpus's count less in a longer thread."""
    here = context.local.groups
    names = sums(here.scope, here.total(context.kept) > 0, here.scopes)[context.thread]
    weight = 0.5 * NAMES_FOR_HALF / (NAMES_FOR_HALF + names)
    local, corpus = (np.log(p + LEAST_P) for p in (context.local_p, context.corpus_p))
    scores: Array = local + weight * (corpus - local)
    return scores


def by_language(threads: Discussion) -> Discussion:
    """Returns the same spans and words with a scope for each language, not each thread."""
    langs, scope = np.unique(threads.langs, return_inverse=True)
    spans = threads.spans.copy()
    spans["scope"] = scope[spans["scope"]]
    keys = scope[threads.words["scope"]].astype(np.int64) << 32 | threads.words["word"]
    counts = Totals(keys, threads.words["count"])
    example = np.zeros(len(counts.keys), np.int64)
    example[counts.of_row] = np.arange(len(keys))
    words = threads.words.take(example)
    words["scope"], words["count"] = counts.keys >> 32, np.minimum(counts.values, 60_000)
    return replace(threads, spans=spans, words=words, langs=langs.tolist())
