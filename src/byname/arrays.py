"""Grouping and joining of NumPy columns. A group's result depends on its own rows alone.

Pick records with `take` and `compress`, and join them with `stacked`: indexing and `concatenate`
copy them field by field, which is many times as slow.
"""

from typing import Any

import numpy as np
import xxhash
from numpy.typing import NDArray

Array = NDArray[Any]


def text_hash(text: str) -> int:
    """Returns a number of 63 bits that stands for a text in any process."""
    return xxhash.xxh3_64_intdigest(text.encode("utf-8", "replace")) >> 1


def pair(first: Array, second: Array) -> Array:
    """Returns one number for each pair of a small whole number and any other, to group by."""
    mixed: Array = first.astype(np.int64) * np.int64(0x2545F4914F6CDD1D) + second
    return mixed


def stacked(*parts: Array) -> Array:
    """Returns arrays of records, which must all be of one type, end to end."""
    record = parts[0].dtype
    whole = np.dtype((np.void, record.itemsize))
    return np.concatenate([part.view(whole) for part in parts]).view(record)


def sums(group: Array, values: Any, size: int) -> Array:
    """Returns the sum of `values` for each of `size` numbered groups."""
    return np.bincount(group, values, size).astype(np.float64, copy=False)


def maxima(group: Array, values: Array, size: int, least: float = 0) -> Array:
    """Returns the greatest of `values` for each of `size` numbered groups, and at least `least`."""
    result = np.full(size, least, np.float64)
    np.maximum.at(result, group, values.astype(np.float64, copy=False))
    return result


def softmax(group: Array, scores: Array, size: int) -> Array:
    """Returns each row's share of its group's exponentiated `scores`."""
    weights = np.exp(scores - maxima(group, scores, size, -np.inf)[group])
    shares: Array = weights / sums(group, weights, size)[group]
    return shares


def ranks(group: Array, scores: Array) -> Array:
    """Returns each row's place in its group, 0 for the highest score. Ties keep their order."""
    order = np.lexsort((-scores, group))
    result = np.empty(len(order), np.int64)
    result[order] = np.arange(len(order)) - np.searchsorted(group[order], group[order])
    return result


def best_rows(group: Array, scores: Array) -> Array:
    """Returns the row with the highest score in each group that has rows, by group."""
    order = np.lexsort((-scores, group))
    return order[np.flatnonzero(np.diff(group[order], prepend=-1))]


def ranges(starts: Array, sizes: Array) -> tuple[Array, Array]:
    """Returns, for all the given ranges end to end, each element's range and the element."""
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (starts - np.cumsum(sizes) + sizes)[owner]


def join(wanted: Array, group: Array, size: int) -> tuple[Array, Array]:
    """Pairs each of `wanted` with the rows of that group, in a column sorted by group.

    Returns the positions in `wanted` and the rows.
    """
    sizes = np.bincount(group, minlength=size)
    return ranges((np.cumsum(sizes) - sizes)[wanted], sizes[wanted])


class Totals:
    """Sums of `values` by key. Indexing it with keys gives their sums, and 0 for unknown ones."""

    def __init__(self, keys: Array, values: Any = None) -> None:
        self.keys, self.of_row = np.unique(keys, return_inverse=True)
        self.values = sums(self.of_row, values, len(self.keys))

    def __getitem__(self, keys: Array) -> Array:
        rows = positions(self.keys, keys)
        found: Array = np.append(self.values, 0.0)[rows]
        return found

    @property
    def own(self) -> Array:
        """The sum for the key of each row that it was made from."""
        found: Array = self.values[self.of_row]
        return found


def positions(keys: Array, wanted: Array) -> Array:
    """Returns where each of `wanted` stands in the sorted `keys`, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    rows = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[rows] == wanted, rows, -1)
