"""What can be told of a name from how it is typed, and the forms under which to look it up."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

import numpy as np

from byname.arrays import Array, text_hash
from byname.text import fold, language, name_words
from byname.text.spelling import readable, respellings, squeeze, tokens, without_ending
from byname.text.variants import full_forms, reorderings, spelt_out
from byname.text.vocabulary import word_hash

LONGEST_NAME = 100  # characters

SPELLING = np.dtype(
    [
        ("key", "<i8"),  # the hash of `key_of`
        ("word", "<u4"),  # the `word_hash` of its rarest word
        ("words", "u1"),
        ("letters", "u1"),
        ("case", "u1"),
        ("digits", "?"),
        ("hyphen", "?"),
        ("listed", "?"),  # all of it is a nationality, date, form of address or function word
        ("zipf", "<f4"),  # of its rarest word
        ("ordinary", "<f4"),  # of its least ordinary word
        ("first_ordinary", "<f4"),
        ("last_ordinary", "<f4"),
    ]
)
_WORD = re.compile(r"[^\W_]+")
_YEAR = re.compile(r"(?:19|20)?\d\d")
_NO_NAMES = ("nationalities", "dates", "titles", "stopwords")


class Case(IntEnum):
    """How a name's letters are typed."""

    LOWER = 0
    PARTLY = 1  # its first or last word is in lower case
    CAPITALISED = 2
    UPPER = 3


class Form(IntEnum):
    """How a typed name was changed to find a candidate, the least change first."""

    EXACT = 0
    SQUEEZED = 1
    SPELT_OUT = 2
    RESPELT = 3
    SHORTER = 4
    REORDERED = 5
    PET_NAME = 6
    MISSPELT = 7
    NONE = 8  # it has no page, or another name in the thread led to it


@lru_cache(20_000)
def key_of(surface: str) -> str:
    """Returns what all spellings that differ only in case, accents or markup have in common."""
    return fold(readable(surface[:LONGEST_NAME]))


def describe(surfaces: list[str], langs: list[str]) -> Array:
    """Returns the `SPELLING` of each surface, as it reads in its language."""
    return np.frombuffer(b"".join(map(_packed, surfaces, langs)), SPELLING)


@lru_cache(20_000)
def _packed(surface: str, lang: str) -> bytes:
    key, known = key_of(surface), language(lang)
    words = [known.vocabulary.word(word) for word in _WORD.findall(key) or [key]]
    rarest = min(words, key=lambda word: word.zipf)
    record = (
        text_hash(key),
        word_hash(rarest.key),
        len(words),
        min(len(key), LONGEST_NAME),
        _case(surface),
        not key.isalpha() and any(map(str.isdigit, key)),
        "-" in key,
        key.removesuffix(".") in _no_names(lang),
        rarest.zipf,
        min(word.ordinary for word in words),
        words[0].ordinary,
        words[-1].ordinary,
    )
    return np.array(record, SPELLING).tobytes()


@lru_cache(64)
def _no_names(lang: str) -> frozenset[str]:
    return frozenset().union(*map(language(lang).words, _NO_NAMES))


def _case(surface: str) -> Case:
    if surface.islower():
        return Case.LOWER
    if surface.isupper():
        return Case.UPPER
    words = surface.split() or [""]
    return Case.PARTLY if words[0].islower() or words[-1].islower() else Case.CAPITALISED


def lookup_forms(key: str, lang: str) -> dict[str, Form]:
    """Returns the folded names under which a base may have `key`, and how each was made."""
    forms: dict[str, Form] = {}
    for name, form in _forms(key, lang):
        forms.setdefault(name, form)
    return forms


def _forms(key: str, lang: str) -> Iterator[tuple[str, Form]]:
    yield key, Form.EXACT
    if not key.isalnum() and not (len(key) < 6 and "&" in key):  # B&B is not BB
        yield squeeze(key), Form.SQUEEZED
    yield from ((name, Form.RESPELT) for name in respellings(key))
    yield from ((name, Form.SHORTER) for name in without_ending(key, lang))
    if key.isalpha() or len(words := tokens(key)) < 2:
        return
    yield from (("".join(name), Form.SPELT_OUT) for name in spelt_out(words))
    yield from ((" ".join(name), Form.SPELT_OUT) for name in spelt_out(words))
    if words[0] in name_words("joiners"):
        yield " ".join(words[1:]), Form.SHORTER
    if words[-1] in name_words("legal-forms") or _YEAR.fullmatch(words[-1]):
        yield " ".join(words[:-1]), Form.SHORTER
    if len(words) == 3 and len(words[1]) == 1:
        yield f"{words[0]} {words[2]}", Form.SHORTER
    yield from ((" ".join(name), Form.REORDERED) for name in reorderings(words))
    yield from ((" ".join((name, *words[1:])), Form.PET_NAME) for name in full_forms(words[0]))
