"""Ids and readable labels for the persons who share a name."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from byname import ids
from byname.model import Entity
from byname.text import fold

DIGITS = 10  # of a suffix that is no word


class Person(NamedTuple):
    """An entity, and a label such as "Jan de Vries, raadslid, Zwolle"."""

    entity: Entity
    label: str


class Sketch(NamedTuple):
    """What tells a person from their namesakes. `seed` is unique among them."""

    profession: str | None
    place: str | None
    seed: str

    def label(self, name: str) -> str:
        """Returns the name with the profession and the place, as far as they are known."""
        return ", ".join(filter(None, (name, self.profession, self.place)))


def local_persons(name: str, sketches: Sequence[Sketch], *, readable: bool) -> list[Person]:
    """Returns a person without a page for each sketch. If there are several, ids have a suffix.

    The suffix is a digest of the seed. With `readable` it is the place or else the profession,
    where that is unique.
    """
    entity = Entity.local(name)
    if len(sketches) == 1:
        return [Person(entity, sketches[0].label(entity.name))]
    options = [[_slug(s.place), _slug(s.profession)] if readable else [] for s in sketches]
    uses = Counter(slug for slugs in options for slug in slugs)
    persons = []
    for sketch, slugs in zip(sketches, options, strict=True):
        unique = (slug for slug in slugs if slug and uses[slug] == 1)
        suffix = next(unique, ids.opaque_suffix(sketch.seed, DIGITS))
        namesake = Entity(ids.namesake_id(name, suffix), entity.name)
        persons.append(Person(namesake, sketch.label(entity.name)))
    return persons


def commonest(values: Iterable[str | None]) -> str | None:
    """Returns the most frequent value, whatever their order; None if there is none."""
    counts = Counter(filter(None, values))
    return min(counts, key=lambda value: (-counts[value], value), default=None)


def best_spelling(names: Iterable[str]) -> str:
    """Returns the commonest spelling of a name, of those with capitals and small letters if any."""
    spellings = list(names)
    proper = (name for name in spellings if not name.islower() and not name.isupper())
    return commonest(proper) or commonest(spellings) or ""


def _slug(words: str | None) -> str:
    return "-".join(re.findall(r"\w+", fold(words or "")))
