"""One name's documents as counts of their words, without boilerplate."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from byname.people.features.matrices import Array, Matrix
from byname.people.features.words import TermReader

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

    def kinds(self, kinds: Iterable[str | None], amounts: Array) -> tuple[Matrix, list[str | None]]:
        """Returns counts by the kind that each of the `terms` has, and each column's kind."""
        numbers: dict[str | None, int] = {None: 0}
        kind = np.array([numbers.setdefault(k, len(numbers)) for k in kinds])[self.words]
        return self._summed(kind, amounts * (kind > 0), len(numbers)), list(numbers)

    def traits(self) -> Array:
        """Returns a row for each document: its length, its use of the name, and its kind of text.

        Running prose has more function words than a list, and fewer names and numbers.
        """
        is_number = np.array([term.folded.isdigit() for term in self.terms])
        kinds = np.array([self.rarity == 0, self.in_names * ~is_number, is_number], np.float32)
        rows = []
        for reading in self.readings:
            of_words, is_beside = kinds[:, reading.words], reading.distance <= BESIDE
            beside = of_words[:, is_beside].sum(1) / (is_beside.sum() + 1)
            rows.append([*reading.traits, *of_words.mean(1), *beside])
        return np.array(rows, np.float32)

    def _drop_boilerplate(self) -> None:
        """Forgets the mastheads, menus and footers that many documents have, away from the name."""
        total = len(self.readings)
        runs, numbers = np.unique(self._codes(3), return_inverse=True)
        stock = self._in_many(numbers, len(runs), max(3, 0.25 * total)) & (runs[numbers] > 0)
        stock |= np.roll(stock, 1) | np.roll(stock, 2)
        ever_present = self._in_many(self.words, len(self.terms), max(4, 0.9 * total))
        kept = ~(stock | ever_present & (self.distance > BESIDE))
        self.words, self.documents = self.words[kept], self.documents[kept]
        self.distance, self.in_title = self.distance[kept], self.in_title[kept]

    def _in_many(self, terms: Array, width: int, least: float) -> Array:
        """For each occurrence, whether its term is in that many documents, away from the name."""
        away = self._summed(terms, self.distance > BESIDE, width)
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
        matrix.data = np.log1p(matrix.data * np.float32(math.e - 1))
        return matrix
