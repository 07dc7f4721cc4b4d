"""What kind of thing a page is about, where its base does not say."""

import re
from functools import cache, lru_cache

from byname.kb import Page, bare_title
from byname.text import fold
from byname.text.lists import in_any_language
from byname.text.vocabulary import vocabulary

CONCEPT = "concept"  # the subject of a common noun, such as "Direct current"

_LISTS = {"PER": "person", "ORG": "organisation", "LOC": "place", "MISC": "work"}
_COPULA = re.compile(r" (?:is|was|are|were|e|era|zijn) (?:an?|the|een|de|het|una?|uno|il|la) ")
_CLAUSE = re.compile(r" (?:in|of|from|by|for|on|at|that|which|who|based|van|uit|die|di|del|che) ")
_WORD = re.compile(r"[a-z]+")


def kind_of(page: Page) -> str | None:
    """PER, ORG, LOC, MISC or CONCEPT, by the head noun of the qualifier, description or title."""
    return page.type or _guess(page.title, page.description, page.wiki)


@lru_cache(16_384)
def _guess(full_title: str, description: str, lang: str) -> str | None:
    bare = bare_title(full_title)
    qualifier = full_title[len(bare) :]
    if qualifier.startswith(","):
        return "LOC"
    if not qualifier and _is_common_noun(bare, lang):
        return CONCEPT
    described = _COPULA.split(fold(description[:200]), 1)[-1] if description else ""
    title = fold(bare).replace(".", "") if " " in bare else ""
    for phrase in filter(None, (fold(qualifier), described, title)):
        for word in reversed(_WORD.findall(_CLAUSE.split(phrase, 1)[0])[:10]):
            if kind := _kinds().get(word):
                return kind
    return CONCEPT if qualifier and _is_common_noun(bare, lang) else None


def _is_common_noun(title: str, lang: str) -> bool:
    first, *rest = title.split() or [""]
    if not all(word.islower() for word in rest) or not first[1:].islower():
        return False
    return vocabulary(lang).word(first).ordinary > 0.6


@cache
def _kinds() -> dict[str, str]:
    return {word: kind for kind, name in _LISTS.items() for word in in_any_language(f"kind-{name}")}
