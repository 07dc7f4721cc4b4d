"""Who each cluster of documents is: a page where one fits, else a profession and a place."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from byname.kb import OWN, Bases
from byname.kb.derived import bare_title
from byname.model import Entity
from byname.people.document import Document, name_key
from byname.people.namesakes import PLACE_BOUND
from byname.people.pages import Biography, clash
from byname.people.persons import Person, Sketch, commonest, local_persons
from byname.people.places import is_place, town_of
from byname.people.roles import Role, role_at

SAMPLE = 15  # documents that are read of each cluster
PASSAGES = {"start": 100, "reach": 250, "limit": 3}
ECHOES = 2  # signs of a page in a document that fits it


def describe(
    documents: Sequence[Document],
    clusters: Iterable[int],
    bases: Bases,
    *,
    with_pages: bool = False,
) -> list[Person]:
    """The person for each document of one name. Clusters that fit the same page become one."""
    numbers, name = list(clusters), documents[0].name
    samples: dict[int, list[Document]] = defaultdict(list)
    for document, number in zip(documents, numbers, strict=True):
        if len(samples[number]) < SAMPLE:
            samples[number].append(document)
    pages = _pages(name, documents[0].lang or "en", bases) if with_pages else {}
    persons, sketches, famous = {}, {}, dict[Entity, Person]()
    for number, sample in samples.items():
        roles = [_role(document, bases) for document in sample]
        sketch = Sketch(
            commonest(role.profession for role in roles),
            commonest(role.place for role in roles),
            f"{sample[0].id} {sample[0].text[:200]}",
        )
        if entity := _fitting(pages, sample, roles):
            label = sketch.label(bare_title(entity.name))
            persons[number] = famous.setdefault(entity, Person(entity, label))
        else:
            sketches[number] = sketch
    persons.update(zip(sketches, local_persons(name, [*sketches.values()]), strict=True))
    return [persons[number] for number in numbers]


def _role(document: Document, bases: Bases) -> Role:
    """The first profession and place given to the name, if the place is one."""
    lang = document.lang or "en"
    roles = [role_at(document.text, start, end, lang) for start, end in document.occurrences(3)]

    def place(role: Role) -> str | None:
        known = is_place(role.place, lang, bases) if role.place else False
        if known or (known is None and role.field in (*PLACE_BOUND, None)):
            return role.place
        return town_of(role.attribute, lang, bases) if role.attribute else None

    role = next((role for role in roles if role.profession), Role())
    return role._replace(place=next(filter(None, map(place, roles)), None))


def _pages(name: str, lang: str, bases: Bases) -> dict[Entity, Biography]:
    """The people with a page, or among the user's own entities, who have this very name."""
    return {
        bases.entity(candidate.page, lang): Biography.of(candidate.page, name, bases)
        for candidate in bases.candidates(name, lang)
        if candidate.page.type in ("PER", None)
        and name_key(bare_title(candidate.page.title)) == name_key(name)
        and (candidate.page.wiki != OWN or candidate.page.title != name)  # that id is a local one
    }


def _fitting(
    pages: dict[Entity, Biography], sample: list[Document], roles: list[Role]
) -> Entity | None:
    """The page that most of a cluster's documents echo, if it is the only one to fit so well."""
    if not pages:
        return None
    passages = [document.excerpt(**PASSAGES) for document in sample]

    def fit(biography: Biography) -> int:
        return sum(
            not clash(role.field, biography.fields)
            and biography.echoes(passage, d.lang or "en") + (role.field in biography.fields)
            >= ECHOES
            for d, passage, role in zip(sample, passages, roles, strict=True)
        )

    fits = {entity: fit(biography) for entity, biography in pages.items()}
    best = [entity for entity in fits if fits[entity] == max(fits.values())]
    return best[0] if len(best) == 1 and 3 * fits[best[0]] >= len(sample) else None
