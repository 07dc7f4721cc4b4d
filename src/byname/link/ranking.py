"""Each mention group's candidates with their probabilities."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from byname.arrays import (
    Array,
    Totals,
    best_rows,
    join,
    maxima,
    pair,
    ranks,
    softmax,
    stacked,
    sums,
)
from byname.link.candidates import CANDIDATE, KNOWN, NIL, TITLE, CandidateSource
from byname.link.coreference import may_name
from byname.link.groups import Groups
from byname.link.spellings import Form

LEAST_LENT = 0.15  # the probability from which an antecedent's entity is a candidate


@dataclass
class Ranking:
    """The candidates of `groups`, sorted by group.

    Attributes:
        rows: A `CANDIDATE` for each. Every group has NIL, unless it names an own entity.
        group: Each one's group.
        p: Each one's probability within its group.
    """

    groups: Groups
    rows: Array
    group: Array
    p: Array

    @classmethod
    def look_up(cls, groups: Groups, source: CandidateSource) -> Self:
        """Returns the pages that the bases have for each group, and NIL, not yet scored."""
        langs = groups.discussion.langs
        names = [(key, langs[s]) for key, s in zip(groups.keys, groups.scope.tolist(), strict=True)]
        pages, owners = source.get_candidates(names)
        unstated = np.flatnonzero(maxima(owners, pages["own"], groups.size) == 0)
        nils = np.zeros(len(unstated), CANDIDATE)
        nils["entity"], nils["form"] = groups.spelling["key"][unstated], Form.NONE
        nils["base"] = nils["starter"] = NIL
        group = np.append(unstated, owners)
        order = np.argsort(group, kind="stable")
        return cls(groups, stacked(nils, pages).take(order), group[order], np.zeros(len(order)))

    @cached_property
    def is_nil(self) -> Array:
        """Whether each is an entity without a page."""
        is_nil: Array = self.rows["base"] == NIL
        return is_nil

    @cached_property
    def is_self(self) -> Array:
        """Whether each is the entity without a page that its own group names."""
        is_self: Array = self.rows["entity"] == self.groups.spelling["key"][self.group]
        return is_self

    @cached_property
    def is_contested(self) -> Array:
        """Whether each has a rival in its group."""
        contested: Array = np.bincount(self.group, minlength=self.groups.size)[self.group] > 1
        return contested

    @cached_property
    def best(self) -> Array:
        """Each group's likeliest candidate."""
        return best_rows(self.group, self.p)

    def scored(self, scores: Array) -> Self:
        """Returns the same candidates, with the probabilities that `scores` give."""
        return replace(self, p=softmax(self.group, scores, self.groups.size))

    def pruned(self, least: float, most: int, kept: Array | bool = False) -> Self:
        """Returns the `most` likeliest of each group from `least` up, and those in `kept`."""
        rank = ranks(self.group, self.p)
        kept = kept | (rank == 0) | ((self.p >= least) & (rank < most))
        return type(self)(self.groups, self.rows.compress(kept), self.group[kept], self.p[kept])

    def elsewhere(self, group: Array, entity: Array, weights: Array) -> Array:
        """Returns, for each group and entity, the `weights` of the other groups that mean it."""
        scope, mass = self.groups.scope, self.p * weights[self.group]
        in_scope = Totals(pair(scope[self.group], self.rows["entity"]), mass)
        in_group = Totals(pair(self.group, self.rows["entity"]), mass)
        others: Array = in_scope[pair(scope[group], entity)] - in_group[pair(group, entity)]
        return np.round(np.maximum(others, 0), 5)

    def lent(self, antecedents: Array) -> tuple[Array, Array]:
        """Returns each antecedent beside each candidate that it passes on, as two positions.

        A known name is no misspelling of another name. Only a fuller name passes
        on an entity without a page, so that no two follow each other.
        """
        is_named = (self.rows["starter_sources"] & KNOWN > 0) & (self.rows["form"] == Form.EXACT)
        is_known = sums(self.group, self.p * is_named * self.rows["native"], self.groups.size) > 0.5
        is_known |= (
            maxima(self.group, is_named * (self.rows["starter_sources"] & TITLE), self.groups.size)
            > 0
        )
        is_possible = ~is_known[antecedents["group"]] | (antecedents["misspelt"] == 0)
        antecedent, row = join(antecedents["other"], self.group, self.groups.size)
        is_lent = (self.p[row] >= LEAST_LENT) & is_possible[antecedent]
        is_lent &= ~self.is_nil[row] | may_name(self.groups, antecedents)[antecedent]
        return antecedent[is_lent], row[is_lent]

    def with_lent(self, antecedents: Array) -> Self:
        """Returns these candidates and those that each group's antecedents pass on."""
        antecedent, row = self.lent(antecedents)
        group = antecedents["group"][antecedent]
        is_open = maxima(self.group, self.rows["own"], self.groups.size)[group] == 0
        lent, group = self.rows.take(row[is_open]), np.append(self.group, group[is_open])
        for name in ("edits", "starter_sources", "base_sources", "share", "uses", "case", "own"):
            lent[name] = 0
        lent["form"] = Form.NONE
        rows = stacked(self.rows, lent)
        first = np.unique(pair(group, rows["entity"]), return_index=True)[1]
        first = first[np.lexsort((first, group[first]))]
        return type(self)(self.groups, rows.take(first), group[first], np.zeros(len(first)))
