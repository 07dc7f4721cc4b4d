"""What is known of the commonest words: how frequent, how ordinary, and about what."""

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
RARE = 2.0  # the Zipf frequency taken for a word that is not listed

Vector = NDArray[np.float32]


class Word(NamedTuple):
    """A word as one language uses it."""

    key: str  # folded
    stem: str  # its first letters, which its inflections share
    row: int  # in the table of topics; the last row, of zeros, if it is not listed
    zipf: float  # the logarithm of its occurrences in a billion words
    ordinary: float  # the share of them that are outside names


class _Table(NamedTuple):
    rows: dict[str, int]
    topics: NDArray[np.int8]
    weights: Vector  # lower for a word that is frequent in any language
    columns: dict[str, bytes]


@cache
def _table() -> _Table:
    with np.load(PATH) as file:
        keys = file["keys"].tobytes().decode().split()
        topics = np.vstack([file["topics"], np.zeros(TOPICS, np.int8)])
        columns = {name: file[name] for name in file if name.startswith(("zipf", "ordinary"))}
    zipfs = np.max([column for name, column in columns.items() if name.startswith("zipf")], 0) / 10
    weights = np.append(1 / (1 + 10 ** (zipfs - 5)), 0).astype(np.float32)
    rows = dict(zip(keys, range(len(keys)), strict=True))
    return _Table(rows, topics, weights, {name: c.tobytes() for name, c in columns.items()})


class Vocabulary:
    """One language's view of the words. A language without figures borrows the English ones."""

    def __init__(self, lang: str) -> None:
        self._rows, _, _, columns = _table()
        self._zipfs = columns.get(f"zipf_{lang}", columns["zipf_en"])
        self._shares = columns.get(f"ordinary_{lang}", columns["ordinary_en"])
        self.word = lru_cache(100_000)(self._word)

    def _word(self, typed: str) -> Word:
        key = fold(typed)
        row = self._rows.get(key)
        if row is None:
            return Word(key, key[:STEM], -1, RARE, float(key.isdigit()))
        zipf = max(RARE, self._zipfs[row] / 10)
        return Word(key, key[:STEM], row, zipf, self._shares[row] / 100)


@cache
def vocabulary(lang: str) -> Vocabulary:
    """The vocabulary of a language, loaded once."""
    return Vocabulary(lang)


def topic(words: Iterable[Word]) -> Vector:
    """What words are about, as a sum that compares across languages by its direction."""
    table, rows = _table(), np.array([word.row for word in words], np.intp)
    return table.weights.take(rows) @ table.topics.take(rows, 0).astype(np.float32)


def direction(vector: Vector) -> Vector:
    """The vector at length one, or zeros."""
    return vector / (float(vector @ vector) ** 0.5 + 1e-3)
