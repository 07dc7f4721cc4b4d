"""Quality-threshold clustering (Heyer, Kruglyak and Yooseph 1999), by diameter."""

import numpy as np

from byname.people.features.matrices import Array

SEEDS = 48  # candidates that grow side by side


def qt_clusters(distances: Array, diameter: float) -> list[list[int]]:
    """Returns clusters in which no two elements are further apart than `diameter`, of any size.

    From each element a candidate grows by the element that widens it least. The largest candidate
    is a cluster, and the rest start again. Ties go to the lowest number.

    Two facts spare most of that work. A candidate that loses no member stays what it was. And none
    outgrows its seed's neighbours, so a seed with too few of them need not be tried.
    """
    near = distances <= diameter
    np.fill_diagonal(near, True)
    apart = np.where(near, distances, np.inf)
    np.fill_diagonal(apart, np.inf)
    left = np.ones(len(near), bool)
    neighbours = near.sum(axis=1)
    size = neighbours.copy()  # of each seed's candidate; an upper bound while it is not `grown`
    grown = neighbours == 1
    members = np.eye(len(near), dtype=bool)
    clusters = []
    while left.any():
        seed = int(size.argmax())
        if not grown[seed]:
            waiting = np.flatnonzero(left & ~grown)
            seeds = waiting[np.argsort(-size[waiting], kind="stable")[:SEEDS]]
            members[seeds] = _grow(apart, seeds, left)
            size[seeds], grown[seeds] = members[seeds].sum(axis=1), True
            continue
        cluster = np.flatnonzero(members[seed])
        clusters.append(cluster.tolist())
        left[cluster] = False
        neighbours -= near[cluster].sum(axis=0)
        grown &= ~members[:, cluster].any(axis=1)
        size = np.where(grown, size, neighbours) * left
    return clusters


def _grow(apart: Array, seeds: Array, left: Array) -> Array:
    """The members of each seed's candidate, as a row of flags."""
    members = np.zeros((len(seeds), len(left)), bool)
    rows = np.arange(len(seeds))
    members[rows, seeds] = True
    widths = np.where(left, apart[seeds], np.inf)  # to the furthest member; infinite if too far
    while len(rows):
        chosen = widths.argmin(axis=1)
        growing = np.isfinite(widths[np.arange(len(rows)), chosen])
        if not growing.all():
            rows, widths, chosen = rows[growing], widths[growing], chosen[growing]
        members[rows, chosen] = True
        np.maximum(widths, apart[chosen], out=widths)
    return members
