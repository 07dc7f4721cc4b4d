"""95% intervals for shares of comments, where one author's comments are not independent.

docs/internals/intervals.md gives the method and its coverage.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import stdtrit

Numbers = NDArray[np.float64]

_UPPER_TAIL = 0.975


class Interval(NamedTuple):
    """Estimates with their bounds, one for each entity."""

    value: Numbers
    low: Numbers
    high: Numbers


class Group:
    """The comments of one group.

    Args:
        hits: For each entity (row) and author (column), the comments that name the entity.
        sizes: Each author's comments in this group; 0 for an author who wrote only in others.

    Attributes:
        share: Each entity's share of the comments, with its interval.
    """

    def __init__(self, hits: csr_array, sizes: Numbers) -> None:
        total, authors = sizes.sum(), np.count_nonzero(sizes)
        self._value: Numbers = hits.sum(axis=1) / total
        # Leaving out an author moves a share by (hits - share * size) / (total - size).
        scale = np.sqrt(1 - 1 / authors) / np.maximum(total - sizes, 1)
        self._hits, self._sizes = csr_array(hits.multiply(scale)), sizes * scale
        self._variance = np.maximum(self._covariance(self), 0)
        spread = self._value * (1 - self._value)
        trials = np.minimum(total, spread / np.maximum(self._variance, 1e-300))
        # Where all authors agree, nothing shows that a second comment adds anything.
        trials = np.where(self._variance < 1e-15, authors, trials)
        self.share = _wilson(self._value, trials, stdtrit(max(authors - 1, 1), _UPPER_TAIL))

    def minus(self, other: "Group") -> Interval:
        """Returns how much higher each share is here than in another group of the same authors."""
        scale = np.sqrt(self._variance * other._variance)
        correlation = np.clip(
            self._covariance(other) / np.where(scale < 1e-15, np.inf, scale), -1, 1
        )

        def margin(here: Numbers, there: Numbers) -> Numbers:
            return np.sqrt(np.maximum(here**2 + there**2 - 2 * correlation * here * there, 0))

        a, b = self.share, other.share
        value = a.value - b.value
        return Interval(
            value,
            value - margin(a.value - a.low, b.high - b.value),
            value + margin(a.high - a.value, b.value - b.low),
        )

    def _covariance(self, other: "Group") -> Numbers:
        """The jackknife's sum over authors, multiplied out so that the matrices stay sparse."""
        covariance: Numbers = (
            self._hits.multiply(other._hits).sum(axis=1)
            - other._value * (self._hits @ other._sizes)
            - self._value * (other._hits @ self._sizes)
            + self._value * other._value * (self._sizes @ other._sizes)
        )
        return covariance


def _wilson(share: Numbers, trials: Numbers, quantile: float) -> Interval:
    pull = quantile**2 / trials
    middle = (share + pull / 2) / (1 + pull)
    margin = np.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Interval(share, np.clip(middle - margin, 0, share), np.clip(middle + margin, share, 1))
