"""Which names may not leave the machine when Wikipedia is asked about a discussion."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations

from rapidfuzz import process
from rapidfuzz.distance import OSA

from byname.kb import OWN, Bases
from byname.people.features.bearers import census
from byname.text import fold, language, languages

COMMON = 10  # commenters who use a first name, from which it is no private person's
LONGEST_RUN = 6  # words of a name that are compared together
MISSPELT = 9  # letters from which a name with one slip is still the commenter's

_WORD = re.compile(r"[^\W\d_]+")
_INNER_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])")


class Withheld:
    """The names of commenters and of the user's own entities, and first names on their own.

    Args:
        authors: The names under which people wrote.
        bases: The bases in use, with any tables of own entities.
        published: The names that articles use. One of these is sent even if it is a first name
            or part of a commenter's name, but not if it is all of one.
        common: The names that `COMMON` commenters use. One is sent even if it is a first name.
        is_forgotten: Tells the names of commenters whose posts were erased.
    """

    def __init__(
        self, authors: Iterable[str], bases: Bases, published: Iterable[str],
        common: Iterable[str], is_forgotten: Callable[[str], bool] = lambda _: False,
    ) -> None:  # fmt: skip
        self._bases, self._is_forgotten = bases, is_forgotten
        self._common = {"".join(_words(name)) for name in common}
        self._own = [base for base in bases.all if base.lang == OWN]
        keys = (key for base in self._own for key in base.keys("", sys.maxsize))
        self._own_starts = tuple(key[:-1] for key in keys if key.endswith("*") and key != "*")
        self._published = {"".join(_words(name)) for name in published}
        names = [_words(author.removeprefix("u/")) for author in authors]
        self._whole = {"".join(words) for words in names} - {""}
        self._long = [name for name in self._whole if len(name) >= MISSPELT]
        self._parts = {"".join(run) for words in names for run in _runs(words)}
        self._parts |= {"".join(words[1:] + words[:1]) for words in names}  # "Venn, Piet"
        self._parts |= {words[0] + words[-1] for words in names if words}

    def title(self, title: str) -> bool:
        """Returns whether a title that the wiki has offered is a commenter's or an own name."""
        name = title.partition(" (")[0]
        words = _words(name)
        is_commenter = "".join(words) in self._whole or self._holds_commenter(words)
        return is_commenter or self._is_own(name) or self._is_forgotten(name)

    def name(self, name: str) -> bool:
        """Returns whether a name from the discussion is to be withheld."""
        words = _words(name)
        key = "".join(words)
        if self.title(name):
            return True
        if key in self._published:
            return False
        return (
            not self._parts.isdisjoint([key, key.removesuffix("s")])
            or process.extractOne(key, self._long, scorer=OSA.distance, score_cutoff=1) is not None
            or (len(words) == 1 and key not in self._common and self._is_first_name(key))
        )

    def _is_own(self, name: str) -> bool:
        """Whether it is any form of an own entity's name, or holds a stated one."""
        if not self._own:
            return False
        words = fold(name).split()
        runs = (" ".join(run) for run in _runs(words) if self._is_telling(run))
        return (
            any(base.knows(fold(name)) for base in self._own)
            or any(" ".join(run).startswith(self._own_starts) for run in _runs(words))
            or any(map(self._bases.is_own, runs))
        )

    def _holds_commenter(self, words: list[str]) -> bool:
        return any("".join(run) in self._whole and self._is_telling(run) for run in _runs(words))

    def _is_telling(self, words: list[str]) -> bool:
        """Whether these words point to their bearer within a longer name. "Mark" does not."""
        if len(words) > 1:
            return True
        key = fold(words[0])
        is_word = any(language(code).vocabulary.word(key).in_dictionary for code in languages())
        return not (is_word or self._is_first_name(key) or any(self._bases.name_counts(key)))

    def _is_first_name(self, key: str) -> bool:
        first, last = self._bases.name_counts(key)
        if first or last:
            return first > last
        tables = filter(None, map(census, languages()))
        return any(table["first"].get(key, 0) > table["last"].get(key, 0) for table in tables)


def _words(name: str) -> list[str]:
    """ "PietVenn_84" as "piet" and "venn"."""
    return _WORD.findall(fold(_INNER_CAPITAL.sub(" ", name)))


def _runs(words: list[str]) -> Iterator[list[str]]:
    edges = range(min(len(words), LONGEST_RUN) + 1)
    return (words[start:end] for start, end in combinations(edges, 2))
