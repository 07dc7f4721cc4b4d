"""Tag probabilities of words to scored spans of text.

The tags are read as a Markov chain, in which a name goes on from one word to the next with the
probability of the next word's I tags, given that the word is in a name. The spans that cover one
word then exclude each other, so their probabilities add up to at most one.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from byname.model import SURE, TYPES, Span

TAGS = 1 + 2 * len(TYPES)  # O, then B and I for each type
HINT = 0.03  # the least probability worth a linker's look
LONGEST = 16  # words in a name
_CLOSERS = {")": "(", "]": "["}
# Marks that belong to a name if the tags say so: Disney+, C++, Jr. and 't Gooi.
_TAIL = re.compile(r"\+{1,2}|(?<= [A-Z][a-z])\.")
_ELISION = re.compile(r"['’][a-z][- ]")


class WordSpan(NamedTuple):
    """A possible name, by the numbers of its first and last word."""

    first: int
    last: int
    score: float
    types: Sequence[float]


def word_spans(tags: NDArray[np.float32], texts: NDArray[np.int64]) -> Iterator[WordSpan]:
    """Yields the runs of words with a probability of `HINT` or more, shortest first.

    `tags` has a row for each word: the probabilities of the `TAGS`. `texts` numbers each word's
    text; no run goes on into another.
    """
    words = np.flatnonzero(tags[:, 0] <= 1 - HINT)
    typed = tags[words, 1::2] + tags[words, 2::2]
    inside = typed.sum(1, dtype=np.float64)
    before = np.roll(inside, 1) * (np.diff(words + texts[words], prepend=-2) == 1)
    continued = np.minimum(tags[words, 2::2].sum(1), before)
    goes_on = np.append(continued[1:], 0) / inside

    first = last = np.arange(len(words))
    reached, types = inside - continued, typed
    for _ in range(LONGEST):
        scores = reached * (1 - goes_on[last])
        kept = scores >= HINT
        shares = types[kept] / types[kept].sum(1, keepdims=True, dtype=np.float64)
        columns = words[first[kept]], words[last[kept]], scores[kept], shares.round(3)
        yield from map(WordSpan, *(column.tolist() for column in columns))
        reached = reached * goes_on[last]
        alive = reached >= HINT
        if not alive.any():
            return
        first, last, reached = first[alive], last[alive] + 1, reached[alive]
        types = types[alive] + typed[last]


def text_spans(text: str, offsets: NDArray[np.int64], found: Iterable[WordSpan]) -> list[Span]:
    """Returns the sorted spans of a text, from runs of words and each word's start and end.

    Runs of words that differ only in the punctuation round them are one span.
    """
    merged: dict[tuple[int, int], tuple[float, Sequence[float]]] = {}
    for first, last, score, types in found:
        if place := trim(text, offsets[first : last + 1].tolist()):
            earlier, earlier_types = merged.get(place, (0.0, types))
            merged[place] = earlier + score, types if score > earlier else earlier_types
    return [
        Span(*place, TYPES[types.index(max(types))], _rounded(score), (*types,))
        for place, (score, types) in sorted(merged.items())
    ]


def _rounded(score: float) -> float:
    """To three decimals, but never up to `SURE`, which two rivals might then both reach."""
    return SURE - 0.001 if abs(score - SURE) < 0.001 else round(score, 3)


def trim(text: str, words: Sequence[Sequence[int]]) -> tuple[int, int] | None:
    """Returns the start and end of these words without punctuation round them, or None if empty."""
    solid = [word for word in words if text[word[0]].isalnum()]
    if not solid:
        return None
    start, end = solid[0][0], solid[-1][1]
    name, following = text[start:end], text[end : end + 1]
    if following in _CLOSERS:
        end += name.count(_CLOSERS[following]) > name.count(following)
    elif following == "." and name[-2:-1] == "." and name[-1].isalpha():  # U.S.
        end += 1
    elif end < words[-1][1] and (kept := _TAIL.match(text, end)):
        end = kept.end()
    if start > words[0][0] and _ELISION.match(text, start - 1):
        start -= 1
    return start, end
