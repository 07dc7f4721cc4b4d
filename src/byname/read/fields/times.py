"""Times as people and programs spell them, to UTC."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, tzinfo

from byname.errors import BynameError
from byname.read.options import DateOrder

_ABSENT = {"", "-", "0", "na", "n/a", "nan", "nat", "none", "null", "\\n", "0000-00-00 00:00:00"}
_NUMBER = re.compile(r"-?[0-9]+(?:[.,][0-9]+)?")
_YEAR_LAST = re.compile(r"(?<![\d:./-])(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")
_LETTER = re.compile(r"[^\W\d_]")
_YEAR = re.compile(r"\d{4}|\d[./-]\w+[./-]\d")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_LONGEST = 80


class RelativeTimeError(BynameError):
    """A time in words without a year, such as "7 months ago" or "yesterday at 9:15"."""


class DateOrderError(BynameError):
    """A date that may have its day or its month first."""


class Clock:
    """Reads the times of one file. Those that name no zone are taken to be in `timezone`."""

    def __init__(self, order: DateOrder | None = None, timezone: str | None = None) -> None:
        self.order = order
        self.zone = zone_named(timezone) if timezone else UTC
        self.assumed_zone = False

    def learn_order(self, texts: Iterable[str]) -> None:
        """Settles whether day or month comes first, from a date such as 28/3/2017."""
        unsure = (t for t in texts if not (t[:4].isdigit() and t[4:5] in "-0123456789"))
        for text in () if self.order else unsure:
            if (date := _YEAR_LAST.search(text)) and (order := _evident_order(date)):
                self.order = order
                return

    def read(self, text: str) -> datetime | None:
        """Returns the time in UTC, or None for an empty cell. Raises if it cannot be read."""
        text = text.strip()
        if text.lower() in _ABSENT:
            return None
        try:
            time = self._parse(text)
            if time.tzinfo is None:
                self.assumed_zone = True
                time = datetime.combine(time, time.time(), self.zone)  # faster than `replace`
            return time.astimezone(UTC)
        except (ValueError, ArithmeticError):
            relative = _LETTER.search(text) and not _YEAR.search(text) and len(text) <= _LONGEST
            raise (RelativeTimeError if relative else BynameError)(
                f"cannot read {text[:_LONGEST]!r} as a time, such as 2024-03-28 14:05"
            ) from None

    def _parse(self, text: str) -> datetime:
        if len(text) > _LONGEST:
            raise ValueError(text)
        if _NUMBER.fullmatch(text):
            return _from_number(text)
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            pass
        from byname.read.fields.spelled_times import parse_spelled

        return parse_spelled(_YEAR_LAST.sub(self._year_first, text, count=1))

    def _year_first(self, date: re.Match[str]) -> str:
        first, _, second, year = date.groups()
        order = self.order or _evident_order(date)
        if order is None and int(first) != int(second):
            raise DateOrderError(
                f"{date[0]!r} may have the day or the month first (--date-order dmy or mdy)"
            )
        month, day = (first, second) if order == "mdy" else (second, first)
        if int(month) > 12:
            raise BynameError(f"{date[0]!r} does not fit the date order {order} (--date-order)")
        if len(year) == 2:
            year = f"{19 if int(year) >= 70 else 20}{year}"
        return f"{year}-{month:0>2}-{day:0>2}"


def _evident_order(date: re.Match[str]) -> DateOrder | None:
    if int(date[3]) > 12:
        return "mdy"
    return "dmy" if int(date[1]) > 12 or date[2] == "." else None  # nobody writes 3.28.2017


def _from_number(text: str) -> datetime:
    """20240328, a spreadsheet's day number, or Unix time in seconds down to nanoseconds."""
    if len(text) in (8, 14) and text.isdigit() and text.startswith(("19", "20")):
        return datetime.strptime(text.ljust(14, "0"), "%Y%m%d%H%M%S")
    number = float(text.replace(",", "."))
    if 20_000 < number < 80_000:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    if not 1e8 <= number < 1e20:
        raise ValueError(text)
    while number >= 1e11:
        number /= 1000
    return _UNIX_EPOCH + timedelta(seconds=number)


def zone_named(name: str) -> tzinfo:
    """Returns the time zone with this IANA name. Raises BynameError if there is none."""
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise BynameError(
            f"--timezone {name} is unknown; give a name such as Europe/Amsterdam"
        ) from None
