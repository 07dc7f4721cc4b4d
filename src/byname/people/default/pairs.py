"""The chance that two documents are about one person: first alone, then among the others.

The second step lets a weak likeness suffice where one person fills most of the documents, and not
in a crowd.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np
from scipy.spatial.distance import squareform

from byname.people.default.model import NamesakeModel, log_odds
from byname.people.features.likeness import Tables, likenesses
from byname.people.features.matrices import Array, normalised
from byname.people.features.table import TermTable

SMOOTHED = ("all words", "near words", "near names", "near meaning", "adjacent meaning")
GENRE = [0, 1, 4, 7]  # the traits that tell news from web pages: length, full name and prose


class PairFeatures(NamedTuple):
    """All that the model sees of one name's documents."""

    likenesses: Tables
    traits: Array  # a row for each document
    bearers: float

    @classmethod
    def of(cls, table: TermTable, bearers: float) -> Self:
        """Returns the features of the documents in `table`, for a name with so many bearers."""
        return cls(likenesses(table), table.traits(), bearers)

    @property
    def size(self) -> int:
        """The number of documents."""
        return len(self.traits)

    @property
    def commonness(self) -> float:
        """The logarithm of the name's bearers, within bounds."""
        return math.log10(min(max(self.bearers, 0.1), 3000))

    def prior_inputs(self, chances: Array) -> list[float]:
        """Returns what the name and the documents as a whole say of the number of persons."""
        size = self.size
        density = math.log((chances.sum() - size + 2) / (size * (size - 1) + 10))
        return [density, 1 / math.sqrt(size), self.commonness, *self.traits.mean(0)[GENRE]]


class PairChances(NamedTuple):
    """Square tables of the chance for each two documents."""

    alone: Array
    in_context: Array


def pair_chances(features: PairFeatures, model: NamesakeModel) -> PairChances:
    """Returns the chances for two or more documents."""
    alone = as_table(model.pair.chances(pair_inputs(features)))
    return PairChances(alone, as_table(model.context.chances(context_inputs(features, alone))))


def pair_inputs(features: PairFeatures) -> Array:
    """Returns a column for each pair, in the order of SciPy's condensed distances."""
    tables = [spread(name, table) for name, table in features.likenesses.items()]
    return _inputs(tables, list(features.traits.T), [features.commonness])


def context_inputs(features: PairFeatures, alone: Array) -> Array:
    """Returns a column for each pair: its chance `alone`, and the same between its neighbours."""
    identity = np.eye(features.size, dtype=np.float32)
    others = alone - identity
    closest, circle = _shares(alone**3), _shares(others**2 + identity * 0.3)
    tables = [
        log_odds(alone),
        log_odds(closest @ alone @ closest.T),
        np.sqrt(normalised(alone**2 @ alone**2)),
        *(normalised(circle @ features.likenesses[s] @ circle.T, 1e-4) for s in SMOOTHED),
    ]
    support = np.log((others.sum(1) + 0.2) / (features.size + 1))
    traits = [support, others.max(1), features.traits[:, 0]]
    return _inputs(tables, traits, features.prior_inputs(alone))


def as_table(chances: Array) -> Array:
    """Returns condensed chances as a square table, with 1 on its diagonal."""
    table: Array = squareform(chances)
    np.fill_diagonal(table, 1)
    return table


def spread(name: str, likeness: Array) -> Array:
    """Returns a likeness as an input. Shared words are few, so their low values are spread out."""
    return likeness if name.endswith("meaning") else np.sqrt(likeness, dtype=np.float32)


def _inputs(tables: list[Array], traits: list[Array], constants: list[float]) -> Array:
    """For each pair: its cell of each table, the lower and higher of each trait, the constants."""
    left, right = np.triu_indices(len(tables[0]), 1)

    def rows() -> Iterator[Array]:
        cells = left * len(tables[0]) + right
        yield from (table.take(cells) for table in tables)
        for trait in traits:
            yield np.minimum(trait[left], trait[right])
            yield np.maximum(trait[left], trait[right])
        yield from (np.full(len(left), constant, np.float32) for constant in constants)

    return np.array(list(rows()), np.float32)


def _shares(weights: Array) -> Array:
    shares: Array = weights / weights.sum(1, keepdims=True)
    return shares
