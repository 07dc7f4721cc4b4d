"""The words of one name's documents as arrays, with their distance to the name.

Letter case is ignored throughout, so text in lower case gives the same persons.
"""

import math
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from byname.people.features.bearers import split_name
from byname.people.features.lexicon import lexicon
from byname.people.features.matrices import Array
from byname.text import fold, language
from byname.text.vocabulary import word_hash

MAX_WORDS = 1500  # of a document: those nearest to the name or to its start
MAX_TITLE = 15
SURNAME_ALONE = 12  # a surname without its first name counts as this many words further away
COMMON = 6.3  # the Zipf frequency from which a word says nothing
_WORD = re.compile(r"\w+")
_NUMBER_RARITY = (0.0, 0.2, 0.6, 2.0, 2.5, 4.0)  # by digits


class Term(NamedTuple):
    """What is known of a word apart from any document."""

    folded: str
    hash: int
    rarity: float = 0.0  # 0 for "the", about 1 for "school", 4.3 for a word that few have seen
    in_names: float = 0.0  # the share of its uses that are in names
    field: str | None = None  # of the profession that it is
    topic: str | None = None


class DocumentTerms(NamedTuple):
    """One document's words, and how it writes the name."""

    words: Array
    distance: Array
    in_title: Array
    middle: set[str]  # initials between first name and surname
    beside: set[int]  # the words before and after the name, as 2 * word and 2 * word + 1
    traits: list[float]  # its length, and whether and how often it has the name


class TermReader:
    """Reads the documents of one name, and numbers their words in `terms`.

    `langs` are their languages, the main one first. A word is rare only if it is so in all.
    """

    def __init__(self, name: str, langs: Sequence[str]) -> None:
        self.terms: list[Term] = []
        self._langs = tuple(langs)
        self._numbers: dict[str, int] = {}  # by each spelling, and by the folded word
        first, surname = (_WORD.findall(part) or ["_"] for part in split_name(name))
        self._first, self._last = self._number(first[0]), self._number(surname[-1])
        self._parts = {self._number(word) for word in _WORD.findall(fold(name))}
        for number in self._parts:
            self.terms[number] = Term(self.terms[number].folded, 0)

    def read(self, text: str) -> DocumentTerms:
        """Returns the words of a text that are nearest to the name or to its start."""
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
        centres = [end for _, end in names] or self._initialled(numbers, surnames) or surnames
        distance = _distance(places, centres or [0])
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
        return DocumentTerms(
            words[places], distance[places], places < title_size,
            self._middle(numbers, names), _beside(numbers, names), traits,
        )  # fmt: skip

    def _number(self, spelling: str) -> int:
        word = _describe(spelling, self._langs)
        number = self._numbers[spelling] = self._numbers.setdefault(word.folded, len(self.terms))
        if number == len(self.terms):
            self.terms.append(word)
        return number

    def _full_name(self, numbers: list[int], at: int) -> tuple[int, int] | None:
        """The first and last word of "John Q. Smith" or "Smith, John Q." round a surname."""
        for start in range(at - 1, max(at - len(self._parts) - 2, -1), -1):
            if numbers[start] == self._first:
                between = [n for n in numbers[start + 1 : at] if n not in self._parts]
                spelt_out = [n for n in between if not self._is_initial(n)]
                if len(spelt_out) <= 1 and all(self.terms[n].rarity for n in spelt_out):
                    return start, at
        if numbers[at + 1 : at + 2] == [self._first]:
            return at, at + 1 + any(map(self._is_initial, numbers[at + 2 : at + 3]))
        return (at, at) if self._first == self._last else None

    def _initialled(self, numbers: list[int], surnames: list[int]) -> list[int]:
        """The surnames that are written as "J. Smith" or "Smith, J."."""
        initial = self._numbers.get(self.terms[self._first].folded[:1])
        return [at for at in surnames if initial in numbers[max(at - 2, 0) : at + 2]]

    def _middle(self, numbers: list[int], names: list[tuple[int, int]]) -> set[str]:
        inside = {number for start, end in names for number in numbers[start : end + 1]}
        return {self.terms[number].folded[:1] for number in inside - self._parts}

    def _is_initial(self, number: int) -> bool:
        word = self.terms[number].folded
        return len(word) == 1 and word.isalpha()


def _beside(numbers: list[int], names: list[tuple[int, int]]) -> set[int]:
    before = {2 * numbers[start - 1] for start, _ in names if start}
    return before | {2 * numbers[end + 1] + 1 for _, end in names if end + 1 < len(numbers)}


def _distance(places: Array, centres: Sequence[int]) -> Array:
    """From each place to the nearest of the ascending centres."""
    ends = np.array(centres)
    nearest = ends[np.searchsorted((ends[1:] + ends[:-1]) / 2, places)]
    distance: Array = np.abs(places - nearest)
    return distance


@lru_cache(200_000)
def _describe(spelling: str, langs: tuple[str, ...]) -> Term:
    main = language(langs[0])
    word = main.vocabulary.word(spelling)
    folded = word.key
    if folded.isdigit():
        is_recent_year = len(folded) == 4 and "1990" < folded < "2040"
        return Term(folded, 0, 1.2 if is_recent_year else _NUMBER_RARITY[min(len(folded), 5)])
    for lang in langs[1:]:
        word = max(word, language(lang).vocabulary.word(spelling), key=lambda each: each.zipf)
    return Term(
        folded,
        word_hash(folded),
        max(COMMON - word.zipf, 0.0),
        1 - word.ordinary,
        lexicon(langs[0], "professions").kind(spelling),
        main.classes("topics").get(folded),
    )
