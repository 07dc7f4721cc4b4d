"""What a mention can refer to, with all that the bases know of it."""

from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from byname.kb import Bases, Page, bare_title
from byname.link.default.kinds import kind_of
from byname.model import Entity
from byname.text import fold
from byname.text.spelling import tokens
from byname.text.variants import Tokens
from byname.text.vocabulary import vocabulary


@dataclass(frozen=True, slots=True, eq=False)
class Referent:
    """A page's entity, or a local one, of which nothing is known but its name."""

    entity: Entity
    name: Tokens
    kind: str | None
    page: Page | None = None
    code: int = -1  # what links to it hold
    description: str = ""
    words: Mapping[str, float] = field(default_factory=dict)  # stems, with their Zipf frequency
    neighbours: Sequence[int] = ()  # the codes of the pages linked either way, sorted


def referent_of(page: Page, bases: Bases, lang: str) -> Referent:
    """Gathers a page's type, words and links from its twins in all bases."""
    twins, entity = bases.twins(page), _entity(page, bases, lang)
    telling = [twin for twin in twins if twin is page or twin.wiki in (lang, "en")]
    contexts = [bases.context(twin) for twin in telling]
    name = tokens(fold(bare_title(entity.name)))
    stated = next((twin.type for twin in twins if twin.type), None)
    kind = stated or next(filter(None, map(kind_of, twins)), None)
    words = map(vocabulary(lang).word, sorted(set().union(*(c.words for c in contexts))))
    described = [twin for twin in twins if twin.description]
    described.sort(key=lambda twin: (twin.origin == "starter", twin.wiki != lang))
    return Referent(
        entity,
        name,
        kind,
        page._replace(type=stated),
        page.code,
        described[0].description if described else "",
        {
            w.stem: w.zipf
            for w in words
            if w.key not in name or (kind != "PER" and w.ordinary > 0.5)
        },
        array("I", sorted(set().union(*(c.links | c.backlinks for c in contexts)))),
    )


def _entity(page: Page, bases: Bases, lang: str) -> Entity:
    """A renamed page can be in a base twice, and then the starter base's title decides."""
    entity = bases.entity(page, lang)
    for twin in bases.twins(page):
        if twin.origin == "starter" and twin.wiki == entity.wiki and twin.title != entity.title:
            other = bases.entity(bases.page(twin.title, twin.wiki) or page, lang)
            return other if other.id == entity.id else entity
    return entity
