"""Finding the words that a correction is about, also after their post was edited."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

from byname.store.corrections import Pin
from byname.text import fold

Offsets = tuple[int, int]

_REACH = 80  # characters of a sentence, on either side, that must be unchanged
_SENTENCE_END = re.compile(r"[.!?:…]+(?:\s|$)|\n")
_ADDRESS = re.compile(r"\S*(?:://|www\.|@)\S*$")


def pin_at(text: str, start: int, end: int) -> Pin:
    """Returns the pin for the words at these offsets of a text."""
    before = _SENTENCE_END.split(text[max(0, start - _REACH) : start])[-1]
    after = _SENTENCE_END.split(text[end : end + _REACH])[0]
    words = f"{fold(before)}\0{fold(after)}".encode()
    return Pin(start, text[start:end], hashlib.blake2b(words, digest_size=8).digest())


def locate(pin: Pin, text: str) -> Offsets | None:
    """Returns where a pin's words are now: in place, or in the one sentence that reads the same."""
    if pin_at(text, pin.start, end := pin.start + len(pin.surface)) == pin:
        return pin.start, end
    places = occurrences(pin.surface, text, exact=True)
    same = [place for place in places if pin_at(text, *place).context == pin.context]
    return same[0] if len(same) == 1 else None


def occurrences(spelling: str, text: str, *, exact: bool) -> Iterator[Offsets]:
    """Yields where a spelling stands as whole words, outside URLs and @handles."""
    for match in _pattern(spelling, exact).finditer(text):
        start, end = match.span()
        before = text[max(0, start - _REACH) : start]
        if not before[-1:].isalnum() and not _ADDRESS.search(before):
            yield start, end


@lru_cache(4096)
def _pattern(spelling: str, exact: bool) -> re.Pattern[str]:
    def letter(character: str) -> str:
        alike = {character, character.lower()[0], character.upper()[0]}
        alike |= _letters().get(fold(character), set())
        return f"[{re.escape(''.join(sorted(alike)))}][\u0300-\u036f]*"

    words = ("".join(map(re.escape if exact else letter, word)) for word in spelling.split())
    return re.compile(r"\s+".join(words) + r"(?![^\W_])")


@cache
def _letters() -> dict[str, set[str]]:
    """For a plain letter, those that fold to it. A folded text would lose the offsets."""
    alike = defaultdict(set)
    for character in map(chr, (*range(0x21, 0x530), *range(0x1E00, 0x2020))):
        alike[fold(character)].add(character)
    return alike
