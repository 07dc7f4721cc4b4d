"""Sparse matrices with a row for each document, and their cosines."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Array = NDArray[Any]
Matrix = Any  # scipy.sparse.csr_array

DENSE = 50_000  # cells up to which a dense product is the faster


def indicator(sets: Sequence[Iterable[Hashable]]) -> tuple[Matrix, list[Any]]:
    """Returns a row of ones for each set, and what the columns stand for."""
    numbers: dict[Hashable, int] = {}
    rows = [[numbers.setdefault(x, len(numbers)) for x in sorted(s, key=repr)] for s in sets]
    columns = np.array([column for row in rows for column in row], np.int32)
    entries = (np.ones(len(columns), np.float32), columns, np.cumsum([0, *map(len, rows)]))
    return sparse.csr_array(entries, shape=(len(rows), len(numbers))), list(numbers)


def weighted(matrix: Matrix, weights: Array) -> Matrix:
    """Returns the matrix with each column times its weight."""
    return _with_values(matrix, matrix.data * weights[matrix.indices])


def present(matrix: Matrix) -> Matrix:
    """Returns the matrix with no value above 1."""
    return _with_values(matrix, np.minimum(matrix.data, 1))


def strongest(matrix: Matrix, count: int) -> Matrix:
    """Returns the matrix with only the `count` highest values of each row."""
    kept = matrix.copy()
    for row in np.split(kept.data, kept.indptr[1:-1]):
        if len(row) > count:
            high = np.flatnonzero(row >= np.partition(row, -count)[-count])
            chosen = high[np.argsort(row[high], kind="stable")[-count:]]
            values = row[chosen]
            row[:] = 0
            row[chosen] = values
    kept.eliminate_zeros()
    return kept


def unit_rows(matrix: Matrix) -> Matrix:
    """Returns the matrix with each row at length 1."""
    lengths = np.sqrt(matrix.power(2).sum(axis=1)) + np.float32(1e-9)
    return _with_values(matrix, matrix.data / np.repeat(lengths, np.diff(matrix.indptr)))


def products(matrix: Matrix) -> Array:
    """Returns the dot product of each two rows, as a square table."""
    if matrix.shape[0] * matrix.shape[1] > DENSE:
        return np.asarray((matrix @ matrix.T).toarray())
    rows = matrix.toarray()
    return np.asarray(rows @ rows.T)


def cosines(matrix: Matrix, damping: float = 1e-9) -> Array:
    """Returns the cosine of each two rows, damped as by `normalised`."""
    return normalised(products(matrix), damping)


def normalised(table: Array, damping: float = 1e-9) -> Array:
    """Returns a table of dot products as cosines. `damping` lowers those of short vectors."""
    lengths = np.sqrt(table.diagonal() + np.float32(damping))
    scaled: Array = table / lengths / lengths[:, None]
    return scaled


def _with_values(matrix: Matrix, values: Array) -> Matrix:
    return sparse.csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)
