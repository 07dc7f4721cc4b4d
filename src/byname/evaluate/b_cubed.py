"""Extended B-cubed, as WePS-2 defines it: how well a clustering gathers what belongs together."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Sequence
from typing import NamedTuple


class BCubed(NamedTuple):
    """Precision, recall and F1, from 0 to 1."""

    p: float
    r: float
    f1: float


def b_cubed(gold: Sequence[Collection[Hashable]], predicted: Sequence[Hashable]) -> BCubed:
    """Returns the score of a clustering, given each item's gold classes and predicted cluster.

    An item without a gold class is not scored. At least one must have one.
    """
    cells = Counter((frozenset(g), c) for g, c in zip(gold, predicted, strict=True) if g)
    cluster_sizes: Counter[Hashable] = Counter()
    cells_of = defaultdict(list)
    for (classes, cluster), size in cells.items():
        cluster_sizes[cluster] += size
        for gold_class in classes:
            cells_of[gold_class].append((classes, cluster))
    precision = recall = 0.0
    for (classes, cluster), size in cells.items():
        related = dict.fromkeys(cell for c in sorted(classes, key=str) for cell in cells_of[c])
        right = [cell for cell in related if cell[1] == cluster]
        found = sum(cells[cell] / len(classes & cell[0]) for cell in right)
        precision += size * sum(cells[cell] for cell in right) / cluster_sizes[cluster]
        recall += size * found / sum(cells[cell] for cell in related)
    p, r = precision / cells.total(), recall / cells.total()
    return BCubed(p, r, 2 * p * r / (p + r))
