"""Text as the recogniser reads it: words, their vocabulary pieces and their shapes.

Training and recognition share this module. A word is looked up in whichever letter case the
vocabulary knows best ("obama" as "Obama", "NONSENSE" as "nonsense"), and the case as typed
travels beside it as a shape. So the model knows a name in lower case as well as it knows it
with a capital.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from tokenizers.models import Unigram

from byname.model import TYPES

TAGS = 1 + 2 * len(TYPES)  # O, then B and I for each type

START, UNKNOWN, URL, HANDLE = range(4)  # the first pieces of the vocabulary
LOWER, TITLE, UPPER, INITIAL, MIXED, NUMBER, CODE, SYMBOL = range(8)
SPACED, GLUED, NEW_LINE = 0, 8, 16  # added to the case: what stands before the word
INSIDE = 24  # the shape of a word's later pieces
SHAPES = INSIDE + 1

MAX_PIECES = 6
MAX_LETTERS = 40

_LETTER = r"[\w\u0300-\u036f]"
WORD = re.compile(
    r"(?:https?://|www\.)\S+"
    r"|(?<!\w)@\w+"
    rf"|{_LETTER}+(?:(?:\$+|@@+|\*+){_LETTER}+)*"
    r"|&#?\w{2,6};"
    r"|(\S)\1*"
)


def case_of(word: str) -> int:
    """The word's letter case, or what it has in place of letters."""
    if word.isdigit():
        return NUMBER
    if word.lower() == word.upper() or word[0] == "&":
        return SYMBOL
    if not word.isalpha() and any(c.isdigit() for c in word):
        return CODE
    if word.islower():
        return LOWER
    if word.isupper():
        return UPPER if len(word) > 1 else INITIAL
    return TITLE if word[0].isupper() and word[1:].islower() else MIXED


def gap_before(text: str, previous_end: int, start: int) -> int:
    """What separates a word from the one before it."""
    if start == previous_end:
        return GLUED if start else SPACED
    return NEW_LINE if "\n" in text[previous_end:start] else SPACED


class Vocabulary:
    """Turns a word into piece numbers and a case."""

    def __init__(self, pieces: Sequence[tuple[str, float]]) -> None:
        self._numbers = {piece: number for number, (piece, _) in enumerate(pieces)}
        self._model: Any = Unigram([(piece, score) for piece, score in pieces], UNKNOWN, False)
        self.encode = lru_cache(maxsize=60_000)(self._encode)

    def _encode(self, word: str) -> tuple[tuple[int, ...], int]:
        if word.startswith(("http://", "https://", "www.")):
            return (URL,), SYMBOL
        if word[0] == "@" and word[-1] != "@":
            return (HANDLE,), SYMBOL
        word = word[:MAX_LETTERS].encode("utf-8", "replace").decode()
        word = unicodedata.normalize("NFKC", "&" if word == "&amp;" else word)
        case = case_of(word)
        if case == SYMBOL:
            return (self._numbers.get(word, self._numbers.get(word[0], UNKNOWN)),), case
        spellings = dict.fromkeys("▁" + s for s in (word, word.lower(), word.title(), word.upper()))
        for spelling in spellings:
            if spelling in self._numbers:
                return (self._numbers[spelling],), case
        tokens = min(map(self._model.tokenize, spellings), key=len)
        return tuple(token.id for token in tokens[:MAX_PIECES]), case
