"""A project as the page reads it: parts of whole threads, and a head with what they refer to.

A part has columns of numbers, which the page loads at once, and pages of text, which it unpacks
only to show them. The page does all counting itself, so that any filter has its numbers.
"""

import zlib
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

import orjson

from byname import ids
from byname.privacy.masking import Masked, Masker, original, stand_in
from byname.privacy.tokens import Place
from byname.report.columns import packed_columns
from byname.store import ShownEntity, entities, queries, setups
from byname.store.columns import (
    Listed,
    MentionColumns,
    Posts,
    grouped,
    listed_threads,
    read_mentions,
    read_posts,
)
from byname.store.sql import Connection

PAGE_CHARACTERS = 120_000
TITLE_CHARACTERS = 140


class PackedPart(NamedTuple):
    """Some threads, packed.

    `columns` and `pages` are deflated JSON. The other fields tell where in the project their posts
    and mentions came from.
    """

    columns: bytes
    pages: list[bytes]
    post_keys: Sequence[int]
    posts: Sequence[int]  # of each mention
    starts: Sequence[int]  # of each mention, before any masking
    masks: dict[int, Sequence[Place]]  # by the key of the post


class Numbers(defaultdict[Any, int]):
    """Gives each value the next number when it is first looked up."""

    def __init__(self) -> None:
        super().__init__(count().__next__)

    def of(self, values: Iterable[Any]) -> list[int]:
        """Returns the number of each value."""
        return list(map(self.__getitem__, values))


class Packer:
    """Packs a project: first its parts, then the head. Without `authors`, commenters are masked.

    Entities and authors keep their numbers, so a part stays valid when other threads change.
    """

    def __init__(self, *, authors: bool) -> None:
        self.masker = None if authors else Masker()
        self._entities, self._authors = Numbers(), Numbers()

    def plan(self, db: Connection) -> Iterator[tuple[int, tuple[Listed, ...]]]:
        """Yields each part's threads, with a number that changes when the part would."""
        masks = self.masker and self.masker.update(db)
        for threads in grouped(listed_threads(db)):
            yield hash((masks, threads)) % 2**53, threads

    def part(self, db: Connection, threads: Sequence[Listed]) -> PackedPart:
        """Returns the part that holds these threads."""
        posts = read_posts(db, threads)
        mentions = read_mentions(db, posts.keys)
        keys = [array("q", column) for column in (posts.keys, mentions.posts, mentions.starts)]
        places = self.masker.places(threads, posts, mentions) if self.masker else {}
        _mask(posts, mentions, places)
        spellings, reasons = Numbers(), Numbers()
        spans = zip(mentions.posts, mentions.starts, mentions.ends, strict=True)
        firsts = _page_starts(posts.texts)
        columns = {
            "threads": list(self._threads(threads, posts.texts)),
            "pages": firsts,
            "quotes": posts.quotes,
            "missingParents": posts.missing_parents,
            "posts": {
                "time": posts.times,
                "author": [-1 if name is None else self._authors[name] for name in posts.authors],
                "parent": posts.parents,
            },
            "mentions": {
                "post": mentions.posts,
                "start": mentions.starts,
                "end": mentions.ends,
                "entity": self._entities.of(mentions.entities),
                "spelling": spellings.of(
                    posts.texts[post][start:end] for post, start, end in spans
                ),
                "quoted": mentions.quoted,
                "score": mentions.scores,
                "reason": reasons.of(mentions.reasons),
            },
            "spellings": list(spellings),
            "reasons": list(reasons),
        }
        bounds = zip(firsts, [*firsts[1:], None], strict=True)
        pages = [packed(posts.texts[a:b]) for a, b in bounds]
        masks = {posts.keys[post]: own for post, own in places.items()}
        return PackedPart(packed(columns), pages, keys[0], keys[1], keys[2], masks)

    def head(self, db: Connection, title: str) -> dict[str, Any]:
        """Returns what the parts' numbers stand for, and what made the results."""
        catalog, setup = entities.catalog(db), setups.latest(db)
        if self.masker:
            catalog |= self.masker.stand_ins(self._entities)
        return {
            "title": title,
            "successors": self._successors(db, catalog),
            "entities": list(map(catalog.get, self._entities)),
            "authors": None if self.masker else list(self._authors),
            "waiting": queries.size(db).waiting,
            "setup": setup and {"byname": setup.byname, "recognizer": setup.recognizer,
                                "method": setup.method, "bases": setup.bases},
        }  # fmt: skip

    def columns(self, db: Connection) -> dict[str, Any]:
        """Returns the head's fields for filters, comparisons and doubts, once all is packed."""
        return packed_columns(db, self._entities, self._redact if self.masker else None)

    def originals(self) -> dict[int, int]:
        """Returns, for the numbers of stand-ins, those of the entities that also show unmasked."""
        numbers = self._entities
        copies = (key for key in numbers if original(key) != key and original(key) in numbers)
        return {numbers[key]: numbers[original(key)] for key in copies}

    def _redact(self, text: str) -> str:
        return self.masker.redact(text).text if self.masker else text

    def _successors(
        self, db: Connection, shown: Mapping[str, ShownEntity]
    ) -> list[tuple[str, str]]:
        """Former ids with the ids that they lead to, unless that would show a commenter's name."""
        names = entities.all_names(db)
        return [
            (former, current)
            for former, current in entities.former(db).items()
            if current in self._entities and current in shown and shown[current].id == current
            if self._redact(words := f"{names[former]}, {ids.suffix_of(former)}") == words
        ]

    def _threads(self, threads: Sequence[Listed], texts: Sequence[str]) -> Iterator[list[Any]]:
        article = 0
        for thread in threads:
            title = texts[article].lstrip()[: TITLE_CHARACTERS + 1].partition("\n")[0].rstrip()
            if len(title) > TITLE_CHARACTERS:
                title = f"{title[:TITLE_CHARACTERS].rsplit(' ', 1)[0]}…"
            yield [thread.id, title, thread.lang, thread.posts, _root_kind(texts[article], title)]
            article += thread.posts


def packed(value: Any) -> bytes:
    """Returns a value as deflated JSON, at the quickest level, since every run writes a report."""
    return zlib.compress(orjson.dumps(value, list, orjson.OPT_NON_STR_KEYS), 1)


def _mask(posts: Posts, mentions: MentionColumns, places: Mapping[int, Sequence[Place]]) -> None:
    """Masks the posts' texts in place, and moves their quotes and mentions along.

    A masked mention goes to a stand-in, or its entity's name would show what the mask hides.
    """
    for post, own in places.items():
        masked = Masked(posts.texts[post], own)
        posts.texts[post] = masked.text
        if post in posts.quotes:
            posts.quotes[post] = [masked.moved(*quote) for quote in posts.quotes[post]]
        for number in mentions.within(post):
            span = mentions.starts[number], mentions.ends[number]
            if masked.touches(*span):
                mentions.entities[number] = stand_in(mentions.entities[number])
            mentions.starts[number], mentions.ends[number] = masked.moved(*span)


def _root_kind(text: str, title: str) -> str | None:
    """Whether a thread's first post is an "article", only a "headline", or empty."""
    if not title:
        return None
    return "headline" if text.strip() == title else "article"


def _page_starts(texts: Sequence[str]) -> list[int]:
    starts, size = [], PAGE_CHARACTERS
    for post, text in enumerate(texts):
        if size >= PAGE_CHARACTERS:
            starts.append(post)
            size = 0
        size += len(text)
    return starts
