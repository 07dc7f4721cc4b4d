"""Text as the recogniser reads it: words, their entries in the vocabulary and their shapes.

Training and recognition share this module. The vocabulary is in lower case, and the case as
typed travels beside a word as its shape. So the model knows "obama" as well as "Obama".
"""

import html
import re
import struct
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

RESERVED = ("<blank>", "<unknown>", "<url>", "<handle>")  # the vocabulary's first entries
BLANK, UNKNOWN, URL, HANDLE = range(len(RESERVED))
SLOTS = 3  # entries for each word: its own and two blanks, or else its beginning, middle and end
LONGEST_ENTRY = 24  # characters

LOWER, TITLE, UPPER, INITIAL, MIXED, NUMBER, CODE, SYMBOL = range(CASES := 8)
SPACED, GLUED, NEW_LINE, IN_HASHTAG = range(0, SHAPES := 4 * CASES, CASES)  # added to the case
# A text's style is the number of these bounds that its share of capitalised words exceeds.
STYLE_BOUNDS = (0.0, 0.1, 0.2, 0.35, 0.55, 0.8)

_ALNUM = r"[^\W_]"
_ACCENT = r"[\u0300-\u036f]+|&[a-zA-Z](?:uml|acute|grave|circ|tilde|cedil);|&#2[0-5]\d;"
_WORD = rf"{_ALNUM}+(?:(?:{_ACCENT}){_ALNUM}*|(?:\$+|@@+|\*+){_ALNUM}+)*"
_URL = r"(?i:https?://|www\.)\S+"
_ADDRESS_END = r"\.[a-z]{2,3}/\S+|@\w+\.[\w.]*\w"  # makes a URL or e-mail address of a word
_HANDLE = r"(?<!\w)(?:@\w+(?:[.@-]\w+)*|/?u/[\w\\-]+)"
_TOKEN = re.compile(
    rf"(\s*(?:{_URL}|{_HANDLE}|#?{_WORD}(?:{_ADDRESS_END})?|&#?\w{{2,6}};|(\S)\2*))"
)
_IS_URL = re.compile(rf"{_URL}|#?{_WORD}(?:{_ADDRESS_END})").fullmatch
_IS_HANDLE = re.compile(_HANDLE).fullmatch
_RECORD = struct.Struct(f"={3 + SLOTS}i")  # whitespace before, length, shape and entries

Numbers = NDArray[np.int64]


class EncodedWords(NamedTuple):
    """The words of some texts, in one row."""

    offsets: Numbers  # each word's start and end in its text
    shapes: Numbers
    entries: Numbers  # `SLOTS` for each word
    texts: Numbers  # the number of each word's text


def case_of(word: str) -> int:
    """Returns the number for a word's letter case, or for what it has in place of letters."""
    if word.isdigit():
        return NUMBER
    if not word[0].isalnum():
        return SYMBOL
    if not word.isalpha() and any(map(str.isdigit, word)):
        return CODE
    if word == word.lower():
        return LOWER
    if word.isupper():
        return UPPER if len(word) > 1 else INITIAL
    return TITLE if word[0].isupper() and word[1:].islower() else MIXED


def plain(word: str) -> str:
    """Returns the word without character references and compatibility characters."""
    return unicodedata.normalize("NFKC", html.unescape(word)).strip() or word


class WordEncoder:
    """Splits texts into words and looks them up."""

    def __init__(self, entries: Sequence[str]) -> None:
        self._numbers = dict(zip(entries, range(len(entries)), strict=True))
        self._records = lru_cache(maxsize=60_000)(self._encode)

    def read(self, texts: Sequence[str]) -> EncodedWords:
        """Returns the words of the texts. Each punctuation mark and part of a hashtag is a word."""
        packed = [
            b"".join(map(self._records, map(itemgetter(0), _TOKEN.findall(text.rstrip()))))
            for text in texts
        ]
        sizes = np.array([len(records) // _RECORD.size for records in packed], np.int64)
        table = np.frombuffer(b"".join(packed), np.int32).reshape(-1, 3 + SLOTS).astype(np.int64)
        firsts = (sizes.cumsum() - sizes)[sizes > 0]
        table[firsts, 2] = table[firsts, 2] % CASES + NEW_LINE
        reached = np.append(0, (table[:, 0] + table[:, 1]).cumsum())
        ends = reached[1:] - reached[firsts].repeat(sizes[sizes > 0])
        offsets = np.stack([ends - table[:, 1], ends], 1)
        return EncodedWords(offsets, table[:, 2], table[:, 3:], np.arange(len(texts)).repeat(sizes))

    def split(self, key: str) -> tuple[int, int, int]:
        """Returns the numbers of the longest entries that begin, continue and end a word."""
        known = self._numbers
        size = next((n for n in range(len(key) - 1, 0, -1) if key[:n] in known), 0)
        middle = next((key[size:n] for n in range(len(key), size, -1) if key[size:n] in known), "")
        end = next((key[n:] for n in range(1, len(key)) if key[n:] in known), "")
        return known.get(key[:size], UNKNOWN), known.get(middle, UNKNOWN), known.get(end, UNKNOWN)

    def _encode(self, token: str) -> bytes:
        word = token.lstrip()
        space = len(token) - len(word)
        gap = GLUED if not space else NEW_LINE if "\n" in token else SPACED
        if not word.isalnum():
            if entry := URL if _IS_URL(word) else HANDLE if _IS_HANDLE(word) else None:
                return _RECORD.pack(space, len(word), SYMBOL + gap, entry, BLANK, BLANK)
            if word[0] == "#" and word[-1] != "#":
                parts = (self._record(part, 0, IN_HASHTAG) for part in _capitalised_parts(word[1:]))
                return self._record("#", space, gap) + b"".join(parts)
        return self._record(word, space, gap)

    def _record(self, word: str, space: int, gap: int) -> bytes:
        spelling = plain(word[:LONGEST_ENTRY])
        case, key = case_of(spelling), spelling.lower()
        entries = self._numbers.get(key), BLANK, BLANK
        if entries[0] is None and case == SYMBOL:
            entries = self._numbers.get(key[0], UNKNOWN), BLANK, BLANK
        elif entries[0] is None:
            entries = self.split(key)
        return _RECORD.pack(space, len(word), case + gap, *entries)


def _capitalised_parts(word: str) -> Iterator[str]:
    """The parts of a hashtag: "ForzaUSAToday" as "Forza", "USA" and "Today"."""
    cuts = [
        i
        for i in range(1, len(word))
        if word[i].isupper() and (word[i - 1].islower() or word[i + 1 : i + 2].islower())
    ]
    return (word[start:end] for start, end in pairwise([0, *cuts, len(word)]))
