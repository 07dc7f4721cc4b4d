"""A text's words, and what stands round a name without being part of it."""

import re
from collections.abc import Iterator

from byname.text.folding import fold
from byname.text.lang import language

# Addresses and commenters' handles, in which nothing is a mention.
NO_NAMES = re.compile(
    r"(?:https?://|www\.)[^\s\])]+|(?<![\w@])@[\w.]*\w(?:@[\w.]+)?|(?<![\w/])/?u/[\w-]+"
    r"|(?<![\w.+-])[\w.+-]{1,64}+@[\w-]+\.[\w.]+|(?<![\w.-])[\w.-]{2,64}\.[a-z]{2,4}/\S+"
)
_MAY_HAVE_NO_NAMES = re.compile(r"[/@]|www\.")
_PLAIN_WORD = re.compile(r"[^\W\d_]+")
_LETTERS = (
    r"(?:[^\W_]+|[\u0300-\u036f]+|&[A-Za-z]{1,2}(?:uml|acute|grave|circ|tilde|cedil);|&#2\d\d;)"
)
_WORD = re.compile(
    r"(?:https?://|www\.)\S+|(?<!\w)@\w+|&#?\w{2,6};(?<=[^le];)"  # matched only to be skipped
    rf"|({_LETTERS}++(?:(?:\$++|@@++|\*++){_LETTERS}++)*+)"
)
_NEXT_WORD = re.compile(r"(\S{1,30}?)\.?(?:\s+|(?<=\w\w\.)(?=[A-Z]))")
_LONGEST_TITLE = 3  # words


def find_words(text: str, start: int = 0, end: int | None = None) -> Iterator[tuple[int, int]]:
    """The offsets of each word. URLs and @handles are none; "Bu$h" and "Belgi&euml;" are one."""
    matches = _WORD.finditer(text, start, len(text) if end is None else end)
    return (match.span() for match in matches if match.lastindex)


def blank_addresses(text: str) -> str:
    """Returns the text with a NUL for each character of its addresses and handles."""
    if not _MAY_HAVE_NO_NAMES.search(text):
        return text
    return NO_NAMES.sub(lambda match: "\0" * len(match[0]), text)


def plain_words(text: str) -> list[str]:
    """Returns the runs of letters of a text in lower case, less those in addresses and handles."""
    return _PLAIN_WORD.findall(blank_addresses(text).lower())


def after_titles(name: str, lang: str) -> int:
    """Where a name begins behind its forms of address: 4 for "Mw. Grönloh", 0 for "Mevrouw"."""
    titles = language(lang).words("titles")
    begin = position = 0
    pending: list[str] = []
    while len(pending) < _LONGEST_TITLE and (word := _NEXT_WORD.match(name, position)):
        position = word.end()
        pending.append(fold(word[1]))
        if " ".join(pending) in titles and position < len(name):
            begin, pending = position, []
    return begin


def follows_title(text: str, start: int, lang: str) -> bool:
    """Whether a form of address stands right before an offset."""
    before = fold(text[max(0, start - 30) : start]).removesuffix(".").split()
    titles = language(lang).words("titles")
    return any(" ".join(before[-size:]) in titles for size in (1, 2))
