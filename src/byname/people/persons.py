"""Ids and readable labels for the persons who share a name."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from byname.model import Entity
from byname.text import fold


class Person(NamedTuple):
    """An entity, and a label such as "Jan de Vries, raadslid, Zwolle"."""

    entity: Entity
    label: str


class Sketch(NamedTuple):
    """What tells a person from their namesakes. `seed` is the last resort, unique among them."""

    profession: str | None
    place: str | None
    seed: str

    def label(self, name: str) -> str:
        return ", ".join(filter(None, (name, self.profession, self.place)))


def local_persons(name: str, sketches: Sequence[Sketch]) -> list[Person]:
    """The persons without a page. An id has a suffix only if there are several of them.

    The suffix is the place or the profession where that is unique, so that an id usually
    survives new documents.
    """
    entity = Entity.local(name)
    if len(sketches) == 1:
        return [Person(entity, sketches[0].label(entity.name))]
    options = [[_slug(s.place), _slug(s.profession)] for s in sketches]
    uses = Counter(slug for slugs in options for slug in slugs)
    persons = []
    for sketch, slugs in zip(sketches, options, strict=True):
        digest = hashlib.sha256(sketch.seed.encode(errors="backslashreplace")).hexdigest()[:10]
        suffix = next((slug for slug in slugs if slug and uses[slug] == 1), digest)
        namesake = Entity(f"{entity.id}~{suffix}", entity.name)
        persons.append(Person(namesake, sketch.label(entity.name)))
    return persons


def commonest(values: Iterable[str | None]) -> str | None:
    """The most frequent value, whatever their order."""
    counts = Counter(filter(None, values))
    return min(counts, key=lambda value: (-counts[value], value), default=None)


def best_spelling(names: Iterable[str]) -> str:
    """The commonest spelling of a name, of those with capitals and small letters if any."""
    spellings = list(names)
    proper = (name for name in spellings if not name.islower() and not name.isupper())
    return commonest(proper) or commonest(spellings) or ""


def _slug(words: str | None) -> str:
    return "-".join(re.findall(r"\w+", fold(words or "")))
