"""One training corpus on its way through the linker, giving each model its examples in turn."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from byname.arrays import Array, text_hash
from byname.corpus.features import PooledMentions, PooledSpans
from byname.corpus.pooling import Pooling, by_language, starting_scores
from byname.link.candidates import NIL, CandidateSource, Name
from byname.link.coreference import find_antecedents
from byname.link.features.coherence import Coherence
from byname.link.features.mention import Mentions
from byname.link.features.prior import Prior
from byname.link.features.span import Spans
from byname.link.groups import Groups
from byname.link.model import Model, logit
from byname.link.naming import entities_of
from byname.link.pipeline import parents_of
from byname.link.predictions import Predictions
from byname.link.ranking import Ranking
from byname.link.spellings import key_of
from byname.link.subjects import Wording
from training.linker.corpora import Corpus
from training.linker.targets import Choices, Targets
from training.linker.trees import Examples

# The models in the order of fitting, with their numbers of trees and leaves. Two are fitted
# twice, since in their second pass they read their own results.
STAGES = (
    ("prior", 60, 24), ("coherence", 60, 24), ("coherence", 220, 24), ("span", 200, 24),
    ("mention", 60, 12), ("corpus-span", 50, 12), ("corpus-mention", 40, 12),
    ("corpus-mention", 90, 12), ("score", 50, 8),
)  # fmt: skip
THINNED = 0.35  # the share of all but the best-known pages that a thinned base lacks


class Thinned(CandidateSource):
    """A base that lacks many pages, so that the models learn when to choose none."""

    def get_candidates(self, names: list[Name]) -> tuple[Array, Array]:
        rows, owners = super().get_candidates(names)
        kept = (rows["entity"] % 100 >= 100 * THINNED) | (rows["starter_popularity"] == 255)
        return rows[kept], owners[kept]


def stages(corpus: Corpus, pooling: Pooling, outcome: dict[str, Any]) -> Iterator[list[Examples]]:
    """Yields the examples for each of `STAGES`, going on with the models that `pooling` then has.

    `outcome` gets the targets, and the predictions for the threads alone and for the corpus.
    """
    pipeline, source, weight = pooling.pipeline, pooling.pipeline.source, corpus.source
    models = pipeline.models
    groups = Groups(
        pipeline.read(
            corpus.threads, [item.spans for item in corpus.items], given=corpus.layout == "given"
        )
    )
    targets, wording, antecedents = (
        Targets(corpus, groups),
        Wording(groups.discussion),
        find_antecedents(groups),
    )

    def choosing(
        model: Model[Any], context: Any, choices: Choices, start: Array | None = None
    ) -> Examples:
        rows, sets, right, weights = choices
        start = np.zeros(len(rows)) if start is None else start[rows]
        return Examples(model.matrix(context, rows), right, weights * weight.links, start, sets)

    def ranking_examples(model: Model[Any], context: Prior) -> Examples:
        return choosing(model, context, targets.for_groups(groups, context.rows, context.group))

    def span_examples(model: Model[Any], context: Spans, start: Array) -> Examples:
        rows = np.flatnonzero(targets.is_labelled * weight.spans)
        weights = targets.span_weights(groups)[rows] * weight.spans
        return Examples(model.matrix(context, rows), targets.is_name[rows], weights, start[rows])

    def score_examples(predictions: Predictions) -> Examples:
        best = predictions.best
        rows = np.flatnonzero(
            (targets.is_labelled & targets.is_typical)[best["span"]] * weight.scores
        )
        right = is_right(predictions, targets, source)[rows]
        weights = np.full(len(rows), weight.scores)
        return Examples(models.score.matrix(predictions, rows), right, weights, np.zeros(len(rows)))

    prior = Prior(Ranking.look_up(groups, source), wording)
    yield [ranking_examples(models.prior, prior)]
    first = Coherence(pipeline.first_pass(prior), antecedents, wording, source)
    yield [examples := ranking_examples(models.coherence, first)]
    second = Coherence(pipeline.next_pass(first), antecedents, wording, source)
    yield _halved(examples, ranking_examples(models.coherence, second))
    ranking = pipeline.last_pass(Coherence(pipeline.next_pass(first), antecedents, wording, source))
    del prior, first, second
    yield [span_examples(models.span, Spans(ranking), np.zeros(len(groups.of_span)))]
    is_name, kept = pipeline.find_names(ranking)
    places = Mentions(
        ranking, np.flatnonzero(targets.is_name | kept), kept, parents_of(corpus.threads), source
    )
    choices = targets.for_spans(groups, places.rows, places.span)
    yield [choosing(models.mention, places, choices, np.log(places.p))]
    local, _ = pipeline.predict(ranking, is_name, kept, parents_of(corpus.threads))
    pooled = PooledSpans(pipeline.rank(Groups(by_language(groups.discussion)))[0], local)
    yield [span_examples(pooling.span_model, pooled, logit(local.is_name))]
    is_name, kept = pooling.choose_spans(pooled)
    both = PooledMentions(pooled.ranking, local, kept)
    choices = targets.for_spans(groups, both.rows, both.span)
    yield [examples := choosing(pooling.mention_model, both, choices, starting_scores(both))]
    again = both.given(pooling.probabilities(both))
    yield _halved(examples, choosing(pooling.mention_model, again, choices, starting_scores(both)))
    outcome.update(targets=targets, alone=local, pooled=pooling.choose_entities(both, is_name))
    yield (
        [score_examples(local), score_examples(outcome["pooled"])]
        if corpus.bases != "thinned"
        else []
    )


def _halved(*passes: Examples) -> list[Examples]:
    return [examples._replace(weights=examples.weights / 2) for examples in passes]


def is_right(predictions: Predictions, targets: Targets, source: CandidateSource) -> Array:
    """Whether each mention's span and entity are right."""
    is_nil = (predictions.best["base"] == NIL).tolist()
    entities = entities_of(predictions, source)
    names = [text_hash(key_of(e.name)) * nil for e, nil in zip(entities, is_nil, strict=True)]
    return targets.is_right(predictions.best, names)
