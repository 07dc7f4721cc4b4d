"""What each two of one name's documents have in common, as square tables from 0 to about 1.

Words weigh by their rarity in the language at large, which is the same for two documents as for
two thousand, and in some measures also by their rarity among the documents at hand.
"""

import numpy as np

from byname.people.features.matrices import (
    Array,
    Matrix,
    cosines,
    indicator,
    normalised,
    present,
    products,
    weighted,
)
from byname.people.features.professions import clash
from byname.people.features.table import TermTable
from byname.people.features.vectors import word_vectors
from byname.people.features.words import Term

Tables = dict[str, Array]
Scopes = dict[str, Matrix]  # counts of words, by how near to the name they must be


def likenesses(table: TermTable) -> Tables:
    """Returns all measures, by name."""
    scopes = {
        "all": table.counts(np.ones(len(table.words))),
        "close": table.counts(table.nearness(8)),
        "near": table.counts(table.nearness(40)),
    }
    measures = (_words, _names, _meanings, _phrases, _kinds, _spellings)
    return {name: x for measure in measures for name, x in measure(table, scopes).items()}


def _words(table: TermTable, scopes: Scopes) -> Tables:
    """Shared words: anywhere, near the name, in the title, and the rare ones alone."""
    rarity, found = table.rarity, {}
    for scope, counts in scopes.items():
        found[f"{scope} words"] = cosines(weighted(counts, rarity), damping=6)
        here = weighted(counts, rarity * _rarity_here(counts))
        found[f"{scope} words here"] = cosines(here, damping=30)
    found["title"] = cosines(weighted(table.counts(table.in_title), rarity), damping=2)
    found["rare words"] = cosines(weighted(present(scopes["all"]), rarity > 2.7), damping=1)
    # Not normalised: one rare neighbour tells as much on a long page as in a snippet.
    rare_near = weighted(present(table.counts(table.nearness(15))), rarity**1.5 / 8)
    found["amount"] = np.log1p(products(rare_near)) ** 2 / 9
    return found


def _names(table: TermTable, scopes: Scopes) -> Tables:
    """Shared words that are mostly used in names: other people, places and organisations."""
    weights = table.rarity * table.in_names**2
    found = {f"{s} names": cosines(weighted(scopes[s], weights), 3) for s in ("all", "near")}
    pairs, codes = table.phrases(2, 0.15 + table.nearness(30))
    first, second = (table.rarity[w] * table.in_names[w] for w in np.divmod(codes, table.RADIX))
    shared = products(weighted(pairs, (first + second) * _rarity_here(pairs) / 12))
    return found | {"two-word names": np.log1p(3 * shared) ** 2 / 9}


def _meanings(table: TermTable, scopes: Scopes) -> Tables:
    """Cosines of the sums of word vectors, which may be below 0."""
    vectors = word_vectors(np.array([term.hash for term in table.terms], np.uint32), table.langs)
    vectors *= np.minimum(table.rarity, 2.2)[:, None] / 2
    sums = {f"{scope} meaning": counts @ vectors for scope, counts in scopes.items()}
    sums["adjacent meaning"] = table.counts(table.nearness(2.5)) @ vectors * 2
    sums["names' meaning"] = scopes["near"] @ (vectors * table.in_names[:, None])
    for scope in ("all", "near"):  # without what the documents have in common
        rows = sums[f"{scope} meaning"]
        rows = rows / np.sqrt((rows**2).sum(1, keepdims=True) + 0.5)
        sums[f"{scope} own meaning"] = 5 * (rows - rows.sum(0) / (len(rows) + 5))
    return {name: normalised(rows @ rows.T, damping=0.5) for name, rows in sums.items()}


def _phrases(table: TermTable, _: Scopes) -> Tables:
    """Shared pairs of words, and copied text."""
    everywhere = np.ones(len(table.words))
    anywhere, near = (table.phrases(2, each)[0] for each in (everywhere, table.nearness(20)))
    shared = products(present(table.phrases(3, everywhere)[0]))
    return {
        "phrases": cosines(present(anywhere)),
        "near phrases": cosines(near),
        "copied": shared / (np.minimum.outer(shared.diagonal(), shared.diagonal()) + 5),
    }


def _kinds(table: TermTable, _: Scopes) -> Tables:
    """Professions beside the name, and topics and eras round it: the same, and clearly others."""
    counts, fields = table.kinds(lambda term: term.field, table.nearness(4))
    topics = table.kinds(lambda term: term.topic, table.nearness(60))[0]
    eras = table.kinds(_era, table.nearness(30))[0]
    found = {}
    for kind, matrix, damping in (("field", counts, 0.2), ("topic", topics, 1), ("era", eras, 0.5)):
        found[kind] = alike = normalised(matrix @ matrix.T, damping)
        clearness = np.sqrt(alike.diagonal())
        found[f"other {kind}"] = np.maximum(np.outer(clearness, clearness) - alike, 0) ** 2
    shares = counts / (counts.sum(axis=1)[:, None] + np.float32(0.2))
    unrelated = np.array([[clash([a], [b]) for a in fields] for b in fields], np.float32)
    return found | {"unrelated field": (shares @ unrelated @ shares.T) ** 2}


def _era(term: Term) -> str | None:
    """The half-century of a year. All since 1950 are one."""
    word = term.folded
    is_year = len(word) == 4 and word.isdecimal() and "1500" < word < "2100"
    return str(min(int(word), 1950) // 50) if is_year else None


def _spellings(table: TermTable, _: Scopes) -> Tables:
    """How the name itself is written: its middle initials and the words beside it."""
    middle = indicator([reading.middle for reading in table.readings])[0]
    beside, words = indicator([reading.beside for reading in table.readings])
    same_middle, has_middle = cosines(middle), np.diff(middle.indptr) > 0
    rarity = table.rarity[np.array(words, int) // 2]
    return {
        "beside": cosines(weighted(beside, rarity), damping=4),
        "same middle": same_middle,
        "other middle": np.outer(has_middle, has_middle) & (same_middle == 0),
        "one middle": has_middle[:, None] != has_middle,
    }


def _rarity_here(matrix: Matrix) -> Array:
    """Inverse document frequency, smoothed so that a word in both of two documents counts."""
    documents = np.bincount(matrix.indices, minlength=matrix.shape[1])
    rarity: Array = np.log((matrix.shape[0] + 10) / (documents + 1)).astype(np.float32)
    return rarity
