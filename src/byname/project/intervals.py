"""A share with its 95% interval, from a random sample of posts that each hold several names."""

from collections.abc import Sequence
from typing import NamedTuple

TAIL = 0.025


class Proportion(NamedTuple):
    """`value` is `hits` of `total`, and its interval runs from `low` to `high`."""

    hits: int
    total: int
    value: float
    low: float
    high: float


def share(posts: Sequence[tuple[int, int]]) -> Proportion | None:
    """Returns the share of hits, given each post's hits and total; None if all totals are 0.

    The interval is Clopper and Pearson's, for an effective number of trials as Korn and Graubard
    use for surveys: errors come together in a post, so its names are not independent.
    """
    from scipy.special import betaincinv

    if not (posts := [(hits, total) for hits, total in posts if total]):
        return None
    hits, total = (sum(column) for column in zip(*posts, strict=True))
    trials = _effective_trials(posts, hits / total, total)
    good, bad = trials * hits / total, trials * (total - hits) / total
    low = float(betaincinv(good, bad + 1, TAIL)) if good else 0.0
    high = float(betaincinv(good + 1, bad, 1 - TAIL)) if bad else 1.0
    return Proportion(hits, total, hits / total, low, high)


def _effective_trials(posts: Sequence[tuple[int, int]], value: float, total: int) -> float:
    """How many independent names would vary as much as these posts do."""
    squares = sum((hits - value * size) ** 2 for hits, size in posts)
    if squares < 1e-9:  # the posts all agree, so assume the worst: that a post's names do too
        return total**2 / sum(size**2 for _, size in posts)
    variance = squares / total**2 * len(posts) / (len(posts) - 1)
    return min(total, value * (1 - value) / variance)
