"""Times that are not ISO 8601: "28 maart 2024 om 14.05 uur", "Thu, 28 Mar 2024 2:05 PM EST"."""

import re
from datetime import datetime, timedelta, timezone
from functools import cache

from dateutil import parser

from byname.text import fold, language, languages

_HOURS_EAST = {
    "UT": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3,
    "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
}  # fmt: skip
_WORD = re.compile(r"[^\W\d_]{2,}\.?")
_DOTTED_HOUR = re.compile(r"(?<=\s)(\d\d?)[.u](\d\d)(?:\.(\d\d))?(?![\d.])")
_BEFORE_OFFSET = re.compile(r"(?:GMT|UTC)(?=[+-]\d)|\(.*\)$")  # dateutil reads GMT+1 as -01:00
_YEAR_FIRST = re.compile(r"\d{4}[./-]\d\d?[./-]\d")
_SIMPLE = re.compile(r"(\d{4})-(\d\d)-(\d\d),? (\d\d?):(\d\d)(?::(\d\d))?")
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905


def parse_spelled(text: str) -> datetime:
    """Returns the time that a text spells out.

    Raises ValueError unless it names a year, a month and a day beyond doubt.
    """
    if simple := _SIMPLE.fullmatch(text):  # most are, and dateutil is ten times as slow
        year, month, day, hour, minute, second = map(int, simple.groups("0"))
        return datetime(year, month, day, hour, minute, second)
    text = _DOTTED_HOUR.sub(lambda time: ":".join(time.groups("00")), _in_english(text))
    text = _BEFORE_OFFSET.sub(" ", text)
    if not _YEAR_FIRST.search(text) and not any(month in text for month in _MONTHS):
        raise ValueError(text)
    one, other = (
        parser.parse(text, default=datetime(year, month, month), tzinfos=_zone)
        for year, month in ((2000, 1), (2004, 3))
    )
    if one != other:  # a part came from the default
        raise ValueError(text)
    return one


def _zone(name: str | None, offset: int | None) -> timezone | None:
    if offset is not None:
        return timezone(timedelta(seconds=offset))
    if name and name not in _HOURS_EAST:
        raise ValueError(name)
    return timezone(timedelta(hours=_HOURS_EAST[name])) if name else None


def _in_english(text: str) -> str:
    words = _date_words()
    text = _WORD.sub(lambda word: words.get(fold(word[0].rstrip(".")), word[0]), text)
    if text.startswith("mar") and (
        _YEAR_FIRST.search(text) or any(month in text[3:] for month in _MONTHS)
    ):
        return text[3:]  # martedì, not March
    return text


@cache
def _date_words() -> dict[str, str]:
    """Each language's months in English, and its weekdays and filler words as nothing."""
    words = {word: "" for lang in languages() for word in language(lang).words("date_words")}
    for lang in languages():
        for entry in language(lang).words("months"):
            number, *names = entry.split()
            words |= dict.fromkeys(names, _MONTHS[int(number) - 1])
    return words
