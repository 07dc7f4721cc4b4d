"""A project as the page reads it: parts of whole threads, and a head with what they refer to.

A part has an index of columns, which the page loads at once, and pages of text, which it unpacks
only to show them. The page does all counting itself, so that any filter has its numbers.
"""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from byname.report.masking import MASK, Masker
from byname.report.rows import Listed, Mentions, Posts, listed_threads, read_mentions, read_posts
from byname.store import queries, setups
from byname.store.database import Connection

PART_POSTS = 2500
PAGE_CHARACTERS = 120_000
TITLE_CHARACTERS = 140


class Part(NamedTuple):
    """`index` and `pages` are deflated JSON. `places` has each mention's post key and offset."""

    index: bytes
    pages: list[bytes]
    places: tuple[Sequence[int], Sequence[int]]


class Numbers(defaultdict[Any, int]):
    """Numbers values in the order in which they come. An author's number tells nothing more."""

    def __init__(self) -> None:
        super().__init__(count().__next__)

    def of(self, values: Iterable[Any]) -> list[int]:
        return list(map(self.__getitem__, values))


class Packer:
    """Packs parts, then the head. Numbers stay as they are, so a part can outlive a change."""

    def __init__(self, *, authors: bool) -> None:
        self._shows_authors = authors
        self._masker: Masker | None = None
        self.entities, self._authors = Numbers(), Numbers()
        self._masked = defaultdict[str, set[tuple[int, int]]](set)  # places, by entity

    def plan(self, db: Connection) -> Iterator[tuple[int, tuple[Listed, ...]]]:
        """Each part's threads, with a number that changes when the part would."""
        self._masker = None if self._shows_authors else Masker.of(db)
        for threads in _grouped(listed_threads(db)):
            yield hash((self._masker, threads)) % 2**53, threads

    def part(self, db: Connection, threads: Sequence[Listed]) -> Part:
        posts = read_posts(db, threads)
        mentions = read_mentions(db, posts.keys)
        places = [posts.keys[post] for post in mentions.posts], list(mentions.starts)
        if self._masker:
            self._mask(self._masker, posts, mentions)
        spellings, reasons = Numbers(), Numbers()
        spans = zip(mentions.posts, mentions.starts, mentions.ends, strict=True)
        firsts = _page_starts(posts.texts)
        index = {
            "threads": list(self._threads(threads, posts.texts)),
            "pages": firsts,
            "quotes": posts.quotes,
            "posts": {
                "time": posts.times,
                "author": [-1 if name is None else self._authors[name] for name in posts.authors],
                "parent": posts.parents,
            },
            "mentions": {
                "post": mentions.posts,
                "start": mentions.starts,
                "end": mentions.ends,
                "entity": self.entities.of(mentions.entities),
                "spelling": spellings.of(posts.texts[post][start:end] for post, start, end in spans),
                "quoted": mentions.quoted,
                "score": mentions.scores,
                "reason": reasons.of(mentions.reasons),
            },
            "spellings": list(spellings),
            "reasons": list(reasons),
        }
        bounds = zip(firsts, [*firsts[1:], None], strict=True)
        return Part(packed(index), [packed(posts.texts[a:b]) for a, b in bounds], places)

    def head(self, db: Connection, title: str) -> dict[str, Any]:
        """What the parts' numbers stand for, and what made the results."""
        catalog, setup = queries.catalog(db), setups.latest(db)
        entities: list[Sequence[str | None] | None] = [*map(catalog.get, self.entities)]
        for place, entity in enumerate(self._hidden(db), 1):
            if entity in catalog:
                name, number = f"{MASK} {place}", self.entities[entity]
                entities[number] = (f"commenter:{number}", name, None, None, None,
                                    catalog[entity].type, name)  # fmt: skip
        return {
            "title": title,
            "entities": entities,
            "authors": list(self._authors) if self._shows_authors else None,
            "waiting": queries.size(db).waiting,
            "setup": setup and {"byname": setup.byname, "recognizer": setup.recognizer,
                                "method": setup.method, "bases": setup.bases},
        }  # fmt: skip

    def _mask(self, masker: Masker, posts: Posts, mentions: Mentions) -> None:
        spans = list(zip(mentions.starts, mentions.ends, mentions.entities, strict=True))
        for post, (first, last) in enumerate(mentions.bounds(len(posts.keys))):
            if masked := masker.mask(posts.texts[post], spans[first:last]):
                posts.texts[post] = masked.text
                if post in posts.quotes:
                    posts.quotes[post] = [masked.moved(*quote) for quote in posts.quotes[post]]
                for number, (start, end, entity) in enumerate(spans[first:last], first):
                    moved = mentions.starts[number], mentions.ends[number] = masked.moved(start, end)
                    if masked.text[slice(*moved)] == MASK:
                        self._masked[entity].add((posts.keys[post], start))

    def _hidden(self, db: Connection) -> list[str]:
        """The entities that are commenters, or only ever found inside their names."""
        if not (masker := self._masker):
            return []
        totals = dict(db.execute("SELECT id, mentions FROM entities"))
        inside = {e for e, places in self._masked.items() if len(places) >= totals.get(e, 0)}
        hidden = masker.hidden | (inside - masker.public)
        return [entity for entity in self.entities if entity in hidden]

    def _threads(self, threads: Sequence[Listed], texts: Sequence[str]) -> Iterator[list[Any]]:
        article = 0
        for thread in threads:
            title = texts[article].lstrip()[: TITLE_CHARACTERS + 1].partition("\n")[0].rstrip()
            if len(title) > TITLE_CHARACTERS:
                title = f"{title[:TITLE_CHARACTERS].rsplit(' ', 1)[0]}…"
            name = self._masker.clean(thread.id) if self._masker else thread.id
            yield [name, title, thread.lang, thread.posts]
            article += thread.posts


def packed(value: Any) -> bytes:
    """Deflated JSON. The quickest level, since a report is written on every run."""
    return zlib.compress(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(), 1)


def _grouped(threads: Iterable[Listed]) -> Iterator[tuple[Listed, ...]]:
    group, size = [], 0
    for thread in threads:
        group.append(thread)
        if (size := size + thread.posts) >= PART_POSTS:
            yield tuple(group)
            group, size = [], 0
    if group:
        yield tuple(group)


def _page_starts(texts: Sequence[str]) -> list[int]:
    starts, size = [], PAGE_CHARACTERS
    for post, text in enumerate(texts):
        if size >= PAGE_CHARACTERS:
            starts.append(post)
            size = 0
        size += len(text)
    return starts
