"""Average linkage in rounds, each on the model's chances for the groups of the round before."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from byname.people.default.groups import group_inputs
from byname.people.default.model import NamesakeModel
from byname.people.default.pairs import PairChances, PairFeatures, as_table
from byname.people.features.matrices import Array

SEEDS = 0.8  # the mean chance of their pairs at which documents form the first groups
THRESHOLD = 0.35  # the chance at which two groups join in the end
ROUNDS = (0.3, 0.15, 0.0, 0.0)  # how far above that each round's threshold is
NEVER = -1e6  # as a chance: no mean of 500 by 500 pairs makes up for it


class Grouping(NamedTuple):
    """Each document's person, numbered from 0, and the last chance for each two documents."""

    persons: Array
    chances: Array


def agglomerate(
    features: PairFeatures,
    chances: PairChances,
    model: NamesakeModel,
    towns: Sequence[str | None] = (),
    threshold: float = THRESHOLD,
) -> Grouping:
    """Returns the persons of two or more documents.

    Documents that have `towns` are about one person if the town is the same, and else are not.
    """
    table = chances.in_context
    groups = average_linkage(_by_town(table, towns), SEEDS)
    for margin in ROUNDS:
        if not groups.any():
            break
        between = as_table(model.group.chances(group_inputs(features, chances, groups)))
        table = between[np.ix_(groups, groups)]
        count, groups = len(between), average_linkage(_by_town(table, towns), threshold + margin)
        if not margin and groups.max() + 1 == count:
            break
    return Grouping(groups, table)


def average_linkage(chances: Array, threshold: float) -> Array:
    """Returns a group for each row of a square table, numbered from 0.

    Groups join while the mean chance between their members is at least `threshold`.
    """
    tree = linkage(squareform(1 - chances.astype(float), checks=False), "average")
    groups: Array = fcluster(tree, 1 - threshold, "distance") - 1
    return groups


def _by_town(chances: Array, towns: Sequence[str | None]) -> Array:
    placed = [document for document, town in enumerate(towns) if town]
    if len(placed) < 2:
        return chances
    names, chances = np.array([towns[document] for document in placed]), chances.copy()
    chances[np.ix_(placed, placed)] = np.where(names == names[:, None], 1, NEVER)
    return chances
