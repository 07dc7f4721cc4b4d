"""What the knowledge base knows of a person, to hold against what a text says of them."""

from typing import NamedTuple, Self

from byname.kb import Bases, Page
from byname.kb.derived import content_words
from byname.people.features.professions import fields_in
from byname.text import language, languages

TELLING = 4.7  # a word with a higher Zipf frequency says nothing about one person


class Biography(NamedTuple):
    """The fields of a page's person, and the folded words of the page other than their name."""

    fields: frozenset[str]
    words: frozenset[str]

    @classmethod
    def of(cls, page: Page, name: str, bases: Bases) -> Self:
        """Returns what all bases say of a page about someone called `name`."""
        pages = bases.sitelinks(page)
        described = " ".join(f"{p.title.partition('(')[2]} {p.description}" for p in pages)
        # A description may be in another language than its base.
        fields = frozenset[str]().union(*(fields_in(described, lang) for lang in languages()))
        words = frozenset[str]().union(*(bases.context(each).words for each in pages))
        return cls(fields, words.difference(content_words(name, page.wiki)))

    def echoes(self, text: str, lang: str) -> int:
        """Returns how many of the page's telling words a text has."""
        shared = self.words.intersection(content_words(text, lang))
        return sum(language(lang).vocabulary.word(word).zipf < TELLING for word in shared)
