"""What is known of a language's words: how frequent, how ordinary, and about what."""

import zlib
from array import array
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from byname.text.folding import fold

PATH = Path(__file__).parent / "data" / "words.npz"
TOPICS = 64
STEM = 6
RARE = 2.0  # the Zipf frequency taken for a word that is not among the commonest
RARE_BUT_ORDINARY = 0.85  # and how ordinary it is taken to be if the dictionary has it

Vector = NDArray[np.float32]


class Word(NamedTuple):
    """A word as one language uses it."""

    key: str  # folded
    stem: str  # its first letters, which its inflections share
    row: int  # in the table of topics; for a rare word the last row, of zeros
    zipf: float  # the logarithm of its occurrences in a billion words
    ordinary: float  # the share of them that are outside names
    in_dictionary: bool  # in lower case


class _Table(NamedTuple):
    rows: dict[str, int]
    topics: NDArray[np.int8]
    weights: Vector  # lower for a word that is frequent in any language


@cache
def _table() -> _Table:
    with np.load(PATH) as file:
        keys = file["keys"].tobytes().decode().split()
        topics = np.vstack([file["topics"], np.zeros(TOPICS, np.int8)])
        zipfs = np.max([file[name] for name in file if name.startswith("zipf")], 0) / 10
    weights = np.append(1 / (1 + 10 ** (zipfs - 5)), 0).astype(np.float32)
    return _Table(dict(zip(keys, range(len(keys)), strict=True)), topics, weights)


class Vocabulary:
    """One language's view of the words. A language without figures borrows the English ones."""

    def __init__(self, lang: str) -> None:
        with np.load(PATH) as file:
            lang = lang if f"zipf_{lang}" in file else "en"
            self._zipfs: bytes = file[f"zipf_{lang}"].tobytes()
            self._shares: bytes = file[f"ordinary_{lang}"].tobytes()
            self._hashes = array("I", file[f"dictionary_{lang}"].astype("=u4").tobytes())
        self._rows = _table().rows
        self.word = lru_cache(50_000)(self._word)

    def _word(self, typed: str) -> Word:
        key = fold(typed)
        row, listed = self._rows.get(key), holds(self._hashes, hash_of(key))
        if row is None:
            ordinary = 1 if key.isdigit() else RARE_BUT_ORDINARY * listed
            return Word(key, key[:STEM], -1, RARE, ordinary, listed)
        zipf = max(RARE, self._zipfs[row] / 10)
        return Word(key, key[:STEM], row, zipf, self._shares[row] / 100, listed)


@cache
def vocabulary(lang: str) -> Vocabulary:
    """The vocabulary of a language, loaded once."""
    return Vocabulary(lang)


def hash_of(key: str) -> int:
    """What the dictionaries hold of a folded word."""
    return zlib.crc32(key.encode(errors="replace"))


def holds(numbers: "array[int]", number: int) -> bool:
    """Whether a sorted array has a number."""
    place = bisect_left(numbers, number)
    return place < len(numbers) and numbers[place] == number


def topic(words: Iterable[Word]) -> Vector:
    """What words are about, as a direction that compares across languages."""
    table, rows = _table(), np.array([word.row for word in words], np.intp)
    return direction(table.weights.take(rows) @ table.topics.take(rows, 0).astype(np.float32))


def direction(vector: Vector) -> Vector:
    """The vector at length one, or zeros."""
    return vector / np.float32(float(vector @ vector) ** 0.5 + 1e-3)
