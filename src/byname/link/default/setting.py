"""The pages that a thread most likely names, as the setting for each of its mentions.

Each of these anchors has a bit, so that any set of them is one number.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple, TypeVar

from byname.link.default.cast import Form
from byname.link.default.referents import Referent
from byname.text.vocabulary import STEM

MAIN_ANCHORS = 15  # stand for the whole thread
ALL_ANCHORS = 200  # count beside their own mentions
SAMPLE = 40  # neighbours compared; their codes are hashes, so the lowest are a fair sample


K = TypeVar("K")


class Relatedness(NamedTuple):
    """How a referent hangs together with some anchors, each from 0 to 1."""

    linked: float = 0
    shared_links: float = 0
    shared_words: float = 0


class Ties(NamedTuple):
    """The anchors that a referent is tied to: directly, by each neighbour and by each word."""

    direct: int
    by_links: list[int]
    by_words: list[tuple[int, float]]


class Setting:
    """Answers how well a referent fits among the others. A form is never its own evidence."""

    def __init__(self, anchors: Mapping[Form, Referent]) -> None:
        self._anchors = anchors
        self._mentions: defaultdict[str, float] = defaultdict(float)
        for form, referent in anchors.items():
            self._mentions[referent.entity.id] += form.weight
        by_id = {referent.entity.id: referent for referent in anchors.values()}
        people = (r for r in by_id.values() if r.kind == "PER" and len(r.name) > 1)
        self._surnames = Counter(person.name[-1] for person in people)
        commonest = sorted(by_id, key=lambda entity: -self._mentions[entity])[:ALL_ANCHORS]
        self._bits = {entity: 1 << place for place, entity in enumerate(commonest)}
        self.main = (1 << MAIN_ANCHORS) - 1
        self._pages: dict[int, int] = {}
        self._names: dict[str, int] = {}
        self._links: dict[int, int] = {}
        self._words: dict[str, int] = {}
        for entity, bit in self._bits.items():
            referent = by_id[entity]
            _mark(self._pages, [referent.code], bit)
            _mark(self._names, _stems(referent), bit)
            _mark(self._links, referent.neighbours, bit)
            _mark(self._words, referent.words, bit)
        self._ties = cache(self._ties_of)

    def bit(self, form: Form) -> int:
        """The bit of the page that a form most likely means, or none."""
        anchor = self._anchors.get(form)
        return self._bits.get(anchor.entity.id, 0) if anchor else 0

    def named_otherwise(self, form: Form, referent: Referent) -> float:
        """The expected number of the referent's mentions under other spellings."""
        own = self._anchors.get(form)
        is_own = own is not None and own.entity.id == referent.entity.id
        return max(0, self._mentions.get(referent.entity.id, 0) - is_own * form.weight)

    def has_relative(self, form: Form, referent: Referent) -> bool:
        """Whether a first name would give someone the surname of another person in the thread."""
        if referent.kind != "PER" or not referent.name or referent.name[-1] in form.name:
            return False
        return self._surnames[referent.name[-1]] > (referent.entity.id in self._mentions)

    def related(self, form: Form, referent: Referent, anchors: int) -> Relatedness:
        """The evidence that a form's referent belongs with these anchors."""
        anchors &= ~(self.bit(form) | self._bits.get(referent.entity.id, 0))
        if not anchors:
            return Relatedness()
        direct, by_links, by_words = self._ties(referent)
        linked = (direct & anchors).bit_count()
        shared = sum([1 for bits in by_links if bits & anchors])
        rarity = sum([weight for bits, weight in by_words if bits & anchors])
        compared = min(SAMPLE, len(referent.neighbours))
        return Relatedness(linked / (linked + 1), shared / (compared + 3), rarity / (rarity + 4))

    def _ties_of(self, referent: Referent) -> Ties:
        """A direct tie is a link either way, or one's name among the other's words."""
        direct = self._links.get(referent.code, 0)
        for code in self._pages.keys() & referent.neighbours:
            direct |= self._pages[code]
        for stem in self._names.keys() & referent.words.keys():
            direct |= self._names[stem]
        for stem in _stems(referent):
            direct |= self._words.get(stem, 0)
        shared = sorted(self._words.keys() & referent.words.keys())
        return Ties(
            direct,
            list(filter(None, map(self._links.get, referent.neighbours[:SAMPLE]))),
            [(self._words[stem], max(0, 6 - referent.words[stem])) for stem in shared],
        )


def _stems(referent: Referent) -> list[str]:
    """The one word that names a referent in a description, if there is one."""
    is_telling = referent.kind == "PER" or len(referent.name) == 1
    return [word[:STEM] for word in referent.name[-1:] if is_telling]


def _mark(table: dict[K, int], keys: Iterable[K], bit: int) -> None:
    for key in keys:
        table[key] = table.get(key, 0) | bit
