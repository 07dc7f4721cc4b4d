"""Word vectors, by which two texts on one subject are alike though they share no word.

`data/LANG/vectors.npz` holds them, by the sorted hashes of the folded words.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from byname.people.features.lexicon import data_file
from byname.people.features.matrices import Array

FILE = "vectors.npz"
DIMENSIONS = 64
SCALE = 250  # about the length of a stored vector


def word_vectors(hashes: Array, langs: Sequence[str]) -> Array:
    """Returns a row for each word's hash, from the first language that has the word, or zeros."""
    rows = np.zeros((len(hashes), DIMENSIONS), np.float32)
    for known, vectors in filter(None, map(_table, reversed(langs))):
        at = np.minimum(np.searchsorted(known, hashes), len(known) - 1)
        found = known[at] == hashes
        rows[found] = vectors[at[found]]
    return rows / SCALE


@cache
def _table(lang: str) -> tuple[Array, Array] | None:
    if not (path := data_file(lang, FILE)):
        return None
    with np.load(path) as file:
        return file["hashes"], file["vectors"]
