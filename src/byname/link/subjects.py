"""What a discussion is about: its topics, its countries and the words that stand out in it."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from byname.arrays import Array, Totals, maxima, pair, sums
from byname.link.discussion import Discussion
from byname.text import language
from byname.text.topics import FAMILY_OF, PLACE, country_number

SUBJECTS = ("topic", "family", "country")
SMOOTHING = 0.5  # what is added to a total before a share of it is taken

_FAMILY_OF = np.array(FAMILY_OF)


class Share(NamedTuple):
    """How much of a scope's evidence points to a subject, and how much there is in all."""

    share: Array
    total: Array


def subject_of(rows: Array, name: str) -> Array:
    """Returns one of `SUBJECTS` for candidates or words; 0 where it is unknown or says nothing."""
    if name == "country":
        return rows["country"].astype(np.int64)
    topic = np.where(rows["topic"] == PLACE, 0, rows["topic"]).astype(np.int64)
    return topic if name == "topic" else _FAMILY_OF[topic]


class Votes:
    """Weighted votes for subjects, in `size` numbered scopes."""

    def __init__(self, scope: Array, subject: Array, weights: Array, size: int) -> None:
        cast = np.flatnonzero(subject)
        self._each = Totals(scope[cast] << 10 | subject[cast], weights[cast])
        self._all = sums(scope[cast], weights[cast], size)

    def count(self, scope: Array, subject: Array) -> tuple[Array, Array]:
        """Returns the votes for each subject in its scope, and all votes in that scope."""
        return self._each[scope << 10 | subject], self._all[scope]

    def share(self, scope: Array, subject: Array, less: tuple[Array, Array] | None = None) -> Share:
        """Returns each subject's share in its scope, without the votes that `less` counts."""
        some, total = self.count(scope, subject)
        if less:
            some, total = (np.round(np.maximum(x, 0), 5) for x in (some - less[0], total - less[1]))
        return Share(some / (total + SMOOTHING), total)


class Wording:
    """What the words of each scope of `discussion` point to."""

    def __init__(self, discussion: Discussion) -> None:
        self._words, self._langs = discussion.words, discussion.langs
        self._scope = self._words["scope"].astype(np.int64)
        self.size = sums(self._scope, self._words["count"], len(self._langs))

    @cached_property
    def votes(self) -> dict[str, Votes]:
        """The words' votes for each of `SUBJECTS`."""
        words, size = self._words, len(self._langs)
        return {n: Votes(self._scope, subject_of(words, n), words["count"], size) for n in SUBJECTS}

    @cached_property
    def _salience(self) -> Totals:
        stems = Totals(pair(self._scope, self._words["stem"]), self._words["count"])
        size = maxima(stems.of_row, self.size[self._scope], len(stems.keys))
        zipf = maxima(stems.of_row, self._words["zipf"] / 10, len(stems.keys))
        stems.values /= stems.values + 0.5 + size * (3 * 10 ** (zipf - 9) + 1 / 10_000)
        return stems

    def salience(self, scope: Array, stem: Array) -> Array:
        """Returns how far each stem stands out in its scope, from 0 to 1."""
        return self._salience[pair(scope, stem)]

    def is_home(self, scope: Array, country: Array) -> Array:
        """Returns whether each scope's language is at home in the country."""
        codes = sorted(set(self._langs))
        homes = np.zeros((len(codes), 1024), bool)
        for row, code in zip(homes, codes, strict=True):
            row[[country_number(home) for home in language(code).words("home")]] = True
        at_home: Array = homes[np.searchsorted(codes, self._langs)[scope], country]
        return at_home
