"""What the knowledge base knows of a person, to hold against what a text says of them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from byname.kb import Bases, Page
from byname.kb.derived import content_words
from byname.people.frequency import frequencies
from byname.people.lexicon import lexicon
from byname.text import languages

TELLING = 5e-5  # a word that is commoner than this says nothing about one person

_FIELD_OF_TOPIC = {
    "politics": "politics", "sport": "sport", "music": "arts", "screen": "arts", "art": "arts",
    "books": "media", "science": "science", "religion": "church", "war": "forces", "food": "trade",
}  # fmt: skip
_NEUTRAL = {"business", "private"}  # anyone may chair something, or live somewhere
# Fields that one career often spans.
_KINDRED = (
    {"council", "politics"}, {"politics", "law", "media", "forces"}, {"arts", "media"},
    {"science", "health"}, {"science", "school", "media"}, {"science", "politics"},
)  # fmt: skip


class Biography(NamedTuple):
    """The fields of a page's person, and the folded words of the page other than their name."""

    fields: frozenset[str]
    words: frozenset[str]

    @classmethod
    def of(cls, page: Page, name: str, bases: Bases) -> "Biography":
        twins = bases.twins(page)
        described = " ".join(f"{twin.title.partition('(')[2]} {twin.description}" for twin in twins)
        words = frozenset().union(*(bases.context(twin).words for twin in twins))
        topics = kinds_in(described, "topics", languages()) & _FIELD_OF_TOPIC.keys()
        fields = kinds_in(described, "professions", languages()).union(
            map(_FIELD_OF_TOPIC.__getitem__, topics)
        )
        return cls(fields, words.difference(content_words(name, "en")))

    def echoes(self, text: str, lang: str) -> int:
        """How many of the page's telling words a text has."""
        shared = self.words.intersection(content_words(text, "en"))
        return sum(frequencies(lang).get(word, 0) < TELLING for word in shared)


def kinds_in(text: str, name: str, langs: Iterable[str]) -> frozenset[str]:
    """The kinds of all words of a lexicon that a text has."""
    words = set(re.findall(r"\w+", text.lower()))
    kinds = (lexicon(lang, name).kind(word) for lang in langs for word in words)
    return frozenset(filter(None, kinds))


def clash(field: str | None, others: Iterable[str]) -> bool:
    """Whether a field is foreign to all of the others, of which there is at least one."""
    telling = set(others) - _NEUTRAL
    if field is None or field in telling | _NEUTRAL:
        return False
    return bool(telling) and not any(field in kin and telling & kin for kin in _KINDRED)
