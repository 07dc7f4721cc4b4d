"""Algorithm 3: the names normalised so far in a thread, indexed so that none is scanned."""

from typing import NamedTuple

from byname.kb import bare_title
from byname.link.paper.person_names import allowed_edits, first_and_last, is_variant
from byname.model import Entity
from byname.text import fold
from byname.text.similar import SimilarNames

LONGEST = 80  # characters of a name that is indexed by its parts


class Known(NamedTuple):
    """A reference or a normalised form. Where several match, the earliest wins."""

    order: int
    name: str
    entity: Entity
    type: str


def _prefixes(word: str) -> list[str]:
    return [word[:size] for size in range(1, len(word) + 1)]


class KnownNames:
    """The paper's list REF-NORMS. With `variants`, persons also match by Algorithm 5."""

    def __init__(self, *, variants: bool) -> None:
        self._variants = variants
        self.longest = 0  # words in a normalised form
        self._whole: dict[str, Known] = {}
        self._persons: set[str] = set()
        self._parts: dict[str, Known] = {}
        # For Algorithm 5, which has the last word on whatever these propose:
        self._bearers: dict[str, list[Known]] = {}  # by full name and by last name
        self._similar = SimilarNames()
        self._openings: set[str] = set()  # how a first or last name begins
        self._abbreviated: dict[tuple[str, str], Known] = {}  # by how the two begin
        self._answers: dict[tuple[str, bool], Known | None] = {}

    def add(self, reference: str, entity: Entity, kind: str) -> None:
        form = fold(bare_title(entity.name))
        self.longest = max(self.longest, form.count(" ") + 1)
        for name in filter(None, (fold(reference), form)):
            known = Known(len(self._persons), name, entity, kind)
            self._whole.setdefault(name, known)
            if kind == "PER" and name not in self._persons and len(name) <= LONGEST:
                self._add_person(known)

    def _add_person(self, known: Known) -> None:
        self._persons.add(known.name)
        first, last = first_and_last(known.name)
        for part in filter(None, (first, last)):
            self._parts.setdefault(part, known)
        if not self._variants:
            return
        self._answers.clear()
        for name in filter(None, (known.name, last)):
            self._bearers.setdefault(name, []).append(known)
            self._similar.add(name)
        self._openings.update(_prefixes(first), _prefixes(first_and_last(last)[0]))
        for opening in ["", *_prefixes(first)]:
            for ending in _prefixes(last):
                self._abbreviated.setdefault((opening, ending), known)

    def resolve(self, name: str, *, after_title: bool = False) -> tuple[Known, str] | None:
        """What a folded name refers to, and why."""
        if known := self._whole.get(name) or self._parts.get(name):
            return known, "named in the thread"
        if not self._variants or not 0 < len(name) <= LONGEST:
            return None
        if (name, after_title) not in self._answers:
            self._answers[name, after_title] = self._variant_of(name, after_title)
        known = self._answers[name, after_title]
        return (known, "variant of a name in the thread") if known else None

    def _variant_of(self, name: str, after_title: bool) -> Known | None:
        first, last = first_and_last(name)
        if last and first not in self._openings:
            return None
        near = self._similar.near(name, allowed_edits(name))
        proposed = [known for _, other in near for known in self._bearers[other]]
        if shortened := self._abbreviated.get((first, last) if last else ("", name)):
            proposed.append(shortened)
        matches = (k for k in proposed if is_variant(k.name, name, after_title=after_title))
        return min(matches, key=lambda known: known.order, default=None)
