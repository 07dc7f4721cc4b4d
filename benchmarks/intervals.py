"""How often the 95% intervals of `byname compare` hold the truth: `python -m benchmarks.intervals`.

Each author has an own chance of naming an entity, drawn from a beta distribution around the true
share. Half of the authors write in both groups, and keep their inclination there.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import betaincinv

from benchmarks.common import heading, row
from byname.analysis.intervals import Group, Interval


class Audience(NamedTuple):
    authors: int  # in each group
    skew: float  # the spread of the logarithm of an author's comments
    correlation: float  # between two comments of one author
    shares: tuple[float, float]


class Coverage(NamedTuple):
    share: float
    difference: float
    independent: float  # of the difference, if each comment is taken to have its own author


AUDIENCES = {
    "One comment each": Audience(500, 0, 0.001, (0.10, 0.15)),
    "Heavy posters without favourites": Audience(500, 1.3, 0.001, (0.10, 0.15)),
    "Heavy posters with favourites": Audience(500, 1.3, 0.2, (0.10, 0.15)),
    "The same, and no true difference": Audience(500, 1.3, 0.2, (0.10, 0.10)),
    "Strong favourites": Audience(500, 1.3, 0.5, (0.20, 0.30)),
    "A rare name": Audience(500, 1.3, 0.1, (0.01, 0.02)),
    "A few authors write half": Audience(500, 2.0, 0.2, (0.10, 0.15)),
    "Few authors": Audience(30, 1.0, 0.2, (0.10, 0.15)),
    "Very few authors": Audience(8, 1.0, 0.2, (0.20, 0.30)),
}


def coverage(audience: Audience, samples: int = 40, entities: int = 100, seed: int = 0) -> Coverage:
    """Draws `samples` sets of authors, and for each `entities` independent entities."""
    random, found = np.random.default_rng(seed), []
    n, everyone = audience.authors, audience.authors * 3 // 2
    strength, truth = 1 / audience.correlation - 1, audience.shares[1] - audience.shares[0]
    for _ in range(samples):
        inclination, activity = random.random((entities, everyone)), random.normal(size=everyone)
        groups, rates = [], []
        for share, writers in zip(audience.shares, (np.s_[:n], np.s_[-n:]), strict=True):
            sizes = np.zeros(everyone, int)
            sizes[writers] = np.ceil(np.exp(audience.skew * activity[writers]))
            chances = betaincinv(share * strength, (1 - share) * strength, inclination)
            hits = random.binomial(sizes, chances)
            groups.append(Group(csr_array(hits.astype(float)), sizes.astype(float)))
            rates.append((hits.sum(axis=1) / sizes.sum(), sizes.sum()))
        difference = groups[1].minus(groups[0])
        naive = 1.96 * np.sqrt(sum(rate * (1 - rate) / total for rate, total in rates))
        found.append(
            (
                _holds(groups[0].share, audience.shares[0]),
                _holds(difference, truth),
                np.mean(abs(difference.value - truth) <= naive),
            )
        )
    return Coverage(*np.mean(found, axis=0))


def _holds(interval: Interval, truth: float) -> float:
    return float(np.mean((interval.low <= truth) & (truth <= interval.high)))


if __name__ == "__main__":
    heading("Audience", "Authors", "True shares", "Share", "Difference", "If independent")
    for name, audience in AUDIENCES.items():
        shares = " and ".join(f"{share:.0%}" for share in audience.shares)
        row([name, audience.authors, shares, *(f"{value:.1%}" for value in coverage(audience))])
