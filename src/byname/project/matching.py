"""Which new comments are stored already, under another thread or id.

That happens when a file is read in another way than before: by a later byname, with other options,
or beside the posts that its replies lacked. Equal text alone proves nothing, so a pair needs the
same moment, or the company of other pairs.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from byname.model import Post, Thread
from byname.read.memory import Memory
from byname.read.pools import LONG_ID
from byname.read.values import is_content_id, is_exact
from byname.store import moves
from byname.store.moves import Placed
from byname.store.sql import Connection

_TRIED = 20  # stored comments with the same text, for each new one
_HOUR = 3600


class Arrival(NamedTuple):
    """A comment from a file, and the id of its thread."""

    thread_id: str
    post: Post


class SameComment(NamedTuple):
    """A new comment, and the stored one that it is."""

    new: Arrival
    old: Placed


def matches(db: Connection, threads: Sequence[Thread], memory: Memory) -> list[SameComment]:
    """Returns the comments of these threads that the project holds in another place."""
    fresh, known = list[Arrival](), Counter[str | None]()
    for thread in threads:
        stored = moves.post_ids(db, thread.id)
        for post in thread.posts[1:]:
            if post.id in stored:
                known[post.source] += 1
            elif post.source in memory.gathered or (stored and is_content_id(post.id)):
                fresh.append(Arrival(thread.id, post))
    if not fresh:
        return []
    totals = known + Counter(new.post.source for new in fresh)
    claimed = {(thread.id, post.id) for thread in threads for post in thread.posts}
    ids = {post.id for _, post in fresh if _dated_id(post)}
    found = moves.comments_with(db, {post.text for _, post in fresh}, ids)
    pairing = _Pairing(fresh, [o for o in found if (o.thread_id, o.post.id) not in claimed], memory)
    sure, likely = pairing.sure(), pairing.likely()
    known.update(match.new.post.source for match in (*sure, *likely))
    together = Counter((new.thread_id, old.thread) for new, old in (*sure, *likely))
    sizes = {thread.id: len(thread.posts) - 1 for thread in threads}
    stored_sizes = {key: moves.count_comments(db, key) for key in {key for _, key in together}}

    def is_supported(new: Arrival, old: Placed) -> bool:
        source, pairs = new.post.source, together[new.thread_id, old.thread]
        if source not in memory.gathered and new.thread_id != old.thread_id:
            return False
        if known[source] > 1 and known[source] * 2 > totals[source]:
            return True
        smaller = min(sizes[new.thread_id], stored_sizes[old.thread])
        in_company = new.thread_id == old.thread_id or (pairs > 1 and pairs * 2 > smaller)
        return in_company and _agree(new.post, old.post)

    return sure + [match for match in likely if is_supported(*match)]


class _Pairing:
    """Pairs each comment at most once, in time that is linear in their number."""

    def __init__(self, new: list[Arrival], old: list[Placed], memory: Memory) -> None:
        self._new, self._old, self._changed = new, old, memory.changed

    def sure(self) -> list[SameComment]:
        def same_id(new: Post, old: Post) -> bool:
            return new.text == old.text or self._may_be_reread(new, old)

        def same_moment(new: Post, old: Post) -> bool:
            return self._may_be_reread(new, old) and (_agree(new, old) or not old.source)

        return [
            *self._pair(lambda _, post: _dated_id(post), same_id),
            *self._pair(lambda _, p: _has_long_id(p) and (p.id, p.text), self._may_be_reread),
            *self._pair(lambda _, p: is_exact(p.time) and (p.text, p.time), same_moment),
        ]

    def likely(self) -> list[SameComment]:
        def fits(new: Post, old: Post) -> bool:
            same_row = (new.source, new.row) == (old.source, old.row)
            if self._changed or not old.source:
                return same_row or _could_be_one_time(new, old)
            return same_row and new.time == old.time

        return [
            *self._pair(lambda thread, post: (thread, post.text, post.author), fits),
            *self._pair(lambda thread, post: (thread, post.text), fits),
            *self._pair(lambda _, post: post.text, fits),
        ]

    def _may_be_reread(self, new: Post, old: Post) -> bool:
        """Posts from before sources were kept have none."""
        return self._changed or not old.source or (new.source, new.row) == (old.source, old.row)

    def _pair(
        self, key: Callable[[str, Post], object], fits: Callable[[Post, Post], bool]
    ) -> Iterator[SameComment]:
        if not self._old:
            return
        by_key = defaultdict[object, deque[Placed]](deque)
        for old in self._old:
            by_key[key(old.thread_id, old.post)].append(old)
        unpaired, paired = [], set()
        for new in self._new:
            olds: Iterable[Placed] = by_key.get(own, ()) if (own := key(*new)) else ()
            if found := next((o for o in islice(olds, _TRIED) if fits(new.post, o.post)), None):
                by_key[own].remove(found)
                paired.add(found.key)
                yield SameComment(new, found)
            else:
                unpaired.append(new)
        self._new, self._old = unpaired, [old for old in self._old if old.key not in paired]


def _dated_id(post: Post) -> object:
    return is_exact(post.time) and not is_content_id(post.id) and (post.id, post.time)


def _has_long_id(post: Post) -> bool:
    return len(post.id) >= LONG_ID and not is_content_id(post.id)


def _agree(new: Post, old: Post) -> bool:
    """Whether neither their authors nor their files' own ids say that they are two."""
    ids = {post.id for post in (new, old) if not is_content_id(post.id)}
    return len(ids) < 2 and len({new.author, old.author} - {None}) < 2


def _could_be_one_time(new: Post, old: Post) -> bool:
    """Whether their times differ by no more than a time zone, or than a missing hour."""
    if not (new.time and old.time):
        return True
    apart = abs((new.time - old.time).total_seconds())
    is_day = not (old.time.hour or old.time.minute)
    return apart <= 26 * _HOUR if is_day else apart <= 14 * _HOUR and apart % 900 == 0
