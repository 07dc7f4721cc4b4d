"""One name's documents as counts of their words, without boilerplate."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse

from byname.people.features.matrices import Array, Matrix
from byname.people.features.words import Term, TermReader

BESIDE = 8  # words from the name, within which a phrase is no sign of boilerplate


class TermTable:
    """The content words of one name's documents, each with its document and distance."""

    RADIX = 2**21  # of a phrase's code

    def __init__(self, name: str, texts: Sequence[str], langs: Sequence[str]) -> None:
        reader = TermReader(name, langs)
        self.langs = langs
        self.readings = [reader.read(text) for text in texts]
        self.terms = reader.terms
        self.in_names = np.array([word.in_names for word in self.terms], np.float32)
        self.rarity = np.array([word.rarity for word in self.terms], np.float32)
        words = np.concatenate([reading.words for reading in self.readings])
        content = self.rarity[words] > 0
        sizes = [len(reading.words) for reading in self.readings]
        self.words = words[content]
        self.documents = np.repeat(np.arange(len(texts)), sizes)[content]
        self.distance = np.concatenate([r.distance for r in self.readings])[content]
        self.in_title = np.concatenate([r.in_title for r in self.readings])[content]
        self._drop_boilerplate()

    def counts(self, amounts: Array) -> Matrix:
        """Returns the damped sum of an amount for each occurrence, by document and word."""
        return self._summed(self.words, amounts, len(self.terms))

    def nearness(self, reach: float) -> Array:
        """Returns for each occurrence 1 at the name, a third at `reach` words, and 0 far off."""
        return np.where(self.distance < 4 * reach, np.exp(-self.distance / reach), 0)

    def phrases(self, size: int, amounts: Array) -> tuple[Matrix, Array]:
        """Returns counts of runs of `size` words, up to 3, and each column's words as digits."""
        codes = self._codes(size)
        distinct, numbers = np.unique(codes * (amounts > 0), return_inverse=True)
        return self._summed(numbers, amounts * (codes > 0), len(distinct)), distinct

    def kinds(
        self, kind_of: Callable[[Term], str | None], amounts: Array
    ) -> tuple[Array, list[str | None]]:
        """Returns a dense table of counts by the kind of each word, and each column's kind."""
        near = np.flatnonzero(amounts)
        words, places = np.unique(self.words[near], return_inverse=True)
        numbers: dict[str | None, int] = {None: 0}
        kinds = (kind_of(self.terms[word]) for word in words.tolist())
        columns = np.array([numbers.setdefault(k, len(numbers)) for k in kinds], int)[places]
        sums = np.zeros((len(self.readings), len(numbers)), np.float32)
        np.add.at(sums, (self.documents[near], columns), amounts[near] * (columns > 0))
        return _damped(sums), list(numbers)

    def traits(self) -> Array:
        """Returns a row for each document: its length, its use of the name, and its kind of text.

        Running prose has more function words than a list, and fewer names and numbers.
        """
        is_number = np.array([term.folded.isdigit() for term in self.terms])
        kinds = np.array([self.rarity == 0, self.in_names * ~is_number, is_number], np.float32)
        rows = []
        for reading in self.readings:
            of_words = kinds.take(reading.words, axis=1)
            beside = of_words[:, reading.distance <= BESIDE]
            shares = of_words.sum(1) / len(reading.words), beside.sum(1) / (beside.shape[1] + 1)
            rows.append(np.concatenate([reading.traits, *shares]))
        return np.array(rows, np.float32)

    def _drop_boilerplate(self) -> None:
        """Forgets the mastheads, menus and footers that many documents have, away from the name."""
        total = len(self.readings)
        runs, numbers = np.unique(self._codes(3), return_inverse=True)
        is_away = self.distance > BESIDE
        many = self._in_many(numbers, len(runs), is_away | np.roll(is_away, -2), max(3, total / 4))
        stock = many & (runs[numbers] > 0)
        stock |= np.roll(stock, 1) | np.roll(stock, 2)
        ever_present = self._in_many(self.words, len(self.terms), is_away, max(4, 0.9 * total))
        kept = ~(stock | ever_present & is_away)
        self.words, self.documents = self.words[kept], self.documents[kept]
        self.distance, self.in_title = self.distance[kept], self.in_title[kept]

    def _in_many(self, terms: Array, width: int, is_away: Array, least: float) -> Array:
        """For each occurrence, whether its term is in that many documents, away from the name."""
        away = self._summed(terms, is_away, width)
        many: Array = np.bincount(away.indices, minlength=width)[terms] >= least
        return many

    def _codes(self, size: int) -> Array:
        """A number for the run of words from each occurrence; 0 if its document ends first."""
        codes: Array = self.words.astype(np.int64)
        for step in range(1, size):
            codes = codes * self.RADIX + np.roll(self.words, -step)
        codes[np.roll(self.documents, 1 - size) != self.documents] = 0
        codes[1 - size :] = 0
        return codes

    def _summed(self, terms: Array, amounts: Array, width: int) -> Matrix:
        used = np.flatnonzero(amounts)
        entries = (amounts[used].astype(np.float32), (self.documents[used], terms[used]))
        matrix = sparse.csr_array(entries, shape=(len(self.readings), width))
        matrix.data = _damped(matrix.data)
        return matrix


def _damped(sums: Array) -> Array:
    """1 stays 1, and more grows with its logarithm."""
    damped: Array = np.log1p(sums * np.float32(math.e - 1))
    return damped
