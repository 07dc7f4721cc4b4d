"""The entities that a thread is believed to name, as the setting for each of its mentions."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from byname.link.default.cast import Form
from byname.link.default.options import Beliefs
from byname.link.default.referents import Referent, Relatedness, relatedness
from byname.text.vocabulary import TOPICS, Vector, direction

ANCHORS = 10


class Anchor(NamedTuple):
    """A form with the page that it most likely means."""

    form: Form
    referent: Referent
    chance: float


class Setting:
    """Answers how well a referent fits among the others. A form is never its own evidence."""

    def __init__(self, beliefs: Beliefs) -> None:
        self.anchors = {
            form: Anchor(form, referent, chance * form.sureness)
            for form, believed in beliefs.items()
            for referent, chance in believed[:1]
            if referent.page
        }
        self._mentions: defaultdict[str, float] = defaultdict(float)
        self._surnames: defaultdict[str, set[str]] = defaultdict(set)
        self._topic = np.zeros(TOPICS, np.float32)
        for form, referent, chance in self.anchors.values():
            self._mentions[referent.entity.id] += chance * form.weight
            self._topic += chance * referent.topic
            if referent.kind == "PER" and len(referent.name) > 1:
                self._surnames[referent.name[-1]].add(referent.entity.id)
        weightiest = sorted(self.anchors.values(), key=_weight, reverse=True)
        distinct = {a.referent.entity.id: a for a in reversed(weightiest)}
        self.main = sorted(distinct.values(), key=_weight, reverse=True)[: ANCHORS + 1]
        self._neighbours = cache(lambda referent: frozenset(referent.neighbours))
        self._between = cache(lambda one, other: relatedness(one, other, self._neighbours(other)))

    def named_otherwise(self, form: Form, referent: Referent) -> float:
        """The expected number of the referent's mentions under other spellings."""
        count, own = self._mentions.get(referent.entity.id, 0), self.anchors.get(form)
        if own and own.referent.entity.id == referent.entity.id:
            count -= own.chance * form.weight
        return max(0, count)

    def has_relative(self, form: Form, referent: Referent) -> bool:
        """Whether a first name would give someone the surname of another person in the thread."""
        if referent.kind != "PER" or not referent.name or referent.name[-1] in form.name:
            return False
        bearers = self._surnames.get(referent.name[-1], set())
        return len(bearers) > (referent.entity.id in bearers)

    def topic_besides(self, form: Form) -> Vector:
        """What the other forms' pages are about."""
        own = self.anchors.get(form)
        return direction(self._topic - own.chance * own.referent.topic if own else self._topic)

    def related(self, form: Form, referent: Referent, anchors: Sequence[Anchor]) -> Relatedness:
        """The strongest evidence of each kind that the referent belongs with these anchors."""
        linked = links = words = 0.0
        for other_form, other, chance in anchors:
            if other_form is not form and other.entity.id != referent.entity.id:
                found = self._between(referent, other)
                linked += chance * found.linked
                links = max(links, chance * found.shared_links)
                words = max(words, chance * found.shared_words)
        return Relatedness(linked / (linked + 1), links, words)


def _weight(anchor: Anchor) -> float:
    return anchor.chance * (anchor.form.weight + 3 * (0 in anchor.form.posts)) ** 0.5  # type: ignore[no-any-return]
