"""How one name can be a short or misspelt form of another."""

from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA, Prefix

from byname.text.lang import name_words
from byname.text.spelling import edit_budget, numbers, sound

Tokens = tuple[str, ...]  # a folded name's runs of letters and of digits


class Part(IntEnum):
    """Which part of a full name another name is."""

    WHOLE = 0
    FIRST = 1
    LAST = 2
    INNER = 3
    INITIALS = 4


class Likeness(NamedTuple):
    """Which `part` of a full name another name is, and how loosely."""

    part: Part
    misspelt: float = 0.0  # the share of letters that differ
    shortened: bool = False  # by an initial, a pet form or a clipped word


@lru_cache(8000)
def likeness(short: Tokens, full: Tokens) -> Likeness | None:
    """Returns how `short` can stand for `full`, if it can. Numbers and "Jr" must agree."""
    if not short or not full:
        return None
    joined, whole = "".join(short), "".join(full)
    if joined == whole or (len(joined) == len(whole) and short in reorderings(full)):
        return Likeness(Part.WHOLE)
    for form in _written_forms(short):
        if found := _aligned(form, full):
            return found
    if (len(joined) <= len(full) or not whole.isalpha()) and joined in initials(full):
        return Likeness(Part.INITIALS)
    if not joined.isalpha() or min(map(len, short)) < 2:
        return None
    if len(short) > 1 and "".join(short) in full:  # a stray space
        return _aligned((joined,), full)
    if len(short) == 1 and len(full) > 2 and joined in ("".join(full[1:]), "".join(full[-2:])):
        return Likeness(Part.LAST)
    if whole.isalpha() and min(map(len, full)) > 1 and len(short) != len(full) and len(joined) > 6:
        edits = OSA.distance(joined, whole, score_cutoff=1)
        return Likeness(Part.WHOLE, 1 / len(joined)) if edits == 1 else None
    return None


def initials(name: Tokens) -> set[str]:
    """Returns the first letters of a name's words, with and without its small words."""
    forms = (name, [word for word in name if word not in name_words("joiners")])
    return {"".join(w if w.isdigit() else w[0] for w in form) for form in forms if len(form) > 1}


def reorderings(name: Tokens) -> list[Tokens]:
    """Returns a name with its first word last and its last word first, as in a register."""
    if not 2 <= len(name) <= 3 or not all(word.isalpha() and len(word) > 1 for word in name):
        return []
    return list(dict.fromkeys([(*name[1:], name[0]), (name[-1], *name[:-1])]))


def spelt_out(name: Tokens) -> Iterator[Tokens]:
    """Yields the name with a contraction, such as "vd", "v.d." or "St", written in full."""
    contractions = _pairs("contractions")
    for i in range(len(name) if len(name) > 1 else 0):
        is_dotted = len(name[i]) == 1 and i + 1 < len(name) and len(name[i + 1]) == 1
        stop = i + 1 + is_dotted
        for words in contractions.get("".join(name[i:stop]), ()):
            yield (*name[:i], *words.split(), *name[stop:])


def full_forms(pet_name: str) -> list[str]:
    """Returns the first names that a folded pet form stands for."""
    return _pairs("nicknames").get(pet_name, [])


def is_other_model(name: Tokens, tail: Tokens) -> bool:
    """Returns whether added words make another product of a name, as "Pro", "2" or the a of 8a."""
    is_code = any(map(str.isdigit, name))
    models = name_words("models")
    return any(word.isdigit() or word in models or (is_code and len(word) < 3) for word in tail)


@lru_cache(16)  # a name is compared with many others in a row
def _written_forms(name: Tokens) -> tuple[Tokens, ...]:
    return name, *spelt_out(name)


def _aligned(short: Tokens, full: Tokens) -> Likeness | None:
    """Matches the words of `short`, in order, to words of `full`, from the surname backwards."""
    if len(short) > len(full):
        return None
    places: list[int] = []
    edits, shortened = 0, False
    slack = len(short) == len(full) > 1 and short[:-1] == full[:-1] and len(short[0]) > 2
    for word in reversed(short):
        earlier = full[: places[-1]] if places else full
        costs = [(cost, -i) for i, w in enumerate(earlier) if (cost := _cost(word, w, slack))]
        if earlier and len(full) > 1 and full[0] in full_forms(word):  # of a first name only
            costs.append(((0, True), 0))
        if not costs:
            return None
        (word_edits, is_clipped), place = min(costs)
        places.append(-place)
        edits, shortened = edits + word_edits, shortened or is_clipped
    letters, tail = sum(map(len, short)), full[places[0] + 1 :]
    if edits > 0.45 * letters or (shortened and len(short) > 1 and max(map(len, short)) < 3):
        return None
    if tail and tail[0] in name_words("generations"):
        if len(short) > 1 and places[-1] == 0:
            return None
        tail = tail[1:]
    if is_other_model(short, tail):
        return None
    parts = (Part.INNER, Part.LAST, Part.FIRST, Part.WHOLE)
    return Likeness(parts[2 * (places[-1] == 0) + (not tail)], edits / letters, shortened)


@lru_cache(8000)
def _cost(word: str, other: str, slack: bool) -> tuple[int, bool] | None:
    """The edits between two words, and whether the first is a short form of the other.

    With `slack`, because the rest of the name agrees, a word that sounds the same may be short.
    """
    if word == other:
        return 0, False
    if not (word.isalpha() and other.isalpha()):
        return None
    if len(other) > 2 and word in (other[0], other + "s"):
        return 0, True
    if word[-1] in "ivx" and numbers(word) != numbers(other):
        return None
    if word[:-1] == other[:-1] and word[-1] + other[-1] in ("ao", "oa", "ae", "ea"):
        return None  # Paola is not Paolo
    shared, budget = Prefix.similarity(word, other), min(edit_budget(word), edit_budget(other))
    if shared == len(word) >= 3 and len(other) > shared + 1:
        return 0, True
    edits = OSA.distance(word, other)
    if edits <= budget and (shared or len(word) > 5):
        return edits, False
    if shared == len(other) > 2 and set(word[shared:]) == {other[-1]}:  # stretched
        return 1, False
    is_pet_form = len(other) - shared <= 1 and len(other) > 4 and len(word) - shared <= 5
    if shared >= 4 and (len(word) - shared <= 1 or is_pet_form):  # Schumi, Renzino
        return 1, True
    is_close = slack or (shared > 2 and edits < 3)
    is_long = min(len(word), len(other)) > 4 - slack and len(sound(word)) > 3 - is_close
    if is_long and (slack or edits <= len(word) // 2) and sound(word) == sound(other):
        return min(edits, 2), False
    return None


@cache
def _pairs(name: str) -> dict[str, list[str]]:
    """A list whose entries are a short form and what it stands for."""
    forms = defaultdict(list)
    for entry in sorted(name_words(name)):
        short, full = entry.split(" ", 1)
        forms[short].append(full)
    return dict(forms)
