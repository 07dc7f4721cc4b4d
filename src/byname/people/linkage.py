"""The default method: average linkage on the learned similarity, a block at a time."""

import hashlib
import zlib
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage

from byname.people.pairs import Corpus, Matrix, strongest, unit_rows, weighted
from byname.people.similarity import Evidence, same_person
from byname.people.words import Array

THRESHOLD = 0.35  # two groups join while the mean chance between their documents is this high
AT_ONCE = 500  # documents of a name; more go in blocks
BLOCK = 60  # new documents at a time: with their neighbours, about what the networks were fitted on
KEYWORDS = 40  # of a document, by which it is found again from a later block
COLUMNS = 2**20  # that keywords are hashed to


def group(name: str, texts: Sequence[str], langs: Sequence[str], bearers: float) -> list[int]:
    """A person's number for each text. The order of the texts does not matter."""
    digests = [hashlib.md5(text.encode(errors="replace")).digest() for text in texts]
    distinct = dict(sorted(zip(digests, texts, strict=True)))
    cluster = _at_once if len(distinct) <= AT_ONCE else _in_blocks
    persons = dict(zip(distinct, cluster(name, [*distinct.values()], langs, bearers), strict=True))
    return [persons[digest] for digest in digests]


def average_linkage(chances: Array, threshold: float = THRESHOLD) -> list[int]:
    """A cluster for each document, from the condensed chances of their pairs."""
    if not len(chances):
        return [1]
    tree = linkage(1 - chances.astype(float), "average")
    return [int(cluster) for cluster in fcluster(tree, 1 - threshold, "distance")]


def _at_once(name: str, texts: Sequence[str], langs: Sequence[str], bearers: float) -> list[int]:
    if len(texts) < 2:
        return [1] * len(texts)
    return average_linkage(same_person(Evidence.of(Corpus(name, texts, langs), bearers)))


def _in_blocks(name: str, texts: Sequence[str], langs: Sequence[str], bearers: float) -> list[int]:
    """Clusters each block together with the earlier documents most like it, and follows them.

    Memory so depends on the block, where a table of all pairs would grow with the square.
    """
    persons: list[int] = []
    earlier: list[Matrix] = []
    for start in range(0, len(texts), BLOCK):
        block = texts[start : start + BLOCK]
        keywords = _keywords(Corpus(name, block, langs))
        known = _nearest(keywords, sparse.vstack(earlier)) if earlier else []
        clusters = _at_once(name, [*(texts[i] for i in known), *block], langs, bearers)
        votes = Counter((cluster, persons[i]) for cluster, i in zip(clusters, known, strict=False))
        followed = {cluster: person for (cluster, person), _ in reversed(votes.most_common())}
        persons += [followed.get(c, 2 * start + c) for c in clusters[len(known) :]]
        earlier.append(keywords)
    return persons


def _keywords(corpus: Corpus) -> Matrix:
    """Each document's heaviest words as a unit vector, in columns that all blocks share."""
    kept = strongest(weighted(corpus.counts(0.2 + corpus.nearness(40)), corpus.rarity), KEYWORDS)
    codes = np.array([zlib.crc32(word.folded.encode()) % COLUMNS for word in corpus.vocabulary])
    entries = (unit_rows(kept).data, codes[kept.indices], kept.indptr)
    return sparse.csr_array(entries, shape=(kept.shape[0], COLUMNS))


def _nearest(new: Matrix, earlier: Matrix) -> list[int]:
    """The rows of `earlier` that are the nearest to some new document."""
    return sorted(set((earlier @ new.T).toarray().argmax(axis=0).tolist()))
