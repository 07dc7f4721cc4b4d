"""The chance that two groups of documents are about one person.

A group says more than its pairs do: how varied its documents are, and what share of all it has.
A stray document belongs to a large and varied group unless it is unlike that group as a whole.
"""

import numpy as np

from byname.people.default.model import log_odds
from byname.people.default.pairs import GENRE, PairChances, PairFeatures, spread
from byname.people.features.matrices import Array, normalised

CENTROIDS = (
    "all words here", "near words here", "close words", "all names", "near names", "all meaning",
    "near own meaning", "close meaning", "adjacent meaning", "names' meaning",
    "field", "topic", "beside", "phrases",
)  # fmt: skip
MEANS = (
    "unrelated field",
    "other topic",
    "same middle",
    "other middle",
    "other era",
    "two-word names",
)
COHERENCE = ("near words", "near meaning", "adjacent meaning", "names' meaning")


def group_inputs(features: PairFeatures, chances: PairChances, groups: Array) -> Array:
    """Returns a column for each pair of groups, in the order of SciPy's condensed distances.

    `groups` has each document's group, numbered from 0 without gaps. There are two or more.
    """
    sizes = np.bincount(groups)
    members = ((groups == np.arange(len(sizes))[:, None]) / sizes[:, None]).astype(np.float32)
    left, right = np.triu_indices(len(sizes), 1)
    is_left = sizes[left] <= sizes[right]
    small, large = np.where(is_left, left, right), np.where(is_left, right, left)
    cells, tables = small * len(sizes) + large, features.likenesses

    def means(table: Array) -> Array:
        between: Array = members @ table @ members.T
        return between

    def within(table: Array, between: Array) -> Array:
        """The mean of a group's own pairs; 0 for one document."""
        own: Array = between.diagonal() * sizes - members @ table.diagonal()
        return own / np.maximum(sizes - 1, 1)

    # Each document's best chance in each group.
    starts = np.cumsum(sizes) - sizes
    nearest = np.maximum.reduceat(chances.alone[np.argsort(groups)], starts).T
    linkage, alone = means(chances.in_context), means(chances.alone)
    pairs = [
        *map(log_odds, (linkage, alone, members @ nearest, (members @ nearest).T)),
        *(spread(name, normalised(means(tables[name]), 0.01)) for name in CENTROIDS),
        *(spread(name, means(tables[name])) for name in MEANS),
    ]
    rivals = linkage - np.diag(linkage.diagonal())
    traits = [
        np.log(sizes), sizes / features.size, sizes == 1, within(chances.alone, alone),
        rivals.max(1), rivals @ sizes / features.size, *(members @ features.traits[:, GENRE]).T,
    ]  # fmt: skip
    for name in COHERENCE:
        pairs.append(between := means(tables[name]))
        traits.append(within(tables[name], between))
    prior = [
        *features.prior_inputs(chances.alone), chances.in_context.mean(),
        sizes.max() / features.size, len(sizes) / features.size, np.log(len(sizes)),
    ]  # fmt: skip
    by_group = np.array(traits, np.float32)
    rows = [
        np.array([table.take(cells) for table in pairs]),
        by_group[:, small],
        by_group[:, large],
        np.broadcast_to(np.array(prior)[:, None], (len(prior), len(cells))),
    ]
    return np.vstack(rows, dtype=np.float32)
