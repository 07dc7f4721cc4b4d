"""Which stretches of a comment are someone else's words."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from byname.model import Thread

Stretch = tuple[int, int]
Run = tuple[str, ...]

_RUN = 4  # words in a row that must match; fewer are a name or a scare quote
_SENTENCE = 7  # words from which a passage in quotation marks is no longer taken for a title
_QUOTED_LINE = re.compile(r"^[ \t]*>+(?![>=<_.:]|\d)[ \t]*[^\s][^\r\n]*", re.MULTILINE)
_BBCODE = re.compile(r"\[(/?)quote(?:[= ][^\[\]\n]*)?\]", re.IGNORECASE)
_IN_MARKS = re.compile(
    r"""
    "(?<!\w")(?!\s)[^"]+" | “[^“”]+” | „[^„“”]+[“”] | «[^«»]+»
    | '(?<!\w')(?!\s)(?:[^'\n]|(?<=\w)'(?=\w)){8,600}+'
    | ‘(?:[^‘’\n]|’(?=\w)){8,600}+’
    """,
    re.VERBOSE,
)
_OMISSION = re.compile(r"\.\.\.|…")
_WORD = re.compile(r"\w+")


def joined(stretches: Iterable[Stretch]) -> tuple[Stretch, ...]:
    """The same stretches in order, with those that overlap made one."""
    result: list[Stretch] = []
    for start, end in sorted(stretches):
        if result and start <= result[-1][1]:
            result[-1] = (result[-1][0], max(end, result[-1][1]))
        elif start < end:
            result.append((start, end))
    return tuple(result)


def marked_quotes(text: str) -> tuple[Stretch, ...]:
    """What a comment marks as a quote itself: `>` lines and [quote] blocks."""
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
    """Adds to `quotes` the passages in quotation marks that an earlier post holds word for word.

    Case and punctuation may differ. Takes time in proportion to the thread's length.
    """
    passages = {i: list(_passages(post.text)) for i, post in enumerate(thread.posts) if i}
    unseen = {run for found in passages.values() for _, runs in found for run in runs}
    if not unseen:
        return thread
    posts = list(thread.posts)
    for position in thread.reading_order():
        post = posts[position]
        repeated = [at for at, runs in passages.get(position, ()) if unseen.isdisjoint(runs)]
        if repeated:
            posts[position] = replace(post, quotes=joined([*post.quotes, *repeated]))
        unseen.difference_update(_runs(_IN_MARKS.sub(_without_title, post.text)))
    return replace(thread, posts=tuple(posts))


def copied(passage: str, source: str) -> bool:
    """Whether a quoted passage has words from `source`: all of its own, or four in a row."""
    words = _words(_BBCODE.sub(" ", passage))
    if len(words) < _RUN:
        return bool(words) and f" {' '.join(words)} " in f" {' '.join(_words(source))} "
    return not set(_runs(passage)).isdisjoint(_runs(source))


def _passages(text: str) -> Iterator[tuple[Stretch, list[Run]]]:
    for passage in _IN_MARKS.finditer(text):
        runs = [run for part in _OMISSION.split(passage[0]) for run in _runs(part)]
        if runs and not _capitalised(passage[0]):
            yield passage.span(), runs


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _runs(text: str) -> Iterator[Run]:
    words = _words(text)
    return zip(*(words[skip:] for skip in range(_RUN)), strict=False)


def _capitalised(passage: str) -> bool:
    """Whether it is written like "The Lord of the Rings", which names a thing and quotes nobody."""
    words = _WORD.findall(passage)
    long_words = [word for word in words if len(word) > 3]
    return len(words) < _SENTENCE and all(word[0].isupper() for word in long_words)


def _without_title(passage: re.Match[str]) -> str:
    """Two posts that put the same few words in quotation marks are both naming a work."""
    return passage[0] if len(passage[0].split()) >= _SENTENCE else " "
