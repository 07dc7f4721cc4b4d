"""Which ranges of a comment are someone else's words."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from string import punctuation

from byname.model import Thread
from byname.text import language, languages

Offsets = tuple[int, int]
Run = tuple[bytes, ...]

_RUN = 4  # words in a row that must match; fewer are a name or a scare quote
_SENTENCE = 7  # words from which a passage in quotation marks is no longer taken for a title
_QUOTED_LINE = re.compile(r"^[ \t]*>+(?![>=<_.:]|\d)[ \t]*[^\s][^\r\n]*", re.MULTILINE)
_BBCODE = re.compile(r"\[(/?)quote(?:[= ][^\[\]\n]*)?\]", re.IGNORECASE)
_IN_MARKS = re.compile(
    r"""
    "(?<!\w")(?!\s)[^"]+" | “[^“”]+” | „[^„“”]+[“”] | «[^«»]+»
    | '(?<!\w')(?!\s|[knst]\b)(?:[^'\n]|(?<=\w)'(?=\w)){8,600}+'  # not Dutch 't or 's
    | ‘(?:[^‘’\n]|’(?=\w)){8,600}+’
    """,
    re.VERBOSE,
)
_OMISSION = re.compile(r"\.\.\.|…")
_WORD = re.compile(r"\w+")
_SIGNS = re.compile("[\x80-\xbf\u2000-\u2bff\U0001f000-\U0001faff]")  # punctuation and emoji
_ASCII_SIGNS = bytes.maketrans(punctuation.encode(), b" " * len(punctuation))


def joined(ranges: Iterable[Offsets]) -> tuple[Offsets, ...]:
    """Returns the (start, end) ranges in order, with those that overlap made one."""
    result: list[Offsets] = []
    for start, end in sorted(ranges):
        if result and start <= result[-1][1]:
            result[-1] = (result[-1][0], max(end, result[-1][1]))
        elif start < end:
            result.append((start, end))
    return tuple(result)


def marked_quotes(text: str) -> tuple[Offsets, ...]:
    """Returns the ranges that a comment marks as quotes: `>` lines and [quote] blocks."""
    if ">" not in text and "[/" not in text:
        return ()
    found = [line.span() for line in _QUOTED_LINE.finditer(text)]
    opened = []
    for tag in _BBCODE.finditer(text):
        if not tag[1]:
            opened.append(tag.start())
        elif opened:
            found.append((opened.pop(), tag.end()))
    return joined(found)


def mark_quotes(thread: Thread) -> Thread:
    """Returns the thread with the passages that repeat an earlier post added to `quotes`.

    They stand in quotation marks and agree word for word, though case and punctuation may differ.
    Takes time in proportion to the thread's length.
    """
    marked = {i: post for i, post in enumerate(thread.posts) if _IN_MARKS.search(post.text)}
    passages = {i: list(_passages(post.text)) for i, post in marked.items() if i}
    unseen = {run for found in passages.values() for _, runs in found for run in runs}
    if not unseen:
        return thread
    posts = list(thread.posts)
    for position in thread.reading_order():
        post = posts[position]
        repeated = [at for at, runs in passages.get(position, ()) if unseen.isdisjoint(runs)]
        if repeated:
            posts[position] = replace(post, quotes=joined([*post.quotes, *repeated]))
        source = _IN_MARKS.sub(_without_title, post.text) if position in marked else post.text
        unseen.difference_update(_runs(source))
    return replace(thread, posts=tuple(posts))


def copied(passage: str, source: str) -> bool:
    """Returns whether a quoted passage has words from `source`: all its own, or four in a row."""
    words = _words(_BBCODE.sub(" ", passage))
    if len(words) < _RUN:
        return bool(words) and b" ".join([b"", *words, b""]) in b" ".join(
            [b"", *_words(source), b""]
        )
    return not set(_runs(passage)).isdisjoint(_runs(source))


def _passages(text: str) -> Iterator[tuple[Offsets, list[Run]]]:
    for passage in _IN_MARKS.finditer(text):
        runs = [run for part in _OMISSION.split(passage[0]) for run in _runs(part)]
        if runs and not _capitalised(passage[0]):
            yield passage.span(), runs


def _words(text: str) -> list[bytes]:
    """Several times as fast as a pattern for words, and every post goes through it."""
    if not text.isascii():
        text = _SIGNS.sub(" ", text)
    return text.lower().encode(errors="replace").translate(_ASCII_SIGNS).split()


def _runs(text: str) -> Iterator[Run]:
    words = _words(text)
    return zip(*(words[skip:] for skip in range(_RUN)), strict=False)


def _capitalised(passage: str) -> bool:
    """Whether it is written like "The Lord of the Rings", which names a thing and quotes nobody."""
    words = _WORD.findall(passage)
    return len(words) < _SENTENCE and all(
        not word.islower() or any(word in language(lang).words("stopwords") for lang in languages())
        for word in words
    )


def _without_title(passage: re.Match[str]) -> str:
    """Two posts that put the same few words in quotation marks are both naming a work."""
    return passage[0] if len(passage[0].split()) >= _SENTENCE else " "
