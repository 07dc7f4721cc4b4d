"""The default method on one name's texts, in blocks if there are many."""

import hashlib
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from byname.people.default.linkage import Grouping, agglomerate
from byname.people.default.model import bundled_model
from byname.people.default.pairs import PairFeatures, pair_chances
from byname.people.features.matrices import Matrix, strongest, unit_rows, weighted
from byname.people.features.table import TermTable

AT_ONCE = 400  # documents of a name; more go in blocks
BLOCK = 60  # new documents at a time: with their neighbours, about what the model was fitted on
KEYWORDS = 40  # of a document, by which it is found again from a later block
COLUMNS = 2**20  # that keywords are hashed to

Towns = Sequence[str | None]


def group(
    name: str, texts: Sequence[str], langs: Sequence[str], bearers: float, towns: Towns
) -> list[int]:
    """Returns a person's number for each text. The order of the texts does not matter.

    Args:
        name: The name that the texts share.
        texts: Any number of them. Copies count once.
        langs: Their languages, the main one first.
        bearers: How many people have the name.
        towns: For each text, the town where it has the person work, or None.
    """
    digests = [hashlib.sha1(text.encode(errors="replace")).digest() for text in texts]
    distinct = dict(sorted((digest, number) for number, digest in enumerate(digests)))
    texts, towns = [texts[i] for i in distinct.values()], [towns[i] for i in distinct.values()]
    if len(texts) <= AT_ONCE:
        clusters = compare(name, texts, langs, bearers, towns).persons.tolist()
    else:
        clusters = _in_blocks(name, texts, langs, bearers, towns)
    persons = dict(zip(distinct, clusters, strict=True))
    return [persons[digest] for digest in digests]


def compare(
    name: str, texts: Sequence[str], langs: Sequence[str], bearers: float, towns: Towns
) -> Grouping:
    """Returns the persons and the chances for up to `AT_ONCE` texts, given as for `group`."""
    if len(texts) < 2:
        return Grouping(np.zeros(len(texts), int), np.eye(len(texts)))
    features, model = PairFeatures.of(TermTable(name, texts, langs), bearers), bundled_model()
    return agglomerate(features, pair_chances(features, model), model, towns)


def _in_blocks(
    name: str, texts: Sequence[str], langs: Sequence[str], bearers: float, towns: Towns
) -> list[int]:
    """Clusters each block with earlier documents like it or of its towns, and follows them.

    Memory so depends on the block, where a table of all pairs would grow with the square.
    """
    persons: list[int] = []
    first_in = {town: number for number, town in reversed([*enumerate(towns)]) if town}
    earlier: list[Matrix] = []
    for start in range(0, len(texts), BLOCK):
        block = range(start, min(start + BLOCK, len(texts)))
        keywords = _keywords(TermTable(name, [texts[i] for i in block], langs))
        known = _nearest(keywords, sparse.vstack(earlier)) if earlier else []
        neighbours = {
            first_in[town] for i in block if (town := towns[i]) and first_in[town] < start
        }
        known = sorted({*known, *neighbours})
        both = [*known, *block]
        found = compare(name, [texts[i] for i in both], langs, bearers, [towns[i] for i in both])
        clusters = found.persons.tolist()
        votes = Counter((cluster, persons[i]) for cluster, i in zip(clusters, known, strict=False))
        followed = {cluster: person for (cluster, person), _ in reversed(votes.most_common())}
        persons += [followed.get(c, 2 * start + c) for c in clusters[len(known) :]]
        earlier.append(keywords)
    return persons


def _keywords(table: TermTable) -> Matrix:
    """Each document's heaviest words as a unit vector, in columns that all blocks share."""
    kept = strongest(weighted(table.counts(0.2 + table.nearness(40)), table.rarity), KEYWORDS)
    codes = np.array([term.hash % COLUMNS for term in table.terms])
    entries = (unit_rows(kept).data, codes[kept.indices], kept.indptr)
    return sparse.csr_array(entries, shape=(kept.shape[0], COLUMNS))


def _nearest(new: Matrix, earlier: Matrix) -> list[int]:
    """The rows of `earlier` that are the nearest to some new document."""
    return sorted(set((earlier @ new.T).toarray().argmax(axis=0).tolist()))
