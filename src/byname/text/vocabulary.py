"""What is known of a language's words: how frequent they are, and how ordinary.

`data/LANG/words.npz` holds the figures, by the sorted hashes of the folded words.
"""

import zlib
from array import array
from bisect import bisect_left
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from byname.text.folding import fold
from byname.text.lists import DATA, languages

STEM = 6
RARE = 2.0  # the least Zipf frequency


class Word(NamedTuple):
    """A word as one language uses it."""

    key: str  # folded
    stem: str  # its first letters, which its inflections share
    zipf: float  # the logarithm of its occurrences in a billion words
    ordinary: float  # the share of them that are outside names
    in_dictionary: bool  # in lower case


class Vocabulary:
    """One language's words. A language without figures borrows the English ones."""

    def __init__(self, lang: str) -> None:
        is_known = lang in languages() and (DATA / lang / "words.npz").exists()
        with np.load(DATA / (lang if is_known else "en") / "words.npz") as file:
            self._hashes = array("I", file["hashes"].astype("=u4").tobytes())
            columns = (file[name].tobytes() for name in ("zipfs", "shares", "listed"))
            self._zipfs, self._shares, self._listed = columns
        self.word = lru_cache(50_000)(self._word)

    def _word(self, typed: str) -> Word:
        key = fold(typed)
        row = bisect_left(self._hashes, number := hash_of(key))
        if row == len(self._hashes) or self._hashes[row] != number:
            return Word(key, key[:STEM], RARE, float(key.isdigit()), False)
        zipf = max(RARE, self._zipfs[row] / 10)
        return Word(key, key[:STEM], zipf, self._shares[row] / 100, bool(self._listed[row]))


@cache
def vocabulary(lang: str) -> Vocabulary:
    """The vocabulary of a language, loaded once."""
    return Vocabulary(lang)


def hash_of(key: str) -> int:
    """The number by which a folded word is stored."""
    return zlib.crc32(key.encode(errors="replace"))
