"""What a page is about, guessed from its title and words where its base does not say."""

import re
from collections import Counter
from functools import cache

from byname.kb.derived import bare_title
from byname.kb.values import Page
from byname.text import Language, fold, language, languages
from byname.text.topics import FAMILY_OF, topic_number

CONCEPT = "concept"  # the type of what a common noun names, such as "Direct current"

_LISTS = {"PER": "person", "ORG": "organisation", "LOC": "place", "MISC": "work"}
_WORD = re.compile(r"[^\W\d_]+")


def guess_type(title: str, description: str, lang: Language) -> str | None:
    """Returns a type or `CONCEPT` by the head noun of the qualifier, description or title."""
    bare = bare_title(title)
    qualifier = title[len(bare) :]
    if qualifier.startswith(","):
        return "LOC"
    is_common_noun = _is_common_noun(bare, lang)
    if is_common_noun and not qualifier:
        return CONCEPT
    nouns, prepositions = _type_nouns(lang), lang.words("prepositions")
    for phrase in (qualifier, description[:200], bare.replace(".", "") if " " in bare else ""):
        found = None
        for word in _WORD.findall(fold(phrase)) if phrase else ():
            if found and word in prepositions:
                break
            found = nouns.get(word, found)
        if found:
            return found
    return CONCEPT if is_common_noun else None


def guess_class(
    own_words: list[str], other_words: list[str], classes: dict[str, str]
) -> str | None:
    """Returns the topic or country of a page's first own word that has one.

    Failing that, it is the one that two or more of its other context words point to.
    """
    if found := next(filter(None, map(classes.get, own_words)), None):
        return found
    votes = Counter(filter(None, map(classes.get, other_words))) if other_words else None
    best, count = votes.most_common(1)[0] if votes else (None, 0)
    return best if count > 1 else None


def may_be_same(one: Page, other: Page) -> bool:
    """Returns whether neither the types nor the described fields of two pages differ."""
    types = {page.type for page in (one, other) if page.type}
    first, second = _fields(one.description), _fields(other.description)
    return len(types) < 2 and (not first or not second or not first.isdisjoint(second))


def _fields(description: str) -> set[int]:
    """The families of the topics in a description, which may be in any language."""
    words = _WORD.findall(fold(description))
    topics = (language(code).classes("topics").get(word) for code in languages() for word in words)
    return {FAMILY_OF[topic_number(topic)] for topic in topics if topic and topic != "place"}


def _is_common_noun(title: str, lang: Language) -> bool:
    first, *rest = title.split() or [""]
    if not all(word.islower() for word in rest) or not first[1:].islower():
        return False
    return lang.vocabulary.word(first).ordinary > 0.6


@cache
def _type_nouns(lang: Language) -> dict[str, str]:
    return {word: kind for kind, name in _LISTS.items() for word in lang.words(f"kind-{name}")}
