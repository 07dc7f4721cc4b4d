"""The topic and the keyphrases of each of one name's documents."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from byname.people.features.matrices import Matrix, strongest, unit_rows, weighted
from byname.people.features.table import TermTable

KEYPHRASES = 10
CANDIDATES = 150  # of a document
REACH = 60  # words from the name
OWN_VOTE = 0.1  # a document's say in its own keyphrases, as if it were a neighbour this similar
VOTERS = 250  # documents whose votes are counted at a time


def topics(table: TermTable) -> list[str | None]:
    """Returns the topic with the most words in each document; those near the name count more."""
    counts, kinds = table.kinds(lambda term: term.topic, 0.1 + table.nearness(REACH))
    return [kinds[column] for column in counts.argmax(axis=1)]


def keyphrases(table: TermTable, *, alone: bool = False) -> list[list[str]]:
    """Returns the words and pairs of words that best describe each document.

    A phrase weighs by its use near the name and its rarity in the language. Unless `alone`, similar
    documents have a vote, since QT keeps a cluster whole only if all its pairs share features.
    """
    amounts, size = 0.05 + table.nearness(REACH), len(table.terms)
    pairs, codes = table.phrases(2, amounts)
    first, second = np.divmod(codes, table.RADIX)
    rarity = np.minimum(table.rarity, 3)
    counts = sparse.hstack([table.counts(amounts), pairs], format="csr")
    weights = weighted(counts, np.concatenate([rarity, (rarity[first] + rarity[second]) / 2]))
    recurring = np.flatnonzero(np.bincount(weights.indices) > 1)  # others could connect nothing
    candidates = strongest(unit_rows(weights)[:, recurring], CANDIDATES)

    def spelt(column: int) -> str:
        words = [column] if column < size else [first[column - size], second[column - size]]
        return " ".join(table.terms[word].folded for word in words)

    best = strongest(candidates if alone else sparse.vstack([*_votes(candidates)]), KEYPHRASES)
    return [[*map(spelt, recurring[row])] for row in np.split(best.indices, best.indptr[1:-1])]


def _votes(candidates: Matrix) -> Iterator[Matrix]:
    """Rows of the candidates that each document and those like it weigh most."""
    ballots = unit_rows(candidates)
    for start in range(0, candidates.shape[0], VOTERS):
        similarity = (candidates[start : start + VOTERS] @ candidates.T).toarray()
        np.fill_diagonal(similarity[:, start:], OWN_VOTE)
        yield strongest(sparse.csr_array(similarity**1.25 @ ballots), KEYPHRASES)
