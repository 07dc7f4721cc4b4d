"""The chance that two documents are about one person, from two small networks in turn.

The first sees a pair alone. The second sees it among the other documents, which is what adapts
the threshold: a weak likeness suffices where one person fills most of them, and not in a crowd.
"""

import json
import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from byname.people.lexicon import DATA
from byname.people.pairs import Corpus, likenesses, normalised
from byname.people.words import Array

WEIGHTS = DATA / "similarity.json"
FEW = 6  # documents, among which the second network counts no more than the first


class Network(NamedTuple):
    """One hidden layer. Inputs have a row for each feature and a column for each pair."""

    hidden: Array
    hidden_bias: Array
    output: Array
    output_bias: Array

    def chances(self, inputs: Array) -> Array:
        layer = np.maximum(self.hidden @ inputs + self.hidden_bias[:, None], 0)
        chances: Array = expit(self.output @ layer + self.output_bias)
        return chances


class Evidence(NamedTuple):
    """All that the networks see of one name's documents."""

    likenesses: dict[str, Array]
    traits: Array  # a row for each document
    bearers: float

    @classmethod
    def of(cls, corpus: Corpus, bearers: float) -> "Evidence":
        traits = np.array([reading.traits for reading in corpus.readings], np.float32)
        return cls(likenesses(corpus), traits, bearers)


def same_person(evidence: Evidence, networks: tuple[Network, ...] | None = None) -> Array:
    """The chance for each pair, in the order of SciPy's condensed distances."""
    alone, together = networks or _networks()
    first_guess = alone.chances(pair_inputs(evidence))
    revised = together.chances(context_inputs(evidence, first_guess))
    trust = len(evidence.traits) / (len(evidence.traits) + FEW)
    chances: Array = expit(trust * _odds(revised) + (1 - trust) * _odds(first_guess))
    return chances


def pair_inputs(evidence: Evidence) -> Array:
    """The first network's inputs."""
    tables = [np.sqrt(table, dtype=np.float32) for table in evidence.likenesses.values()]
    return _inputs(tables, list(evidence.traits.T), [_commonness(evidence)])


def context_inputs(evidence: Evidence, first_guess: Array) -> Array:
    """The second network's inputs: the first guess, and the same between the pair's neighbours."""
    size = len(evidence.traits)
    others = np.zeros((size, size), np.float32)
    others[np.triu_indices(size, 1)] = first_guess
    others += others.T
    guess = others + np.eye(size, dtype=np.float32)
    closest = _shares(guess**3)
    circle = _shares(others**2 + np.eye(size, dtype=np.float32) * 0.3)
    tables = [
        _odds(guess),
        _odds(closest @ guess @ closest.T),
        np.sqrt(normalised(guess**2 @ guess**2)),
        *(normalised(circle @ evidence.likenesses[s] @ circle.T) for s in ("words", "near")),
    ]
    traits = [np.log((others.sum(1) + 0.2) / (size + 1)), others.max(1), evidence.traits[:, 0]]
    density = math.log((others.sum() + 2) / (size * (size - 1) + 10))
    return _inputs(tables, traits, [density, 1 / math.sqrt(size), _commonness(evidence)])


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


def _commonness(evidence: Evidence) -> float:
    return math.log10(min(max(evidence.bearers, 0.1), 3000))


def _odds(chances: Array) -> Array:
    odds: Array = logit(np.clip(chances, 0.005, 0.995))
    return odds


def _shares(weights: Array) -> Array:
    shares: Array = weights / weights.sum(1, keepdims=True)
    return shares


@cache
def _networks() -> tuple[Network, ...]:
    stored = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return tuple(
        Network(**{name: np.array(values, np.float32) for name, values in network.items()})
        for network in stored
    )
