"""The topic and the keyphrases of each of one name's documents."""

import numpy as np
from scipy import sparse

from byname.people.pairs import Corpus, strongest, weighted

KEYPHRASES = 15
REACH = 60  # words from the name
RECURRENCE = 1.0


def topics(corpus: Corpus) -> list[str | None]:
    """The topic with the most words in a document, those near the name counting for more."""
    counts, kinds = corpus.kinds((w.topic for w in corpus.vocabulary), 0.1 + corpus.nearness(REACH))
    return [kinds[column] for column in counts.toarray().argmax(axis=1)]


def keyphrases(corpus: Corpus) -> list[list[str]]:
    """The words and pairs of words that weigh most in a document.

    A phrase weighs by its use near the name, its rarity in the language, and its recurrence in the
    name's other documents: one that occurs nowhere else could connect nothing.
    """
    amounts, size = 0.05 + corpus.nearness(REACH), len(corpus.vocabulary)
    pairs, codes = corpus.phrases(2, amounts)
    first, second = np.divmod(codes, corpus.RADIX)
    rarity = np.minimum(corpus.rarity, 2)
    counts = sparse.hstack([corpus.counts(amounts), pairs], format="csr")
    others = np.maximum(np.bincount(counts.indices, minlength=counts.shape[1]) - 1, 0)
    rarities = np.concatenate([rarity, (rarity[first] + rarity[second]) / 2])
    heaviest = strongest(weighted(counts, rarities * others**RECURRENCE), KEYPHRASES)

    def spelt(column: int) -> str:
        words = [column] if column < size else [first[column - size], second[column - size]]
        return " ".join(corpus.vocabulary[word].folded for word in words)

    return [[*map(spelt, row)] for row in np.split(heaviest.indices, heaviest.indptr[1:-1])]
