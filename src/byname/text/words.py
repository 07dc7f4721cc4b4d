"""A text's words, and what stands round a name without being part of it."""

import re
from collections.abc import Iterator

from byname.text.folding import fold
from byname.text.lists import word_list

_LETTERS = r"(?:[\w\u0300-\u036f]+|&[A-Za-z]{1,2}(?:uml|acute|grave|circ|tilde|cedil);|&#2\d\d;)"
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


def after_titles(name: str, lang: str) -> int:
    """Where a name begins behind its forms of address: 4 for "Mw. Grönloh", 0 for "Mevrouw"."""
    titles = word_list(lang, "titles")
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
    titles = word_list(lang, "titles")
    return any(" ".join(before[-size:]) in titles for size in (1, 2))
