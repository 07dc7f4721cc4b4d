"""Mention groups: the spans of a scope that are spelt alike, with their evidence pooled."""

import re
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np

from byname.arrays import Array, Totals, maxima, pair, sums
from byname.link.discussion import Before, Discussion
from byname.link.spellings import Case
from byname.model import SURE, TYPES
from byname.text.vocabulary import stem_hash

DERIVED_WEIGHT = 0.3  # of a span with other edges, as a share of the recogniser's score

_WORD = re.compile(r"[^\W\d_]{3,}")


class Groups:
    """The mention groups of a discussion, sorted by scope.

    Attributes:
        of_span: Each span's group.
        first: Each group's first span.
        weights: How much each span counts as a name.
    """

    def __init__(self, discussion: Discussion) -> None:
        self.discussion, spans = discussion, discussion.spans
        order = np.lexsort((spans["key"], spans["scope"]))
        is_first = np.ones(len(order), bool)
        is_first[1:] = (np.diff(spans["key"][order]) != 0) | (np.diff(spans["scope"][order]) != 0)
        self.first, self.of_span = order[is_first], np.empty(len(order), np.int64)
        self.of_span[order] = np.cumsum(is_first) - 1
        self.size, self.scopes = len(self.first), len(discussion.langs)
        self.spelling = spans.take(self.first)
        self.scope = self.spelling["scope"].astype(np.int64)
        self.keys = [discussion.keys[span] for span in self.first.tolist()]
        self.scores = discussion.scores
        self.weights = np.maximum(self.scores, DERIVED_WEIGHT * spans["source_score"])

    def total(self, values: Array | None) -> Array:
        """Returns each group's sum of a value of its spans."""
        return sums(self.of_span, values, self.size)

    def mean(self, values: Array) -> Array:
        """Returns each group's mean of a value of its spans, by their weights."""
        mean: Array = self.total(values * (self.weights + 0.01)) / self.total(self.weights + 0.01)
        return mean

    def independent(self, weights: Array) -> Array:
        """Returns each group's sum of its spans' weights, an author or a text counting once."""
        counts = []
        for name in ("author", "text"):
            voices = pair(self.of_span, self.discussion.spans[name])
            _, first, voice = np.unique(voices, return_index=True, return_inverse=True)
            strongest = np.zeros(len(weights))
            strongest[first] = maxima(voice, weights, len(first))
            counts.append(self.total(strongest))
        fewest: Array = np.minimum(*counts)
        return fewest

    @cached_property
    def count(self) -> Array:
        """How many spans each has."""
        return self.total(None)

    @cached_property
    def support(self) -> Array:
        """In how many independent comments each is a name."""
        return self.independent(self.weights)

    @cached_property
    def best_score(self) -> Array:
        """The highest weight among each one's spans."""
        return maxima(self.of_span, self.weights, self.size)

    @cached_property
    def sure(self) -> Array:
        """How many of each one's spans the recogniser is sure of."""
        return self.total(self.scores >= SURE)

    @cached_property
    def in_article(self) -> Array:
        """The highest weight among each one's spans in an article."""
        return maxima(self.of_span, self.weights * self.discussion.spans["in_article"], self.size)

    @cached_property
    def types(self) -> Array:
        """Each one's probability of each of `TYPES`, between columns for no type and a concept."""
        types = np.zeros((self.size, len(TYPES) + 2))
        for number, column in enumerate(self.discussion.spans["types"].T, 1):
            types[:, number] = self.mean(column)
        return types

    @cached_property
    def capitals(self) -> tuple[Array, Array]:
        """How often each has a capital where that tells something, and how often it has none."""
        spans = self.discussion.spans
        is_lower = spans["case"] == Case.LOWER
        tells = ~spans["caseless"] & (is_lower | (spans["before"] != Before.NOTHING))
        return self.total(tells & ~is_lower), self.total(tells & is_lower)

    @cached_property
    def occurrences(self) -> Array:
        """How often the text of its scope has each one's rarest word, and at least once."""
        words = self.discussion.words
        counts = Totals(pair(words["scope"], words["word"]), words["count"])
        return np.maximum(counts[pair(self.scope, self.spelling["word"])], 1)

    @cached_property
    def stems(self) -> tuple[Array, Array]:
        """The stems of the words of all keys, and for each its group."""
        stems = list(map(_stems, self.keys))
        owners = np.repeat(np.arange(self.size), list(map(len, stems)))
        return np.fromiter(chain.from_iterable(stems), np.int64, len(owners)), owners


@lru_cache(8000)
def _stems(key: str) -> tuple[int, ...]:
    return tuple(map(stem_hash, _WORD.findall(key)))
