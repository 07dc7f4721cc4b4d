"""How one name can be a short or misspelt form of another."""

from collections import defaultdict
from functools import cache, lru_cache
from typing import Generic, Literal, NamedTuple, TypeVar

from rapidfuzz.distance import OSA, Prefix

from byname.text.lists import in_any_language
from byname.text.similar import SimilarNames
from byname.text.spelling import sound

Tokens = tuple[str, ...]
T = TypeVar("T")

MOST_TOKENS = 10
MOST_BEARERS = 12  # names kept for one word, so that a huge thread stays linear
MOST_ALIKE = 4  # and for one beginning, sound or near spelling
MOST_FUZZY = 1000  # names that are searched for misspellings, for the same reason

_sound = lru_cache(20_000)(sound)


class Likeness(NamedTuple):
    """Which `part` of a full name another name is, and how loosely."""

    part: Literal["whole", "first", "last", "inner", "initials"]
    misspelt: float = 0.0  # the share of letters that differ
    shortened: bool = False  # by an initial, a pet form or a clipped word


def edit_budget(word: str) -> int:
    """The most typing errors that still leave a word of this length recognisable."""
    return 0 if len(word) < 4 else 1 if len(word) < 7 else 2 if len(word) < 12 else 3


@lru_cache(50_000)
def likeness(short: Tokens, full: Tokens) -> Likeness | None:
    """How `short` can stand for `full`. Numbers must agree, which keeps product codes apart."""
    if not short or not full:
        return None
    joined, whole = "".join(short), "".join(full)
    if joined == whole:
        return Likeness("whole")
    if found := _aligned(short, full):
        return found
    if joined in initials(full):
        return Likeness("initials")
    if not joined.isalpha() or min(map(len, short)) < 3:
        return None
    if len(short) > 1 and (found := _aligned((joined,), full)):  # a stray space
        return found
    if whole.isalpha() and min(map(len, full)) > 1 and len(short) != len(full) and len(joined) > 6:
        edits = OSA.distance(joined, whole, score_cutoff=1)
        return Likeness("whole", 1 / len(joined)) if edits == 1 else None
    return None


def initials(name: Tokens) -> set[str]:
    """The first letters of a name's words, with and without its function words."""
    minor = in_any_language("stopwords")
    forms = (name, [word for word in name if word not in minor])
    return {
        "".join(word if word.isdigit() else word[0] for word in form)
        for form in forms
        if len(form) > 1
    }


def is_other_model(name: Tokens, tail: Tokens) -> bool:
    """Whether words added to a name make another product of it, as "Pro", "2" or the a of "8a"."""
    is_code = any(map(str.isdigit, name))
    models = in_any_language("models")
    return any(word.isdigit() or word in models or (is_code and len(word) < 3) for word in tail)


def _aligned(short: Tokens, full: Tokens) -> Likeness | None:
    """Matches the words of `short`, in order, to words of `full`, from the surname backwards."""
    places: list[int] = []
    edits, shortened = 0, False
    slack = len(short) == len(full) > 1 and short[:-1] == full[:-1] and len(short[0]) > 2
    for word in reversed(short):
        earlier = full[: places[-1]] if places else full
        costs = [(cost, -i) for i, w in enumerate(earlier) if (cost := _cost(word, w, slack))]
        if not costs:
            return None
        (word_edits, is_clipped), place = min(costs)
        places.append(-place)
        edits, shortened = edits + word_edits, shortened or is_clipped
    letters = sum(map(len, short))
    if edits > 0.45 * letters or (shortened and len(short) > 1 and max(map(len, short)) < 3):
        return None
    if is_other_model(short, full[places[0] + 1 :]):
        return None
    first, last = places[-1] == 0, places[0] == len(full) - 1
    if first and last:
        return Likeness("whole", edits / letters, shortened)
    return Likeness("first" if first else "last" if last else "inner", edits / letters, shortened)


def _cost(word: str, other: str, slack: bool) -> tuple[int, bool] | None:
    """The edits between two words, and whether the first is a short form of the other.

    With `slack`, because the rest of the name agrees, a word that sounds the same may be short.
    """
    if word == other:
        return 0, False
    if not (word.isalpha() and other.isalpha()):
        return None
    if (len(other) > 2 and word in (other[0], other + "s")) or other in _full_forms().get(word, ()):
        return 0, True
    if word[:-1] == other[:-1] and word[-1] + other[-1] in ("ao", "oa", "ae", "ea"):
        return None  # Paola is not Paolo
    shared, budget = Prefix.similarity(word, other), min(map(edit_budget, (word, other)))
    if shared == len(word) >= 3 and len(other) > shared + 1:
        return 0, True
    edits = OSA.distance(word, other)
    if edits <= budget and (shared or len(word) > 5):
        return edits, False
    is_pet_form = len(other) - shared <= 1 and len(other) > 5 and len(word) - shared <= 5
    if shared >= 4 and (len(word) - shared <= 1 or is_pet_form):  # Schumi, Renzino
        return 1, True
    is_close = slack or (shared > 2 and edits < 3)
    is_long = min(len(word), len(other)) > 4 - slack and len(_sound(word)) > 3 - is_close
    if is_long and _sound(word) == _sound(other):
        return min(edits, 2), False
    return None


@cache
def _full_forms() -> dict[str, list[str]]:
    forms = defaultdict(list)
    for pet, name in map(str.split, sorted(in_any_language("nicknames"))):
        forms[pet].append(name)
    return dict(forms)


class NameIndex(Generic[T]):
    """Names with what they stand for, found by their variants. Add the likeliest first."""

    def __init__(self) -> None:
        self._entries: list[tuple[Tokens, T]] = []
        self._by_mark: defaultdict[str, list[int]] = defaultdict(list)
        self._words = SimilarNames()

    def add(self, name: Tokens, value: T) -> None:
        if not 0 < len(name) <= MOST_TOKENS:
            return
        marks = {"".join(name), *name, *initials(name)}
        for word in name:
            if len(word) > 3:
                marks |= {f"{word[:3]}-", f"~{_sound(word)}"}
                if len(self._entries) < MOST_FUZZY:
                    self._words.add(word)
        if len(name) > 1:
            marks.add(name[-1][0])
        for mark in marks:
            if len(self._by_mark[mark]) < (MOST_BEARERS if mark.isalnum() else MOST_ALIKE):
                self._by_mark[mark].append(len(self._entries))
        self._entries.append((name, value))

    def has_word(self, word: str) -> bool:
        """Whether a name has exactly this word, or these initials."""
        return word in self._by_mark

    def like(self, name: Tokens) -> list[tuple[Likeness, T]]:
        """The entries that a name can stand for, in the order in which they were added."""
        if not 0 < len(name) <= MOST_TOKENS:
            return []
        # Every word must match, so one is enough to search by: the last that is no initial.
        telling = next((word for word in reversed(name) if len(word) > 2), name[0])
        marks: list[str] = []
        for word in dict.fromkeys(("".join(name), telling)):
            marks += (word, *_full_forms().get(word, ()))
            if len(word) > 2 and word.isalpha():
                marks += (f"{word[:3]}-", word.removesuffix("s"))
                if edits := edit_budget(word):
                    near = self._words.near(word, edits)[:MOST_ALIKE]
                    marks += (f"~{_sound(word)}", *(other for _, other in near))
        numbers = sorted({number for mark in marks for number in self._by_mark.get(mark, ())})
        entries = (self._entries[number] for number in numbers)
        return [(found, value) for full, value in entries if (found := likeness(name, full))]
