"""How frequent a language's words are, and how ordinary.

`data/CODE/words.npz` holds the figures, by the sorted hashes of the folded words.
"""

import zlib
from array import array
from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from byname.text.folding import fold

STEM = 6  # letters that a word's inflections share
RARE = 2.0  # the least Zipf frequency
STOPWORD = 6.0  # the Zipf frequency of a function word in a language without figures


class Word(NamedTuple):
    """A word as one language uses it."""

    key: str  # folded
    zipf: float  # the logarithm of its occurrences in a billion words
    ordinary: float  # the share of them that are outside names
    in_dictionary: bool  # in lower case


class Vocabulary:
    """One language's words: those in the file at `path`, or else only its `stopwords`."""

    def __init__(self, path: Path | None, stopwords: Iterable[str]) -> None:
        if path:
            with np.load(path) as file:
                hashes, *columns = (file[name] for name in ("hashes", "zipfs", "shares", "listed"))
        else:
            hashes = np.unique([word_hash(word) for word in stopwords])
            columns = [np.full(len(hashes), n, np.uint8) for n in (10 * STOPWORD, 100, 1)]
        self._hashes = array("I", hashes.astype("=u4").tobytes())
        self._zipfs, self._shares, self._listed = (column.tobytes() for column in columns)
        self.word = lru_cache(50_000)(self._word)

    def _word(self, typed: str) -> Word:
        """Returns the figures of a word in any letter case."""
        key = fold(typed)
        row = bisect_left(self._hashes, number := word_hash(key))
        if row == len(self._hashes) or self._hashes[row] != number:
            return Word(key, RARE, float(key.isdigit()), False)
        zipf = max(RARE, self._zipfs[row] / 10)
        return Word(key, zipf, self._shares[row] / 100, bool(self._listed[row]))

    def figures(self, hashes: NDArray[np.uint32]) -> tuple[NDArray[np.float64], ...]:
        """Returns the `zipf` and the `ordinary` of many words, given their `word_hash`es."""
        known = np.frombuffer(self._hashes, np.uint32)
        if not len(known):
            return np.full(len(hashes), RARE), np.zeros(len(hashes))
        rows = np.minimum(np.searchsorted(known, hashes), len(known) - 1)
        found = known[rows] == hashes
        zipfs, shares = (np.frombuffer(x, np.uint8)[rows] for x in (self._zipfs, self._shares))
        return np.maximum(found * zipfs / 10, RARE), found * shares / 100


def word_hash(key: str) -> int:
    """Returns the number by which a folded word is stored."""
    return zlib.crc32(key.encode("utf-8", "replace"))


def stem_hash(key: str) -> int:
    """Returns a number of 28 bits that a folded word shares with its inflections."""
    return word_hash(key.removesuffix("s")[:STEM]) >> 4
