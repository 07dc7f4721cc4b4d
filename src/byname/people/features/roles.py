"""The profession and the place that a sentence gives to a name.

The words round the name are spelt as a string with a letter for each kind of word, so that the
few constructions that count are regular expressions:

    N the name      P a profession (Q with a capital)    C part of another name     D a number
    A an article    M a modifier, such as "former"       B "is" or "was"            w any word
    O "from"        L "in" or "at"                       , a comma or a bracket     . a stop
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from byname.people.features.lexicon import lexicon
from byname.text import language

REACH = 110  # characters either side of the name
_TOKEN = re.compile(r"\w+|[^\w\s'’-]|\n|(?<=\s)-(?=\s)")
_TIES = {"modifier": "M", "adjective": "M", "origin": "O", "place": "L", "copula": "B"}
_PLACE = r"[OL]A?(?:w[OL]?)?(?P<place>C{1,4})"  # "di Trento", "van de gemeente Zwolle"
_ROLES = (
    re.compile(rf"(?P<job>[PQ])M*{_PLACE},?N"),  # il sindaco di Trento, NAME
    re.compile(r"(?P<job>P(?=M*,N)|[PQ](?=M*N))(?P<place>)"),  # raadslid NAME
    re.compile(  # NAME (52), a retired baker in Leeds; but not: NAME, baker Tom Smith and others
        r"N(?:,DM*)?(?:,?OC{1,4})?(?:,C{1,3})?(?:,+B?|B)(?:A[CDM]{0,3}w)?A?[CDM]{0,4}"
        rf"(?P<job>[PQ])(?!M*C)M*(?:{_PLACE})?"
    ),
)
_ORIGIN = re.compile(r"N(?:,[CD]M*,|,)?O(?P<place>C{1,4})")  # NAME (52) uit Zwolle
_SETTING = re.compile(r"(?<![^.,wBD])L(?P<place>C{1,3})")  # In Breda stemde ...
_BEFORE = re.compile(r"(?P<name>C{1,3})M*$")  # Zwolse wethouder
_AFTER = re.compile(r"M*(?P<name>M)")  # consigliere comunale trentino


class Role(NamedTuple):
    """What the words round a name say. Any of its places may also be a club or a party."""

    profession: str | None = None
    field: str | None = None
    place: str | None = None
    attribute: str | None = None  # such as "Zwolse" in "Zwolse wethouder"
    setting: str | None = None  # where the sentence of one with a profession is set


def role_at(
    text: str, start: int, end: int, lang: str, names: Sequence[tuple[int, int]] = ()
) -> Role:
    """Returns the role of the name at these offsets. `names` are the offsets of known names."""
    before = list(_TOKEN.finditer(text, max(start - REACH, 0), start))[start > REACH :]
    after = list(_TOKEN.finditer(text, end, end + REACH))
    names = [(a, b) for a, b in names if start - REACH < b and a < end + REACH]
    letters = f"{_letters(before, lang, names)}N{_letters(after, lang, names)}"

    def words(match: re.Match[str] | None, group: str) -> str | None:
        if not match or not match[group]:
            return None
        spans = [*(each.span() for each in before), (start, end), *(each.span() for each in after)]
        return text[spans[match.start(group)][0] : spans[match.end(group) - 1][1]]

    origin = words(_ORIGIN.search(letters), "place")
    patterns = _ROLES if "P" in letters or "Q" in letters else ()
    role = next(filter(None, (pattern.search(letters) for pattern in patterns)), None)
    if role is None:
        return Role(place=origin)
    profession = (words(role, "job") or "").lower()
    attribute = words(_BEFORE.search(letters, 0, role.start("job")), "name") or words(
        _AFTER.match(letters, role.end("job")), "name"
    )
    field = lexicon(lang, "professions").kind(profession)
    setting = words(_SETTING.search(letters), "place")
    return Role(profession, field, words(role, "place") or origin, attribute, setting)


def first_role(roles: Sequence[Role]) -> Role:
    """Returns the first role with a profession, with the first place that any of them has."""
    role = next((role for role in roles if role.profession), Role())
    return role._replace(place=role.place or next((r.place for r in roles if r.place), None))


def _letters(tokens: list[re.Match[str]], lang: str, names: Sequence[tuple[int, int]]) -> str:
    letters = [_kind(token[0], lang) for token in tokens]
    for start, end in names:
        for at, token in enumerate(tokens):
            if start <= token.start() < end and token[0].isalnum():
                letters[at] = "C"
    return "".join(letters)


@lru_cache(50_000)
def _kind(word: str, lang: str) -> str:
    if not word[0].isalnum():
        return "," if word in ",()-–—" else "."
    lower, capital = word.lower(), word[0].isupper()
    if lexicon(lang, "professions").kind(lower):
        return "Q" if capital else "P"
    if {lower, f"{lower}'"} & language(lang).words("articles"):
        return "A"
    tie = _TIES.get(lexicon(lang, "ties").kind(lower) or "", "w")
    if capital and (tie != "L" or len(word) > 2):  # "In" begins a sentence, "Della" a name
        return "C"
    return "D" if word.isdigit() else tie
