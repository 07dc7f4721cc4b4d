"""What each pair of one name's documents has in common: the input of the learned similarity.

Words weigh by their rarity in the language at large, which is the same for two documents as for
two thousand, and in some measures also by their rarity among the documents at hand.
"""

import math
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from byname.people.words import Array, Reader

Matrix = Any  # scipy.sparse.csr_array: a row for each document

BESIDE = 8  # words from the name, within which a phrase is no sign of boilerplate


class Corpus:
    """The content words of one name's documents, each with its document and distance."""

    RADIX = 2**21  # of a phrase's code

    def __init__(self, name: str, texts: Sequence[str], langs: Sequence[str]) -> None:
        reader = Reader(name, langs)
        self.readings = [reader.read(text) for text in texts]
        self.vocabulary = reader.vocabulary
        self.rarity = np.array([word.rarity for word in self.vocabulary], np.float32)
        words = np.concatenate([reading.words for reading in self.readings])
        content = self.rarity[words] > 0
        sizes = [len(reading.words) for reading in self.readings]
        self.words = words[content]
        self.documents = np.repeat(np.arange(len(texts)), sizes)[content]
        self.distance = np.concatenate([r.distance for r in self.readings])[content]
        self.in_title = np.concatenate([r.in_title for r in self.readings])[content]
        self._drop_boilerplate()

    def counts(self, amounts: Array) -> Matrix:
        """The damped sum of an amount for each occurrence, by document and word."""
        return self._summed(self.words, amounts, len(self.vocabulary))

    def nearness(self, reach: float) -> Array:
        """For each occurrence: 1 at the name, a third at `reach` words, and nothing far off."""
        return np.where(self.distance < 4 * reach, np.exp(-self.distance / reach), 0)

    def phrases(self, size: int, amounts: Array) -> tuple[Matrix, Array]:
        """Counts of runs of up to three content words, and each column's words as digits."""
        codes = self._codes(size)
        distinct, numbers = np.unique(codes * (amounts > 0), return_inverse=True)
        return self._summed(numbers, amounts * (codes > 0), len(distinct)), distinct

    def kinds(self, kinds: Iterable[str | None], amounts: Array) -> tuple[Matrix, list[str | None]]:
        """Counts by the kind that each word of the vocabulary has, and each column's kind."""
        numbers: dict[str | None, int] = {None: 0}
        kind = np.array([numbers.setdefault(k, len(numbers)) for k in kinds])[self.words]
        return self._summed(kind, amounts * (kind > 0), len(numbers)), list(numbers)

    def _drop_boilerplate(self) -> None:
        """Forgets the mastheads, menus and footers that many documents have, away from the name."""
        total = len(self.readings)
        runs, numbers = np.unique(self._codes(3), return_inverse=True)
        stock = self._in_many(numbers, len(runs), max(3, 0.25 * total)) & (runs[numbers] > 0)
        stock |= np.roll(stock, 1) | np.roll(stock, 2)
        ever_present = self._in_many(self.words, len(self.vocabulary), max(4, 0.9 * total))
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


def likenesses(corpus: Corpus) -> dict[str, Array]:
    """Square tables of how much each two documents share, from 0 to about 1."""
    rarity, everywhere = corpus.rarity, np.ones(len(corpus.words))
    tables = {}
    counts = corpus.counts(everywhere)
    scopes = {
        "close": corpus.counts(corpus.nearness(8)),
        "near": corpus.counts(corpus.nearness(40)),
    }
    for scope, matrix in {"words": counts, **scopes}.items():
        tables[scope] = _cosines(weighted(matrix, rarity), damping=6)
        tables[f"{scope} here"] = _cosines(
            weighted(matrix, rarity * _rarity_here(matrix)), damping=30
        )
    tables["title"] = _cosines(weighted(corpus.counts(corpus.in_title), rarity), damping=2)
    tables["rare words"] = _cosines(weighted(_present(counts), rarity > 2.7), damping=1)
    # Not normalised: one rare neighbour tells as much on a long page as in a snippet.
    rare_near = weighted(_present(corpus.counts(corpus.nearness(15))), rarity**1.5 / 8)
    tables["amount"] = np.log1p(_products(rare_near)) ** 2 / 9
    anywhere, near = (corpus.phrases(2, each)[0] for each in (everywhere, corpus.nearness(20)))
    tables["phrases"], tables["near phrases"] = _cosines(_present(anywhere)), _cosines(near)
    shared = _products(_present(corpus.phrases(3, everywhere)[0]))
    tables["copied"] = shared / (np.minimum.outer(shared.diagonal(), shared.diagonal()) + 5)
    fields, _ = corpus.kinds((word.field for word in corpus.vocabulary), corpus.nearness(4))
    topics, _ = corpus.kinds((word.topic for word in corpus.vocabulary), corpus.nearness(60))
    for kind, matrix, damping in (("field", fields, 0.2), ("topic", topics, 1)):
        tables[kind] = alike = _cosines(matrix, damping)
        clearness = np.sqrt(alike.diagonal())
        tables[f"other {kind}"] = np.maximum(np.outer(clearness, clearness) - alike, 0) ** 2
    return tables | _spellings(corpus)


def _spellings(corpus: Corpus) -> dict[str, Array]:
    """How the name itself is written: its middle initials and the words beside it."""
    middle, _ = indicator([reading.middle for reading in corpus.readings])
    beside, words = indicator([reading.beside for reading in corpus.readings])
    same_middle, has_middle = _cosines(middle), np.diff(middle.indptr) > 0
    rarity = corpus.rarity[np.array(words, int) // 2]
    return {
        "beside": _cosines(weighted(beside, rarity), damping=4),
        "same middle": same_middle,
        "other middle": np.outer(has_middle, has_middle) & (same_middle == 0),
        "one middle": has_middle[:, None] != has_middle,
    }


def indicator(sets: Sequence[Iterable[Hashable]]) -> tuple[Matrix, list[Any]]:
    """A row of ones for each set, and what the columns stand for."""
    numbers: dict[Hashable, int] = {}
    rows = [[numbers.setdefault(x, len(numbers)) for x in sorted(s, key=repr)] for s in sets]
    columns = np.array([column for row in rows for column in row], np.int32)
    entries = (np.ones(len(columns), np.float32), columns, np.cumsum([0, *map(len, rows)]))
    return sparse.csr_array(entries, shape=(len(rows), len(numbers))), list(numbers)


def weighted(matrix: Matrix, weights: Array) -> Matrix:
    """The matrix with each column times its weight."""
    return _with_values(matrix, matrix.data * weights[matrix.indices])


def strongest(matrix: Matrix, count: int) -> Matrix:
    """The matrix with only the `count` highest values of each row."""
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
    """The matrix with each row at length 1."""
    lengths = np.sqrt(matrix.power(2).sum(axis=1)) + np.float32(1e-9)
    return _with_values(matrix, matrix.data / np.repeat(lengths, np.diff(matrix.indptr)))


def _present(matrix: Matrix) -> Matrix:
    return _with_values(matrix, np.minimum(matrix.data, 1))


def _with_values(matrix: Matrix, values: Array) -> Matrix:
    return sparse.csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def _rarity_here(matrix: Matrix) -> Array:
    """Inverse document frequency, smoothed so that a word in both of two documents counts."""
    documents = np.bincount(matrix.indices, minlength=matrix.shape[1])
    rarity: Array = np.log((matrix.shape[0] + 10) / (documents + 1)).astype(np.float32)
    return rarity


def _products(matrix: Matrix) -> Array:
    products: Array = (matrix @ matrix.T).toarray()
    return products


def _cosines(matrix: Matrix, damping: float = 1e-9) -> Array:
    return normalised(_products(matrix), damping)


def normalised(products: Array, damping: float = 1e-9) -> Array:
    """Dot products as cosines. `damping` distrusts vectors with little in them."""
    lengths = np.sqrt(products.diagonal() + np.float32(damping))
    cosines: Array = products / lengths / lengths[:, None]
    return cosines
