"""What a mention can refer to, with all that the bases know of it."""

from array import array
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from byname.kb import Bases, Page, bare_title
from byname.link.default.kinds import kind_of
from byname.model import Entity
from byname.text import fold
from byname.text.spelling import tokens
from byname.text.variants import Tokens
from byname.text.vocabulary import STEM, TOPICS, Vector, holds, topic, vocabulary

SAMPLE = 40  # neighbours compared; their codes are hashes, so the lowest are a fair sample
_NO_TOPIC = np.zeros(TOPICS, np.float32)


@dataclass(frozen=True, slots=True, eq=False)
class Referent:
    """A page's entity, or a local one, of which nothing is known but its name."""

    entity: Entity
    name: Tokens
    kind: str | None
    page: Page | None = None
    description: str = ""
    words: dict[str, float] = field(default_factory=dict)  # stems, with their Zipf frequency
    topic: Vector = field(default_factory=lambda: _NO_TOPIC)
    neighbours: "array[int]" = field(default_factory=lambda: array("I"))  # codes, sorted

    def links_to(self, other: "Referent") -> bool:
        """Whether a link joins the two pages, or this one's words name the other."""
        if other.page and holds(self.neighbours, other.page.code):
            return True
        named = other.name[-1:] if other.kind == "PER" else other.name
        return bool(named) and all(word[:STEM] in self.words for word in named)


class Relatedness(NamedTuple):
    """How two referents hang together, each from 0 to 1."""

    linked: float = 0
    shared_links: float = 0
    shared_words: float = 0


def referent_of(page: Page, bases: Bases, lang: str) -> Referent:
    """Gathers a page's type, words and links from its twins in all bases."""
    twins, entity = bases.twins(page), _entity(page, bases, lang)
    contexts = [bases.context(twin) for twin in twins]
    name = tokens(fold(bare_title(entity.name)))
    kind = next((twin.type for twin in twins if twin.type), None)
    kind = kind or next(filter(None, map(kind_of, twins)), None)
    keys = set().union(*(context.words for context in contexts))
    word = vocabulary(lang).word
    words = [word(key) for key in sorted(keys) if key not in name or kind != "PER"]
    words = [w for w in words if w.key not in name or w.ordinary > 0.5]
    described = sorted((twin for twin in twins if twin.description), key=lambda t: t.wiki != lang)
    codes = set().union(*(context.links | context.backlinks for context in contexts))
    return Referent(
        entity,
        name,
        kind,
        page._replace(type=next((twin.type for twin in twins if twin.type), None)),
        described[0].description if described else "",
        {w.stem: w.zipf for w in words},
        topic(words),
        array("I", sorted(codes)),
    )


def _entity(page: Page, bases: Bases, lang: str) -> Entity:
    """A renamed page can be in a base twice, and then the starter base's title decides."""
    entity = bases.entity(page, lang)
    for twin in bases.twins(page):
        if twin.origin == "starter" and twin.wiki == entity.wiki and twin.title != entity.title:
            other = bases.entity(bases.page(twin.title, twin.wiki) or page, lang)
            return other if other.id == entity.id else entity
    return entity


def relatedness(one: Referent, other: Referent, others_neighbours: frozenset[int]) -> Relatedness:
    """The evidence that two things are named together."""
    sample = one.neighbours[:SAMPLE]
    rarity = sum(max(0, 6 - one.words[stem]) for stem in sorted(one.words.keys() & other.words))
    return Relatedness(
        one.links_to(other) or other.links_to(one),
        len(others_neighbours.intersection(sample)) / (len(sample) + 3),
        rarity / (rarity + 4),
    )
