"""What the models make of a discussion: which spans are names, and what each may mean."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from byname.arrays import Array, best_rows, pair, positions
from byname.kb.index import PAGE_TYPES
from byname.link.candidates import CANDIDATE, TITLE
from byname.link.groups import Groups
from byname.link.ranking import Ranking
from byname.link.spellings import Form

PERSON = PAGE_TYPES.index("PER")

PREDICTION = np.dtype(
    [
        ("span", "<i4"),
        ("p", "<f4"),  # that the span, if it is a name, means this
        ("named_otherwise", "<f4"),  # independent comments that mean it by another name
        ("nearby", "<f4"),  # that the same post or its parent does
        *CANDIDATE.descr,
    ]
)


@dataclass
class Predictions:
    """The outcome for the spans of `groups`.

    Attributes:
        is_name: Each span's probability of being a name.
        kept: Whether each span is a mention.
        rows: A `PREDICTION` for each likely meaning of each span that may be a name, by span.
    """

    groups: Groups
    is_name: Array
    kept: Array
    rows: Array

    @cached_property
    def best(self) -> Array:
        """The likeliest `PREDICTION` of each mention."""
        best = self.rows.take(best_rows(self.rows["span"], self.rows["p"]))
        return _without_doubles(best.compress(self.kept[best["span"]]), self.groups)

    @property
    def langs(self) -> list[str]:
        """The language of each mention's thread."""
        discussion = self.groups.discussion
        return [discussion.langs[n] for n in discussion.spans["scope"][self.best["span"]].tolist()]


def _without_doubles(best: Array, groups: Groups) -> Array:
    """Gives a page the mentions of an entity that has its very title for a name, in one scope.

    People are left alone, since two of them can have one name.
    """
    group = groups.of_span[best["span"]]
    is_title = (best["starter_sources"] | best["base_sources"]) & TITLE > 0
    titled = np.flatnonzero(is_title & (best["form"] == Form.EXACT) & (best["type"] != PERSON))
    names, first = np.unique(pair(groups.scope, groups.spelling["key"])[group[titled]], True)
    page = positions(names, pair(groups.scope[group], best["entity"]))
    doubles = np.flatnonzero((page >= 0) & (groups.types[group, PERSON] < 0.5))
    fields = list(CANDIDATE.names or ())
    merged = best[doubles]
    merged[fields] = best[titled[first[page[doubles]]]][fields]
    best[doubles] = merged
    return best


def prediction_rows(ranking: Ranking, span: Array, row: Array) -> Array:
    """Returns a `PREDICTION` for each span and row of `ranking`, with the group's probability."""
    rows, support = np.zeros(len(span), PREDICTION), ranking.groups.support
    rows[list(CANDIDATE.names or ())] = ranking.rows.take(row)
    rows["span"], rows["p"] = span, ranking.p[row]
    rows["named_otherwise"] = ranking.elsewhere(ranking.group, ranking.rows["entity"], support)[row]
    return rows
