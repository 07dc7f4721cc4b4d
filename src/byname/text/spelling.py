"""The spellings that lie behind a name as it was typed."""

import html
import re
from functools import lru_cache
from itertools import groupby

from byname.text.folding import fold
from byname.text.lang import language

FREQUENT = 3.5  # the Zipf frequency from which a word is meant as it is spelt

_SYMBOLS = str.maketrans("$0134€!", "soieaei")
_DISGUISED = re.compile(r"(?<=[a-z])[$@!€]+(?=[a-z])|\$|(?<=[a-z]{2})[0134]+(?=[a-z])|(?<=[a-z])00")
_STRETCH = re.compile(r"([a-z])\1{2,}|([aeiou])\2$")
_MODEL_S = re.compile(r"(?:\d| \w)s$")  # 5s and XS are no plurals
_TOKEN = re.compile(r"[^\W\d_]+|\d+|\+")
_HUMP = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\dA-Z_]*|\d+")
_ROMAN = re.compile(r"(?:\b|(?<=\b[^\W\daeiouy]{2}))[ivx]+\b")  # alone, or after an abbreviation
_NUMBER = re.compile(rf"\d+|{_ROMAN.pattern}")
_HISS = re.compile(r"s?ch|sh|sj|c(?=[eiy])")
_CONSONANTS = str.maketrans("vwzcgqdb", "ffskkktp", "aeiouyjh") | {ord("x"): "ks"}
_NOT_LETTERS = re.compile(r"[\W_]+")


def readable(surface: str) -> str:
    """A name without HTML entities or line breaks."""
    return " ".join((html.unescape(surface) if ";" in surface else surface).split())


def tokens(key: str) -> tuple[str, ...]:
    """A folded name's runs of letters and of digits, so that "sha2" equals "sha-2"."""
    return tuple(_TOKEN.findall(key))


def humps(word: str) -> list[tuple[int, int]]:
    """The offsets of the words in "PrayForNZ2024"."""
    return [match.span() for match in _HUMP.finditer(word)]


def respellings(key: str) -> list[str]:
    """A folded name with letters for its symbols ("bu$h") and unstretched ("messiii")."""
    if _ROMAN.search(key):
        return []
    plain = _DISGUISED.sub(lambda match: match[0].translate(_SYMBOLS), key)
    found = [
        _STRETCH.sub(lambda match, size=size: match[0][:size], plain.replace("@", vowel))  # type: ignore[misc]
        for vowel in ("ao" if "@" in plain else "a")
        for size in (1, 2)
    ]
    return [spelling for spelling in dict.fromkeys(found) if spelling != key]


def without_ending(key: str, lang: str) -> list[str]:
    """A folded name without a possessive, plural or diminutive ending, the shortest first."""
    if _MODEL_S.search(key):
        return []
    stems = {key.removesuffix(ending) for ending in language(lang).words("endings")}
    return sorted((stem for stem in stems if 1 < len(stem) < len(key)), key=len)


@lru_cache(20_000)
def sound(word: str) -> str:
    """A word's consonants as they are heard, so that "Kreunlo" sounds like "Grönloh"."""
    consonants = _HISS.sub("s", fold(word).replace("ph", "f")).translate(_CONSONANTS)
    return "".join(letter for letter, _ in groupby(consonants))


def squeeze(key: str) -> str:
    """A folded name without spaces or punctuation, as a hashtag has it."""
    return key if key.isalnum() else _NOT_LETTERS.sub("", key)


def numbers(key: str) -> list[str]:
    """The numbers in a folded name, Roman ones too, which no misspelling changes."""
    return _NUMBER.findall(key)


def may_be_misspelt(typed: str, name: str, lang: str) -> bool:
    """Whether one folded name can be a slip for another that is spelt nearly like it.

    Their numbers agree. A word that differs begins with the same sound, and is rare in `lang`
    unless it all sounds the same: "Jan" is no slip for "Jack".
    """
    if numbers(typed) != numbers(name):
        return False
    pairs = (
        zip(typed.split(), name.split(), strict=True) if typed.count(" ") == name.count(" ") else ()
    )
    return all(
        sound(word[0]) == sound(other[0])
        and (language(lang).vocabulary.word(word).zipf < FREQUENT or sound(word) == sound(other))
        for word, other in pairs
    )


def edit_budget(word: str) -> int:
    """The most typing errors that still leave a word of this length recognisable."""
    return 0 if len(word) < 4 else 1 if len(word) < 7 else 2 if len(word) < 12 else 3
