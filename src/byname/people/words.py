"""The words of one name's documents as arrays, with their distance to the name.

Letter case is ignored throughout, so text in lower case gives the same persons.
"""

import math
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from byname.people.bearers import split_name
from byname.people.frequency import frequencies
from byname.people.lexicon import lexicon
from byname.text import fold

Array = NDArray[Any]

MAX_WORDS = 1500  # of a document: those nearest to the name or to its start
MAX_TITLE = 15
SURNAME_ALONE = 12  # a surname without its first name counts as this many words further away
_WORD = re.compile(r"\w+")
_NUMBER_RARITY = (0.0, 0.2, 0.6, 2.0, 2.5, 4.0)  # by digits


class Word(NamedTuple):
    """What is known of a word apart from any document."""

    folded: str
    rarity: float  # 0 for "the", about 1 for "school", 4.3 for a word that few have seen
    field: str | None  # of the profession that it is
    topic: str | None


class Reading(NamedTuple):
    """One document's words, and how it writes the name."""

    words: Array
    distance: Array
    in_title: Array
    middle: set[str]  # initials between first name and surname
    beside: set[int]  # the words before and after the name, as 2 * word and 2 * word + 1
    traits: list[float]


class Reader:
    """Reads the documents of one name, and numbers their words in `vocabulary`.

    `langs` are their languages, the main one first. A word is rare only if it is so in all.
    """

    def __init__(self, name: str, langs: Sequence[str]) -> None:
        self.vocabulary: list[Word] = []
        self._langs = tuple(langs)
        self._numbers: dict[str, int] = {}  # by each spelling, and by the folded word
        first, surname = (_WORD.findall(part) or ["_"] for part in split_name(name))
        self._first, self._last = self._number(first[0]), self._number(surname[-1])
        self._parts = {self._number(word) for word in _WORD.findall(fold(name))}
        for number in self._parts:
            self.vocabulary[number] = Word(self.vocabulary[number].folded, 0.0, None, None)

    def read(self, text: str) -> Reading:
        title, _, body = unicodedata.normalize("NFC", text).lower().partition("\n")
        spellings = _WORD.findall(title)
        title_size = min(len(spellings), MAX_TITLE)
        spellings = spellings + _WORD.findall(body) or ["_"]
        for spelling in sorted(set(spellings).difference(self._numbers)):
            self._number(spelling)
        numbers = list(map(self._numbers.__getitem__, spellings))
        words, places = np.array(numbers), np.arange(len(numbers))
        surnames = np.flatnonzero(words == self._last).tolist()
        names = [span for at in surnames if (span := self._full_name(numbers, at))]
        anchors = [end for _, end in names] or self._initialled(numbers, surnames) or surnames
        distance = _distance(places, anchors or [0])
        if surnames:
            distance = np.minimum(distance, _distance(places, surnames) + SURNAME_ALONE)
        if len(places) > MAX_WORDS:
            places = np.sort(np.argsort(np.minimum(distance, places), kind="stable")[:MAX_WORDS])
        traits = [
            math.log(len(places)),
            bool(names),
            bool(surnames) and surnames[0] < title_size,
            math.log1p(min(len(surnames), 30)),
        ]
        return Reading(
            words[places], distance[places], places < title_size,
            self._middle(numbers, names), _beside(numbers, names), traits,
        )  # fmt: skip

    def _number(self, spelling: str) -> int:
        word = _describe(spelling, self._langs)
        if word.folded not in self._numbers:
            self._numbers[word.folded] = len(self.vocabulary)
            self.vocabulary.append(word)
        return self._numbers.setdefault(spelling, self._numbers[word.folded])

    def _full_name(self, numbers: list[int], at: int) -> tuple[int, int] | None:
        """The first and last word of "John Q. Smith" or "Smith, John Q." round a surname."""
        for start in range(at - 1, max(at - len(self._parts) - 2, -1), -1):
            if numbers[start] == self._first:
                between = [n for n in numbers[start + 1 : at] if n not in self._parts]
                spelt_out = [n for n in between if not self._is_initial(n)]
                if len(spelt_out) <= 1 and all(self.vocabulary[n].rarity for n in spelt_out):
                    return start, at
        if numbers[at + 1 : at + 2] == [self._first]:
            return at, at + 1 + any(map(self._is_initial, numbers[at + 2 : at + 3]))
        return (at, at) if self._first == self._last else None

    def _initialled(self, numbers: list[int], surnames: list[int]) -> list[int]:
        """The surnames that are written as "J. Smith" or "Smith, J."."""
        initial = self._numbers.get(self.vocabulary[self._first].folded[:1])
        return [at for at in surnames if initial in numbers[max(at - 2, 0) : at + 2]]

    def _middle(self, numbers: list[int], names: list[tuple[int, int]]) -> set[str]:
        inside = {number for start, end in names for number in numbers[start : end + 1]}
        return {self.vocabulary[number].folded[:1] for number in inside - self._parts}

    def _is_initial(self, number: int) -> bool:
        word = self.vocabulary[number].folded
        return len(word) == 1 and word.isalpha()


def _beside(numbers: list[int], names: list[tuple[int, int]]) -> set[int]:
    before = {2 * numbers[start - 1] for start, _ in names if start}
    return before | {2 * numbers[end + 1] + 1 for _, end in names if end + 1 < len(numbers)}


def _distance(places: Array, anchors: Sequence[int]) -> Array:
    """From each place to the nearest of the ascending anchors."""
    ends = np.array(anchors)
    nearest = ends[np.searchsorted((ends[1:] + ends[:-1]) / 2, places)]
    distance: Array = np.abs(places - nearest)
    return distance


@lru_cache(300_000)
def _describe(spelling: str, langs: tuple[str, ...]) -> Word:
    folded = fold(spelling)
    if folded.isdigit():
        is_recent_year = len(folded) == 4 and "1990" < folded < "2040"
        return Word(
            folded, 1.2 if is_recent_year else _NUMBER_RARITY[min(len(folded), 5)], None, None
        )
    frequency = max(1e-7, *(frequencies(lang).get(spelling, 0.0) for lang in langs))
    field, topic = (lexicon(langs[0], name).kind(spelling) for name in ("professions", "topics"))
    return Word(folded, max(-math.log10(frequency) - 2.7, 0.0), field, topic)
