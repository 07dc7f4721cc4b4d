"""Every page that a typed name may stand for, however it is spelt."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from byname.kb import OWN, STATED, Bases, Candidate, KnowledgeBase, bare_title, squeeze
from byname.text import fold, word_list
from byname.text.similar import SimilarNames
from byname.text.spelling import respellings, tokens, without_ending
from byname.text.variants import edit_budget, likeness
from byname.text.vocabulary import vocabulary

WELL_KNOWN = 60_000  # the pages of a base among which a misspelling is sought
MOST_GUESSES = 3
SMALL = 50_000  # pages, below which a base's names may be listed


class Found(NamedTuple):
    """A candidate, and how far the name had to be bent to reach it."""

    candidate: Candidate
    route: str = "exact"  # or respelt, ending, variant, misspelt or trimmed
    misspelt: float = 0.0


class CandidateFinder:
    """Looks names up in the bases for one language."""

    def __init__(self, bases: Bases, lang: str) -> None:
        self._bases, self._lang = bases, lang
        self._word = vocabulary(lang).word
        self._famous = lru_cache(64)(self._famous_names)

    def find(self, key: str) -> list[Found]:
        """The candidates of a folded name. Guesses are made only if no base states the name."""
        found = [Found(candidate) for candidate in self._look_up(key)]
        if self._bases.is_own(key):
            return found
        for route, spelling in self._spellings(key):
            found += [Found(candidate, route) for candidate in self._look_up(spelling)]
        if not any(f.route != "ending" and _is_named(f.candidate) for f in found):
            found += self._guesses(key)
        distinct: dict[int, Found] = {}
        for one in found:
            distinct.setdefault(one.candidate.page.code, one)
        return list(distinct.values())

    def _look_up(self, key: str) -> tuple[Candidate, ...]:
        return self._bases.candidates(key, self._lang)

    def _spellings(self, key: str) -> Iterator[tuple[str, str]]:
        if not key.isalnum():
            yield "respelt", squeeze(key)
        for spelling in respellings(key):
            yield "respelt", spelling
        for stem in without_ending(key, self._lang):
            yield "ending", stem
        article, _, rest = key.partition(" ")
        if rest and article in word_list(self._lang, "articles"):
            yield "ending", rest

    def _guesses(self, key: str) -> Iterator[Found]:
        name, words = tokens(key), key.split()
        if not name or len(name) > 8:
            return
        if len(words) > 1:  # "Maggie Thatcher", by way of "Thatcher"
            for candidate in self._look_up(words[-1]):
                like = likeness(name, tokens(fold(bare_title(candidate.page.title))))
                if like and like.part == "whole":
                    yield Found(candidate, "variant", like.misspelt)
        for misspelt, spelling in sorted(self._near(key))[:MOST_GUESSES]:
            yield from (Found(c, "misspelt", misspelt) for c in self._look_up(spelling)[:5])
        if len(words) > 2 or (len(words) == 2 and self._word(words[1]).ordinary > 0.7):
            for part in (words[:-1], words[1:])[: len(words) - 1]:  # "Galaxy S9 Plus"
                named = filter(_is_named, self._look_up(" ".join(part))[:3])
                yield from (Found(candidate, "trimmed") for candidate in named)

    def _near(self, key: str) -> Iterator[tuple[float, str]]:
        """Known names that are spelt or sound nearly the same, with the share that differs."""
        name, edits = tokens(key), edit_budget(key)
        if len(key) < 5 or self._word(key).zipf > 3.5:
            return
        first, space, rest = key.partition(" ")
        prefix = f"{first} {rest[0]}" if space else key[:4]
        near = SimilarNames(
            spelling
            for base in self._bases.in_order(self._lang)
            if base.lang == self._lang and base.about.pages >= SMALL
            for spelling in base.keys(prefix, 300, among=None if space else WELL_KNOWN)
        )
        for _, other in {*near.near(key, edits), *self._famous(key[0]).near(key, edits)}:
            like = likeness(name, tokens(other))
            if like and like.part == "whole" and other != key:
                yield like.misspelt or 1 / len(key), other

    def _famous_names(self, letter: str) -> SimilarNames:
        return SimilarNames(
            key
            for base in small_bases(self._bases, self._lang)
            for key in base.keys(letter, 20_000)
        )


def small_bases(bases: Bases, lang: str) -> list[KnowledgeBase]:
    """One's own entities and the language's small bases, every name of which is worth a look."""
    return [b for b in bases.all if b.lang == OWN or (b.lang == lang and b.about.pages < SMALL)]


def _is_named(candidate: Candidate) -> bool:
    """Whether the name is the page's own, and no mere part or abbreviation of it."""
    return any(m.source in STATED or m.source in ("bare", "squeezed") for m in candidate.matches)
