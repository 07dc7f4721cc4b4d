"""Antecedents: the other names in a scope that a mention group may be a form of."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from byname.arrays import Array, join
from byname.link.groups import Groups
from byname.model import SURE
from byname.text.spelling import edit_budget, sound, tokens
from byname.text.variants import Part, Tokens, full_forms, initials, likeness

ANTECEDENT = np.dtype(
    [("group", "<i8"), ("other", "<i8"), ("part", "u1"), ("misspelt", "<f4"), ("shortened", "?")]
)

LEAST_SCORE = 0.3  # of a name that others may follow
FEW = 8  # comments with a name, up to which it may follow a fuller one that only one has
LEAST_SHARE = 0.02  # of a name's comments that must use the fuller one, beyond that
REAL_WORD = 0.6  # how ordinary a word must be not to be a misspelling
MOST_TOKENS = 8
MOST_BEARERS = 8  # names that are kept for one word, the best supported first
MOST_ALIKE = 3  # and for one beginning or sound
MOST_FUZZY = 1000  # words that are searched for misspellings, so that a huge scope stays linear


class _Name(NamedTuple):
    tokens: Tokens
    marks: tuple[str, ...]  # by which other names find it
    probes: tuple[str, ...]  # by which it finds others
    word: str  # its last long word, in which a misspelling is sought


def find_antecedents(groups: Groups) -> Array:
    """Returns an `ANTECEDENT` for each group and each other that it may stand for."""
    names, found = list(map(_name, groups.keys)), list[tuple[int, int, int, float, bool]]()
    order = np.lexsort((-groups.support, groups.scope)).tolist()
    is_name = (groups.best_score >= LEAST_SCORE).tolist()
    edges = np.searchsorted(groups.scope, np.arange(groups.scopes + 1)).tolist()
    for start, stop in pairwise(edges):
        if stop - start > 1:
            found += _in_scope(order[start:stop], names, is_name)
    antecedents = np.array(found, ANTECEDENT)
    antecedents = antecedents[~_are_two_names(groups, antecedents)[antecedents["other"]]]
    is_word = groups.spelling["ordinary"][antecedents["group"]] > REAL_WORD
    possible: Array = antecedents[~is_word | (antecedents["misspelt"] == 0)]
    return possible


def _are_two_names(groups: Groups, antecedents: Array) -> Array:
    """Whether more posts name each group's first and last part apart than use it whole."""
    spans = np.flatnonzero(groups.scores >= SURE)
    spans = spans[np.argsort(groups.of_span[spans], kind="stable")]
    posts = []
    for part in (Part.FIRST, Part.LAST):
        some = antecedents[(antecedents["part"] == part) & ~antecedents["shortened"]]
        position, row = join(some["group"], groups.of_span[spans], groups.size)
        posts.append(some["other"][position] << 32 | groups.discussion.spans["post"][spans[row]])
    apart: Array = np.bincount(np.intersect1d(*posts) >> 32, minlength=groups.size)
    return (apart > 1) & (apart > groups.count)


def _in_scope(
    members: list[int], names: list[_Name], is_name: list[bool]
) -> Iterator[tuple[int, int, int, float, bool]]:
    bearers: defaultdict[str, list[int]] = defaultdict(list)
    for group in members:
        for mark in names[group].marks if is_name[group] else ():
            bearers[mark].append(group)
    near = _near([names[group].word for group in members], bearers)
    for group in members:
        name, others = names[group], set[int]()
        for probe in (*name.probes, *near.get(name.word, ())):
            if probe in bearers:
                others.update(bearers[probe][: MOST_BEARERS if probe[0] != "~" else MOST_ALIKE])
        others.discard(group)
        for other in sorted(others):
            if found := likeness(name.tokens, names[other].tokens):
                yield group, other, *found


def _near(words: list[str], bearers: dict[str, list[int]]) -> dict[str, list[str]]:
    """For each word, the words of the scope's names that it may be a misspelling of."""
    typed = [word for word in dict.fromkeys(words) if word]
    known = [mark for mark in bearers if len(mark) > 3 and mark.isalpha()][:MOST_FUZZY]
    if not typed or len({*typed, *known}) < 2:
        return {}
    edits = cdist(typed, known, scorer=OSA.distance, score_cutoff=2, dtype=np.uint8)
    near = defaultdict[str, list[str]](list)
    for i, j in zip(*(axis.tolist() for axis in np.nonzero(edits <= 2)), strict=True):
        if 0 < edits[i, j] <= edit_budget(typed[i]) and len(near[typed[i]]) < MOST_ALIKE:
            near[typed[i]].append(known[j])
    return near


@lru_cache(8000)
def _name(key: str) -> _Name:
    name = tokens(key)
    if not 0 < len(name) <= MOST_TOKENS:
        return _Name((), (), (), "")
    joined = "".join(name)
    marks = [joined, *name]
    if len(name) > 1:
        marks += (*sorted(initials(name)), name[-1][0], "".join(name[1:]))
    for word in name:
        if len(word) > 3:
            marks += (f"~{word[:3]}-", f"~{sound(word)}")
    # Every word must match, so one is enough to search by: the last that is no initial.
    word = next((word for word in reversed(name) if len(word) > 2), name[0])
    probes = [joined, word, *full_forms(word)]
    if len(word) > 2 and word.isalpha():
        probes += (f"~{word[:3]}-", word.removesuffix("s"), word.rstrip(word[-1]) + word[-1])
        probes += [f"~{sound(word)}"] if len(word) > 3 else []
    fuzzy = word if len(word) > 3 and word.isalpha() else ""
    return _Name(name, tuple(dict.fromkeys(marks)), tuple(dict.fromkeys(probes)), fuzzy)


def may_name(groups: Groups, antecedents: Array) -> Array:
    """Returns whether each antecedent is a better name than its group, and attested well enough.

    A longer name is better, and else one that is used more.
    """
    group, other = antecedents["group"], antecedents["other"]

    def lead(values: Array) -> Array:
        sign: Array = np.sign(np.round(values[other].astype(np.float64) - values[group]))
        return sign

    is_alike = (antecedents["part"] == Part.WHOLE) & ~antecedents["shortened"]
    spelling, uses = groups.spelling, groups.support + groups.in_article
    merit = 8 * lead(spelling["words"]) * ~is_alike + 4 * lead(uses) + 2 * lead(spelling["letters"])
    is_attested = groups.support[other] > np.maximum(1, LEAST_SHARE * groups.support[group])
    is_attested |= groups.in_article[other] > 0
    may: Array = (merit + np.sign(group - other) > 0) & (
        is_attested | (groups.support[group] <= FEW)
    )
    return may
