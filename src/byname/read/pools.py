"""The threads of files that name no article.

Such a file is a thread of its own, unless it overlaps an earlier one as two exports of one
discussion do. That two outlets' readers both wrote "First!" is no overlap.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, count, islice
from pathlib import Path
from typing import NamedTuple

from byname.model import Post, Thread
from byname.read.formats.frames import Frame
from byname.read.formats.source import unpacked_name
from byname.read.memory import Memory
from byname.read.values import ROOT, is_content_id, is_exact

ONE_THREAD = "comments"  # the id of the first such thread, if it comes alone
LONG_TEXT = 40  # characters, from which two people hardly write the same
LONG_ID = 6  # characters, from which an id is no row number
_HOLDERS = 10  # pools that are compared for one comment, as every file may have a "First!"
_NUMBERING = re.compile(r"[\W\d_]+")


class _Shared(NamedTuple):
    """A comment that a file has in common with a pool, and its position in each."""

    post: Post
    position: int
    old: Post
    old_position: int


@dataclass
class _Pool:
    size: int = 0
    sources: set[str] = field(default_factory=set)


class Pools:
    """Names these threads. With `several`, more than one file is to come."""

    def __init__(self, memory: Memory, taken: Container[str], *, several: bool) -> None:
        self._memory, self._taken, self._several = memory, taken, several
        self._pools = defaultdict[str, _Pool](_Pool)
        self._index = defaultdict[object, dict[str, tuple[Post, int]]](dict)
        self._by_source: dict[str | None, str] = {}
        self._waiting = list(memory.pools())  # indexed only once there is a file to compare

    def place(self, thread: Thread, frame: Frame) -> list[Thread]:
        """Returns a file's comments under their thread, or under each thread that they overlap."""
        while self._waiting:
            self._add(self._waiting.pop())
        comments, shared = thread.posts[1:], defaultdict[str, list[_Shared]](list)
        for position, post in enumerate(comments if self._index else ()):
            for pool, old in islice(reversed(self._index.get(_key(post), {}).items()), _HOLDERS):
                shared[pool].append(_Shared(post, position, *old))
        if frame.name in self._by_source:
            shared.setdefault(self._by_source[frame.name], [])
        fitting = [
            name
            for name, same in shared.items()
            if _continues(frame.name, comments, self._pools[name], same)
        ]
        fitting.sort(key=lambda name: len(shared[name]))
        main = fitting[-1] if fitting else self._new_id(thread, frame)
        homes = {same.post.id: name for name in fitting for same in shared[name]}
        parts = defaultdict[str, list[Post]](lambda: [Post(ROOT, "")], {main: [thread.posts[0]]})
        for post in comments:
            home = homes.setdefault(post.id, homes.get(post.parent or "", main))
            parts[home].append(post)
        placed = [Thread(name, tuple(posts)) for name, posts in parts.items()]
        self._waiting += placed
        self._memory.pooled.update(parts)
        return placed

    def _add(self, thread: Thread) -> None:
        pool = self._pools[thread.id]
        for post in thread.posts[1:]:
            pool.sources.add(post.source or "")
            self._by_source[post.source] = thread.id
            if thread.id not in (holders := self._index[_key(post)]):
                holders[thread.id] = post, pool.size
                pool.size += 1

    def _new_id(self, thread: Thread, frame: Frame) -> str:
        for name in (ONE_THREAD, *_names(frame)):
            if self._memory.was_erased(replace(thread, id=name)):
                return name
        alone = [] if self._several or self._pools else [ONE_THREAD]
        numbered = (f"{next(_names(frame))}-{number}" for number in count(2))
        return next(
            name
            for name in chain(alone, _names(frame), numbered)
            if name not in self._pools and name not in self._taken
            if not self._memory.is_taken(name)
        )


def _names(frame: Frame) -> Iterator[str]:
    file = re.sub(", (?:sheet|list) .*", "", frame.name) if frame.part else frame.name
    stem = unpacked_name(file).stem
    yield frame.part or stem
    yield f"{stem}/{frame.part}" if frame.part else Path(Path(file).parent.name, stem).as_posix()


def _key(post: Post) -> object:
    if is_content_id(post.id):
        return post.id
    return (post.id, post.text) if len(post.id) >= LONG_ID else post.text


def _continues(source: str, comments: tuple[Post, ...], pool: _Pool, shared: list[_Shared]) -> bool:
    """Whether a file is another export of a pool's discussion."""
    if source in pool.sources and not (shared and is_content_id(comments[0].id)):
        return True
    if not shared:
        return False
    if any(map(_is_surely_the_same, shared)):
        return True
    common = len({same.old_position for same in shared})
    smaller = min(len(comments), pool.size)
    long = sum(len(same.post.text) >= LONG_TEXT for same in shared)
    run = _longest_run(shared)
    here, there = {s.position for s in shared}, {s.old_position for s in shared}
    at_ends = (0 in here and pool.size - 1 in there) or (0 in there and len(comments) - 1 in here)
    follows_on = at_ends and run == common
    if _series(source) in set(map(_series, pool.sources - {""})):
        return follows_on or common * 2 >= smaller or long > 0 or run > 1
    most = (common > 1 or long > 0) and common * 2 > smaller
    return most or (follows_on and common > 1) or run > 2 or (long > 2 and long * 20 > smaller)


def _is_surely_the_same(same: _Shared) -> bool:
    post = same.post
    made = is_content_id(post.id)  # and then from its author and time too
    if len(post.id) >= LONG_ID and not made:
        return True
    dated = is_exact(post.time) or bool(post.time and post.author)
    return dated and (made or post.time == same.old.time)


def _longest_run(shared: list[_Shared]) -> int:
    """The most comments that follow each other in both."""
    runs: dict[tuple[int, int], int] = {}
    for _, position, _, old_position in shared:
        runs[position, old_position] = runs.get((position - 1, old_position - 1), 0) + 1
    return max(runs.values())


def _series(source: str) -> str:
    """The same for week1.csv and week2.csv in one folder."""
    return _NUMBERING.sub("", str(Path(source).absolute()).lower())
