"""Which rows of the linker's tables are right, given a corpus's labels."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from byname.arrays import Array
from byname.link.candidates import NIL
from byname.link.groups import Groups
from training.linker.corpora import Corpus
from training.linker.gold import Gold, Item


class Choices(NamedTuple):
    """Sets of rival rows. For each row: its position, its set, whether it is right, its weight."""

    rows: Array
    sets: Array
    right: Array
    weights: Array


class Targets:
    """The labels of `corpus`, for the spans of `groups`.

    Attributes:
        gold: Each span's meaning, or None if it is no mention or its post has no labels.
        is_labelled: Whether the labels say if it is a name.
    """

    def __init__(self, corpus: Corpus, groups: Groups) -> None:
        spans = groups.discussion.spans
        items = [corpus.items[post] for post in spans["post"].tolist()]
        offsets = list(zip(spans["start"].tolist(), spans["end"].tolist(), strict=True))
        self.gold = [
            x.labels.get(at) if x.labels else None for x, at in zip(items, offsets, strict=True)
        ]
        self.is_labelled = np.array(list(map(_is_labelled, items, offsets)), bool)
        self.is_typical = np.array([item.is_typical for item in items], bool)
        self.is_name = np.array([gold is not None for gold in self.gold], bool)
        self._keys = spans["key"].tolist()
        self._meant: defaultdict[int, set[int]] = defaultdict(set)  # by the key of a labelled span
        for span in np.flatnonzero(self.is_labelled).tolist():
            gold = self.gold[span]
            self._meant[self._keys[span]].update([gold.identity] if gold else ())

    def for_groups(self, groups: Groups, rows: Array, group: Array) -> Choices:
        """A choice for each meaning of each group. A frequent name counts somewhat more."""
        spans = np.flatnonzero(self.is_name).tolist()
        meanings = Counter((groups.of_span[i], self.gold[i], self._keys[i]) for i in spans)
        edges = np.searchsorted(group, np.arange(groups.size + 1)).tolist()
        asked = (
            (edges[g], edges[g + 1], gold, key, n**0.6) for (g, gold, key), n in meanings.items()
        )
        return self._choices(rows, asked)

    def for_spans(self, groups: Groups, rows: Array, span: Array) -> Choices:
        """A choice for each mention."""
        edges = np.searchsorted(span, np.arange(len(self.gold) + 1)).tolist()
        weights = self.span_weights(groups).tolist()
        return self._choices(
            rows,
            (
                (start, stop, gold, self._keys[i], weights[i])
                for i, (start, stop) in enumerate(pairwise(edges))
                if (gold := self.gold[i])
            ),
        )

    def span_weights(self, groups: Groups) -> Array:
        """Each span's weight, which is less if its group has many labelled spans."""
        return np.maximum(groups.total(self.is_labelled), 1)[groups.of_span] ** -0.3

    def is_right(self, best: Array, local_names: list[int]) -> Array:
        """Whether each mention is right as the scorer counts, given its local name's hash."""
        columns = (best["span"].tolist(), best["entity"].tolist(), local_names)
        return np.array(
            [
                bool(gold := self.gold[span])
                and (entity in gold.pages or name in gold.names or (gold.is_anonymous and name > 0))
                for span, entity, name in zip(*columns, strict=True)
            ],
            bool,
        )

    def _choices(self, rows: Array, asked: Iterator[tuple[int, int, Gold, int, float]]) -> Choices:
        entities, is_nil = rows["entity"].tolist(), (rows["base"] == NIL).tolist()
        found = []
        for number, (start, stop, gold, key, weight) in enumerate(asked):
            if stop - start < 2:
                continue
            right = self._right(entities[start:stop], is_nil[start:stop], gold, key)
            if 0 < len(right) < stop - start:
                found += [(i, number, entities[i] in right, weight) for i in range(start, stop)]
        table = np.array(found, np.float64).reshape(-1, 4)
        return Choices(
            table[:, 0].astype(int), table[:, 1].astype(int), table[:, 2] > 0, table[:, 3]
        )

    def _right(self, entities: list[int], is_nil: list[bool], gold: Gold, key: int) -> set[int]:
        """The page; else the full name; else another name of the same thing; else its own."""
        if pages := gold.pages.intersection(entities):
            return set(pages)
        others = {e for e, nil in zip(entities, is_nil, strict=True) if nil and e != key}
        if fullest := gold.names.intersection(others):
            return set(fullest)
        unlabelled = {e for e in others if e not in self._meant}
        if key in gold.names and not gold.is_anonymous:
            return {key}.intersection(entities)
        same = {e for e in others - unlabelled if gold.identity in self._meant[e]}
        return same or {key, *unlabelled}.intersection(entities)


def _is_labelled(item: Item, span: tuple[int, int]) -> bool:
    """Partial labels say nothing of other text, nor of a longer span: a fuller name, perhaps."""
    if item.labels is None or not item.is_partial:
        return item.labels is not None
    return any(start <= span[0] and span[1] <= end for start, end in item.labels)
