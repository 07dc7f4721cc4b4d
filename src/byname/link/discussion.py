"""A batch of threads as tables of spans and words, which is all that the models read."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

import numpy as np

from byname.arrays import Array, text_hash
from byname.link.proposal import Origin, Proposals
from byname.link.spellings import SPELLING, describe, key_of
from byname.link.words import Words
from byname.model import TYPES, Post, Span, Thread
from byname.text import fold, language

SPAN = np.dtype(
    [
        ("scope", "<i4"),  # its thread
        ("post", "<i4"),
        ("start", "<i4"),
        ("end", "<i4"),
        ("origin", "u1"),
        ("before", "u1"),
        ("after", "u1"),
        ("in_article", "?"),
        ("caseless", "?"),  # its post is all in lower case, or all in capitals
        ("author", "<u4"),  # hashes by which to count independent comments; 0 for a quotation
        ("text", "<u4"),
        ("source_score", "<f4"),  # of the recogniser's span that it came from
        ("types", "<f4", len(TYPES)),
        *SPELLING.descr,
    ]
)


class Before(IntEnum):
    """What stands before a span."""

    WORD = 0
    NOTHING = 1  # it opens a sentence or a line
    HASH = 2
    MARK = 3
    DETERMINER = 4
    ARTICLE = 5
    TITLE = 6
    LOCATIVE = 7


class After(IntEnum):
    """What stands after a span."""

    WORD = 0
    CAPITAL = 1
    MARK = 2
    HYPHEN = 3
    APOSTROPHE = 4


_LISTS = {
    Before.TITLE: "titles", Before.LOCATIVE: "locatives", Before.DETERMINER: "determiners",
    Before.ARTICLE: "articles",
}  # fmt: skip
_ENDS_SENTENCE = re.compile(r"[.!?\n]\W*$")
_ONLY = {kind: tuple(float(kind == other) for other in TYPES) for kind in TYPES}
_UNTYPED = (0.0,) * len(TYPES)


@dataclass
class Discussion:
    """The spans and words of several scopes: threads, or the languages of a whole corpus.

    Attributes:
        spans: A `SPAN` for each proposal, by post and offsets. Posts are numbered end to end.
        surfaces: Each span as it is typed.
        keys: What to look each span up as.
        words: A `WORD` for each distinct word of each thread.
        langs: Each scope's language.
    """

    spans: Array
    surfaces: list[str]
    keys: list[str]
    words: Array
    langs: list[str]

    @property
    def scores(self) -> Array:
        """The recogniser's probability for each span, which is 0 if another proposed it."""
        is_own = self.spans["origin"] == Origin.OWN
        is_recognized = np.isin(self.spans["origin"], (Origin.RECOGNIZER, Origin.GIVEN))
        return np.where(is_own, 1.0, self.spans["source_score"] * is_recognized)


def tabulate(threads: Sequence[Thread], proposals: Sequence[Proposals], words: Words) -> Discussion:
    """Returns the discussion of `threads`, given the proposals of each of their posts."""
    posts = ((n, at, post) for n, t in enumerate(threads) for at, post in enumerate(t.posts))
    rows, surfaces, keys, langs, renamed = [], [], [], [], []
    for number, ((thread, position, post), found) in enumerate(zip(posts, proposals, strict=True)):
        if not found:
            continue
        text, lang = post.text, words.langs[number]
        about, voice = (position == 0, text.islower() or text.isupper()), _voice(post)
        for (start, end), (origin, span, key) in sorted(found.items()):
            is_quoted = post.quotes and any(a <= start < b for a, b in post.quotes)
            rows.append(
                (
                    *(thread, number, start, end, origin),
                    *(_before(text, start, lang), _after(text, end), *about),
                    *((0, 0) if is_quoted else voice),
                    *_opinion(span),
                )
            )
            surfaces.append(surface := text[start:end])
            keys.append(key or key_of(surface))
            langs.append(lang)
            if key:
                renamed.append(len(rows) - 1)
    spans, spellings = np.zeros(len(rows), SPAN), describe(surfaces, langs)
    names = list(SPAN.names or ())
    split = len(names) - len(SPELLING.descr)
    spans[names[:split]] = np.array(rows, SPAN.descr[:split])
    spans[names[split:]] = spellings
    spans["key"][renamed] = [text_hash(keys[row]) for row in renamed]
    return Discussion(spans, surfaces, keys, words.table, [t.lang or "" for t in threads])


def _opinion(span: Span | None) -> tuple[float, tuple[float, ...]]:
    return (span.score, span.types or _ONLY.get(span.type, _UNTYPED)) if span else (0, _UNTYPED)


def _voice(post: Post) -> tuple[int, int]:
    text = zlib.crc32(post.text.encode("utf-8", "replace"))
    return zlib.crc32(post.author.encode("utf-8", "replace")) if post.author else text, text


def _before(text: str, start: int, lang: str) -> int:
    before = text[max(0, start - 20) : start]
    words = before.rsplit(None, 1)
    if not words:
        return Before.NOTHING
    word = words[-1]
    if kind := _word_classes(lang).get(word.lower().removesuffix(".")):
        return kind
    if word[-1].isalnum() and before[-1] != "\n":
        return Before.WORD
    if before[-1] == "#":
        return Before.HASH
    return Before.NOTHING if _ENDS_SENTENCE.search(before) else Before.MARK


def _after(text: str, end: int) -> int:
    mark, letter = text[end : end + 1], text[end + 1 : end + 2]
    if mark == " " and letter.isalpha():
        return After.CAPITAL if letter.isupper() else After.WORD
    if letter.isalpha() and mark in "-'’":
        return After.HYPHEN if mark == "-" else After.APOSTROPHE
    return After.MARK


@cache
def _word_classes(lang: str) -> dict[str, int]:
    return {fold(w): kind for kind, name in _LISTS.items() for w in language(lang).words(name)}
