"""Antecedents: the other names in a scope that a mention group may be a form of."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from byname.arrays import Array
from byname.link.groups import Groups
from byname.text.spelling import edit_budget, sound, tokens
from byname.text.variants import Part, Tokens, full_forms, initials, likeness

ANTECEDENT = np.dtype(
    [("group", "<i8"), ("other", "<i8"), ("part", "u1"), ("misspelt", "<f4"), ("shortened", "?")]
)

LEAST_SCORE = 0.3  # of a name that others may follow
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
    return np.array(found, ANTECEDENT)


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


@lru_cache(50_000)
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


def is_fuller(groups: Groups, antecedents: Array) -> Array:
    """Returns whether each antecedent is a better name than its group: longer, or more used."""
    group, other = antecedents["group"], antecedents["other"]
    words, support = groups.spelling["words"].astype(np.int64), groups.support
    is_alike = (antecedents["part"] == Part.WHOLE) & ~antecedents["shortened"]
    longer = np.sign(words[other] - words[group]) * ~is_alike
    letters = np.sign(
        groups.spelling["letters"][other].astype(np.int64) - groups.spelling["letters"][group]
    )
    more_used = np.sign(
        np.round(
            support[other] - support[group] + groups.in_article[other] - groups.in_article[group]
        )
    )
    fuller: Array = 8 * longer + 4 * more_used + 2 * letters + np.sign(group - other) > 0
    return fuller
