"""Who each cluster of documents is: a page where one fits, else a profession and a place."""

from collections import defaultdict
from collections.abc import Sequence

from byname.kb import OWN, Bases
from byname.kb.derived import bare_title
from byname.model import Entity
from byname.people.document import Document, name_key
from byname.people.features.pages import Biography
from byname.people.features.professions import clash
from byname.people.features.statements import Statement
from byname.people.persons import Person, Sketch, commonest, local_persons

SAMPLE = 15  # documents of a cluster that are held against a page
PASSAGES = {"start": 100, "reach": 250, "limit": 3}
ECHOES = 2  # words or fields of a page in a document that fits it

Member = tuple[Document, Statement]


def describe(
    documents: Sequence[Document],
    stated: Sequence[Statement],
    clusters: Sequence[int],
    bases: Bases,
    *,
    with_pages: bool,
) -> list[Person]:
    """Returns the person for each document of one name, given its statement and its cluster.

    With `with_pages` a cluster gets the page that it fits, and those that fit one page become one.
    """
    name, members = documents[0].name, defaultdict[int, list[Member]](list)
    for document, statement, cluster in zip(documents, stated, clusters, strict=True):
        members[cluster].append((document, statement))
    pages = _pages(name, documents[0].lang or "", bases) if with_pages else {}
    persons, sketches, with_page = {}, {}, dict[Entity, Person]()
    for cluster, same in members.items():
        first = same[0][0]
        sketch = Sketch(
            commonest(statement.profession for _, statement in same),
            commonest(statement.home for _, statement in same),
            f"{first.id} {first.text[:200]}",
        )
        if pages and (entity := _fitting(pages, same[:SAMPLE])):
            label = sketch.label(bare_title(entity.name))
            persons[cluster] = with_page.setdefault(entity, Person(entity, label))
        else:
            sketches[cluster] = sketch
    local = local_persons(name, [*sketches.values()], readable=True)
    persons.update(zip(sketches, local, strict=True))
    return [persons[cluster] for cluster in clusters]


def _pages(name: str, lang: str, bases: Bases) -> dict[Entity, Biography]:
    """The people with a page, or among the user's own entities, who have this very name."""
    return {
        bases.entity(candidate.page, lang): Biography.of(candidate.page, name, bases)
        for candidate in bases.candidates(name, lang)
        if candidate.page.type in ("PER", None)
        and name_key(bare_title(candidate.page.title)) == name_key(name)
        and (candidate.page.wiki != OWN or candidate.page.title != name)  # that id is a local one
    }


def _fitting(pages: dict[Entity, Biography], sample: list[Member]) -> Entity | None:
    """The page that a third of the documents echo, if it is the only one to fit so well."""
    passages = [document.excerpt(**PASSAGES) for document, _ in sample]

    def fit(biography: Biography) -> int:
        return sum(
            not clash([s.field], biography.fields)
            and biography.echoes(passage, d.lang or "") + (s.field in biography.fields) >= ECHOES
            for (d, s), passage in zip(sample, passages, strict=True)
        )

    fits = {entity: fit(biography) for entity, biography in pages.items()}
    best = [entity for entity in fits if fits[entity] == max(fits.values())]
    return best[0] if len(best) == 1 and 3 * fits[best[0]] >= len(sample) else None
