"""Chooses the best set of spans that do not overlap."""

from bisect import bisect_right

import numpy as np

from byname.arrays import Array, ranges

THRESHOLD = 0.42  # the probability from which keeping a span raises the expected F1
MOST_RIVALS = 40  # later spans that one span is compared with


def overlaps(spans: Array) -> tuple[Array, Array]:
    """Returns the pairs of positions that overlap, in spans sorted by post and start."""
    post = spans["post"].astype(np.int64) << 32
    nexts = np.arange(1, len(spans) + 1)
    stops = np.searchsorted(post | spans["start"], post | spans["end"])
    return ranges(nexts, np.clip(stops - nexts, 0, MOST_RIVALS))


def decode(spans: Array, p: Array, stated: Array) -> Array:
    """Returns whether to keep each span, given its probability of being a name.

    The kept ones have the greatest sum of probabilities over `THRESHOLD`. Spans that the user
    `stated` go first, the longest of them, unless they lie inside a longer mention.
    """
    lengths = spans["end"] - spans["start"]
    gains = np.where(stated, 1 + lengths.astype(np.float64) ** 2 / 1000, p - THRESHOLD)
    likely = np.flatnonzero(gains > 0)
    first, second = (likely[side] for side in overlaps(spans.take(likely)))
    for inner, outer in ((first, second), (second, first)):
        is_inside = (spans["start"][outer] <= spans["start"][inner]) & (
            spans["end"][inner] <= spans["end"][outer]
        )
        gains[inner[is_inside & stated[inner] & ~stated[outer]]] = 1e-6
    kept = gains > 0
    contested = np.union1d(first, second)
    kept[contested] = False
    post = spans["post"][contested].astype(np.int64) << 32
    starts, ends = ((post | spans[edge][contested]).tolist() for edge in ("start", "end"))
    kept[
        contested[_heaviest(starts, ends, np.round(1e9 * gains[contested]).astype(int).tolist())]
    ] = True
    return kept


def _heaviest(starts: list[int], ends: list[int], gains: list[int]) -> list[int]:
    """Weighted interval scheduling: the positions of the intervals to keep."""
    order = sorted(range(len(ends)), key=ends.__getitem__)
    sorted_ends = [ends[i] for i in order]
    before = [bisect_right(sorted_ends, starts[i]) for i in order]
    best = [0]
    for i, earlier in zip(order, before, strict=True):
        best.append(max(best[-1], best[earlier] + gains[i]))
    kept, at = [], len(order)
    while at:
        if best[at] == best[at - 1]:
            at -= 1
        else:
            kept.append(order[at - 1])
            at = before[at - 1]
    return kept
