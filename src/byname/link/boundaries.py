"""Other edges for a recogniser's span: without what is no part of a name, longer or shorter."""

import re
from collections.abc import Iterator
from functools import lru_cache

from byname.text import fold, language, name_words
from byname.text.words import after_titles, find_words

Offsets = tuple[int, int]

MOST_WORDS = 8  # of a span that is searched for shorter names

_POSSESSIVE = r"(?:['’`]|&#0?39;|&apos;)[sS]"
_ENDS_POSSESSIVE = re.compile(rf"(?<=\w){_POSSESSIVE}$")
_COMPOUND = re.compile(r"(?<=\w\w)-([a-z]{4,})$")
_LEADING = re.compile(r"([^\W\d_]{1,6})(\s+|['’]\s*)(?=\w)")
_LINE = re.compile(r"[^\s_*~\0](?:[^\n\r\0]*[^\s_*~\0])?")
_DOTTED = re.compile(r"(?:^|\W)(?:[^\W\d]\.)+[^\W\d]$")
_LAST_WORD = re.compile(r"\w+$")
_INITIALS = re.compile(r"(?<![\w.])(?:[A-Z][a-z]{0,2}\.[A-Z][a-z]?\. ?|(?:[A-Z]\. ?){1,3})$")
_ENDINGS = re.compile(rf"{_POSSESSIVE}\b|,? (?i:[js]r)\b\.?|[!+]| \d{{1,4}}\b| [IVX]{{1,4}}\b")
_HTML_LETTER = re.compile(r"&(?:[A-Za-z]{1,2}(?:uml|acute|grave|circ|tilde|cedil)|#2\d\d);\w*")


def lines(text: str, start: int, end: int) -> list[Offsets]:
    """Returns the part of a span on each line, outside addresses and Markdown's marks."""
    return [match.span() for match in _LINE.finditer(text, start, end)]


@lru_cache(8000)
def trimmed(surface: str, is_person: bool, lang: str) -> Offsets:
    """Returns where a name lies in `surface`, less titles, articles, endings and joined nouns."""
    start = (after_titles(surface, lang) if is_person else 0) or _after_article(
        surface, is_person, lang
    )
    ending = _ENDS_POSSESSIVE.search(surface, start)
    if (tail := _COMPOUND.search(surface)) and not surface.islower():  # CDA-leider
        word = language(lang).vocabulary.word(tail[1])
        ending = tail if word.in_dictionary and word.ordinary > 0.5 else ending
    return start, ending.start() if ending else len(surface)


def _after_article(surface: str, is_person: bool, lang: str) -> int:
    leading, words = _LEADING.match(surface), language(lang).words
    if not leading or not leading[1].islower() or (surface.islower() and leading[2].isspace()):
        return 0
    word = fold(leading[0])
    if is_person and (word in name_words("particles") or word in ("d'", "dell'", "dall'")):
        return 0
    return leading.end() if word in words("articles") or word in words("elisions") else 0


def completed(text: str, start: int, end: int, is_person: bool) -> Offsets:
    """Returns a span with the marks that belong to it: initials, the stop of "U.S." or "Inc."."""
    if is_person and "." in text[max(start - 2, 0) : start]:
        initials = _INITIALS.search(text, max(0, start - 9), start)
        start = initials.start() if initials else start
    following = text[end : end + 1]
    if following == "&" and (letter := _HTML_LETTER.match(text, end)):
        end = letter.end()
    elif following == "." and (name := text[start:end]):
        last = _LAST_WORD.search(name)
        is_abbreviated = last and last.start() and last[0].lower() in name_words("abbreviations")
        end += bool(is_abbreviated or _DOTTED.search(name))
    return start, end


def with_ending(text: str, end: int) -> int | None:
    """Returns the end of what may still be the name, as in "McDonald's", "Jr." or "Dune 2"."""
    ending = _ENDINGS.match(text, end)
    return ending.end() if ending else None


def is_joined(gap: str) -> bool:
    """Returns whether the text between two spans may be inside one name."""
    if "\n" in gap:
        return False
    small = name_words("joiners") | name_words("particles")
    return all(word in small or word in "&-:" for word in gap.lower().split())


@lru_cache(8000)
def parts(surface: str) -> list[Offsets]:
    """Returns where the shorter runs of words lie in `surface`, and all of it but a last s."""
    words = [] if surface.isalnum() else list(find_words(surface))
    runs = list(_runs(words)) if 1 < len(words) <= MOST_WORDS else []
    return [*runs, (0, len(surface) - 1)] if surface.endswith("s") else runs


def _runs(words: list[Offsets]) -> Iterator[Offsets]:
    for first in range(len(words)):
        for last in range(first, min(first + 3, len(words) - (first == 0))):
            yield words[first][0], words[last][1]
