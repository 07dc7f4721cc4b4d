"""Every page that a typed name may stand for, however it is spelt."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from byname.kb import OWN, STATED, Bases, Candidate, KnowledgeBase, bare_title, squeeze
from byname.text import fold, word_list
from byname.text.lists import in_any_language
from byname.text.similar import SimilarNames
from byname.text.spelling import humps, respellings, tokens, without_ending
from byname.text.variants import edit_budget, is_other_model, likeness
from byname.text.vocabulary import vocabulary

LONGEST_NAME = 150  # characters
WELL_KNOWN = 60_000  # the pages of a base among which a misspelling is sought
OBSCURE = 0.35  # fame, under which a page's name may be a misspelling of another's
MOST_GUESSES = 3
SMALL = 50_000  # pages, below which a base's names may be listed


class Found(NamedTuple):
    """A candidate, and how far the name had to be bent to reach it."""

    candidate: Candidate
    route: str = "exact"  # or respelt, ending, article, variant, misspelt or trimmed
    misspelt: float = 0.0


class CandidateFinder:
    """Looks names up in the bases for one language."""

    def __init__(self, bases: Bases, lang: str) -> None:
        self._bases, self._lang = bases, lang
        self._word = vocabulary(lang).word
        self._articles = sorted(word_list(lang, "articles") - word_list(lang, "indefinite"))
        self._home = next((base for base in bases.all if base.lang == lang), None)
        self._near = [base for base in bases.all if base.lang in (lang, "en", OWN)]
        self.knows = lru_cache(32_768)(self._knows)
        self._famous = lru_cache(64)(self._famous_names)

    def find(self, surface: str) -> list[Found]:
        """A name's candidates. Guesses are made unless a base has it for something well known."""
        key = fold(surface)
        found = [Found(candidate) for candidate in self._look_up(key)]
        if self._bases.is_own(key):
            return found
        for route, spelling in self._spellings(surface, key):
            if self.knows(spelling):
                found += [Found(candidate, route) for candidate in self._look_up(spelling)]
        named = [f.candidate for f in found if f.route != "ending" and _is_named(f.candidate)]
        if not named:
            found += self._guesses(key)
        elif " " not in key and all(candidate.page.fame < OBSCURE for candidate in named):
            found += self._misspellings(key, ())
        return _distinct(found, self._lang)

    def _knows(self, key: str) -> bool:
        """Whether a folded name is in this language's bases or the English ones."""
        return len(key) <= LONGEST_NAME and any(base.knows(key) for base in self._near)

    def _look_up(self, key: str) -> tuple[Candidate, ...]:
        return self._bases.candidates(key, self._lang)

    def _spellings(self, surface: str, key: str) -> Iterator[tuple[str, str]]:
        if not key.isalnum():
            yield "respelt", squeeze(key)
        elif len(words := humps(surface)) > 1:
            yield "respelt", fold(" ".join(surface[start:end] for start, end in words))
        for spelling in respellings(key):
            yield "respelt", spelling
        for stem in without_ending(key, self._lang):
            yield "ending", stem
        company, _, last = key.rpartition(" ")
        if company and last.removesuffix(".") in in_any_language("legal-forms"):
            yield "respelt", company.removesuffix(",")
        first, _, rest = key.partition(" ")
        if rest and first in self._articles:
            yield "article", rest
        elif self._home:
            for article in self._articles:
                spelling = article + key if article.endswith("'") else f"{article} {key}"
                if self._home.knows(spelling):
                    yield "article", spelling

    def _guesses(self, key: str) -> Iterator[Found]:
        name, words = tokens(key), key.split()
        if not name or len(name) > 8:
            return
        if len(words) > 1:  # "Maggie Thatcher", by way of "Thatcher"
            for candidate in self._look_up(words[-1]):
                like = likeness(name, tokens(fold(bare_title(candidate.page.title))))
                if like and like.part == "whole":
                    yield Found(candidate, "variant", like.misspelt)
        yield from self._misspellings(key, self._beginning_alike(key))
        if len(words) > 2 or (len(words) == 2 and self._word(words[1]).ordinary > 0.7):
            for rest, dropped in ((words[:-1], words[-1]), (words[1:], words[0]))[: len(words) - 1]:
                if is_other_model((), tokens(dropped)):
                    continue
                named = filter(_is_named, self._look_up(" ".join(rest))[:3])  # "Thames river"
                for candidate in named:  # but "Jan de Vries" is not any "de Vries"
                    if candidate.page.type != "PER" or fold(candidate.page.title) == " ".join(rest):
                        yield Found(candidate, "trimmed")

    def _misspellings(self, key: str, others: Iterable[str]) -> Iterator[Found]:
        """The pages of famous names, and of `others`, that are spelt nearly the same."""
        if len(key) < 5 or self._word(key).zipf > 3.5:
            return
        name, edits = tokens(key), edit_budget(key)
        near = [*SimilarNames(others).near(key, edits), *self._famous(key[0]).near(key, edits)]
        likes = {other: likeness(name, tokens(other)) for _, other in sorted(near) if other != key}
        whole = [(other, like) for other, like in likes.items() if like and like.part == "whole"]
        for other, like in whole[:MOST_GUESSES]:
            for candidate in self._look_up(other)[:5]:
                yield Found(candidate, "misspelt", like.misspelt or 1 / len(key))

    def _beginning_alike(self, key: str) -> Iterator[str]:
        """Names in the large bases, of which only those that begin the same can be listed."""
        first, space, rest = key.partition(" ")
        for base in self._bases.in_order(self._lang):
            if base.about.pages >= SMALL and space and base.lang in (self._lang, "en"):
                yield from base.keys(f"{first} {rest[:2]}", 200)
            elif base.about.pages >= SMALL and base.lang == self._lang:
                yield from base.keys(key[:4], 200, among=WELL_KNOWN)

    def _famous_names(self, letter: str) -> SimilarNames:
        bases = small_bases(self._bases, self._lang)
        return SimilarNames(key for base in bases for key in base.keys(letter, 20_000))


def small_bases(bases: Bases, lang: str) -> list[KnowledgeBase]:
    """One's own entities and the language's small bases, every name of which is worth a look."""
    return [b for b in bases.all if b.lang == OWN or (b.lang == lang and b.about.pages < SMALL)]


def _is_named(candidate: Candidate) -> bool:
    """Whether the name is the page's own, and no mere part or abbreviation of it."""
    return any(m.source in STATED or m.source in ("bare", "squeezed") for m in candidate.matches)


def _distinct(found: list[Found], lang: str) -> list[Found]:
    """Each thing once. Editions that share a title mean one thing if a language link is missing."""
    distinct: dict[int, Found] = {}
    for one in found:
        distinct.setdefault(one.candidate.page.code, one)
    by_title: dict[object, Found] = {}
    for one in sorted(distinct.values(), key=lambda one: one.candidate.page.wiki != lang):
        page, matches = one.candidate
        first = by_title.setdefault(page.title, one)
        kept = first.candidate.page
        if first is not one and kept.english_title and page.english_title:
            by_title[page.code] = one
        elif first is not one:
            kept = kept._replace(
                type=kept.type or page.type, description=kept.description or page.description
            )
            merged = Candidate(kept, first.candidate.matches + matches)
            by_title[page.title] = first._replace(candidate=merged)
    return list(by_title.values())
