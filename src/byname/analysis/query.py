"""What a table is asked to show: its groups, filters and weight."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from byname.errors import BynameError
from byname.model import TYPES

PERIODS = {"hour": "1h", "day": "1d", "week": "1w", "month": "1mo", "year": "1y"}

_CONDITION = re.compile(r"(.+?)\s*(!=|>=|<=|==?|>|<)\s*(.*)", re.DOTALL)


class Condition(NamedTuple):
    """`column` equals one of `values`, equals none of them, or is above or below each."""

    column: str
    operator: str
    values: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Query:
    """The options of every table. Raises BynameError for one that cannot be read.

    Attributes:
        by: One or more columns to group by.
        where: Conditions such as `"outlet=Post"`, `"repeat!=true"` or `"likes>=10"`, or a mapping
            from columns to a value or a list of values. Several values for one column mean any.
        weight: A column of numbers to sum over the comments that name an entity.
        type: One or more of PER, ORG, LOC and MISC.
        from_day: The first day, as a date or as `2025-03-01`.
        to_day: The last day.
        top: How many entities to keep.
        own: Keep the watchlist's entities only, and those without a mention too.
        roll_up: A column of the watchlist, whose values take the place of the entities.
        period: `hour`, `day`, `week`, `month` or `year`.
        timezone: The zone in which periods and days begin.
        authors: Show commenters' names, and the columns that could identify them.
    """

    by: str | Sequence[str] = ()
    where: str | Sequence[str] | Mapping[str, Any] = ()
    weight: str | None = None
    type: str | Sequence[str] = ()
    from_day: date | str | None = None
    to_day: date | str | None = None
    top: int | None = None
    own: bool = False
    roll_up: str | None = None
    period: str = "day"
    timezone: str = "UTC"
    authors: bool = False

    def __post_init__(self) -> None:
        if self.period not in PERIODS:
            raise BynameError(
                f'there is no period "{self.period}"; choose from {", ".join(PERIODS)}'
            )
        if self.top is not None and self.top < 1:
            raise BynameError("--top must be 1 or more")
        if unknown := set(self.types).difference(TYPES):
            raise BynameError(f'there is no type "{min(unknown)}"; choose from {", ".join(TYPES)}')
        first, last = self.days
        if first and last and first > last:
            raise BynameError(f"--from {first} is after --to {last}")
        if self.timezone != "UTC":
            from byname.read.fields.times import zone_named

            zone_named(self.timezone)

    @property
    def groups(self) -> list[str]:
        """The columns to group by."""
        return _listed(self.by)

    @property
    def types(self) -> list[str]:
        """The types to keep; empty for all."""
        return [kind.strip().upper() for given in _listed(self.type) for kind in given.split(",")]

    @property
    def days(self) -> tuple[date | None, date | None]:
        """The first and the last day."""
        return _day("--from", self.from_day), _day("--to", self.to_day)

    @property
    def conditions(self) -> list[Condition]:
        """The conditions that must all hold, one for each column and operator."""
        values: dict[tuple[str, str], list[str]] = {}
        for column, operator, value in self._terms():
            values.setdefault((column, operator), []).append(value)
        return [Condition(*key, tuple(given)) for key, given in values.items()]

    def _terms(self) -> Iterator[tuple[str, str, str]]:
        if isinstance(self.where, Mapping):
            for column, given in self.where.items():
                for value in given if isinstance(given, list | tuple | set) else [given]:
                    yield column, "=", "" if value is None else str(value)
            return
        for text in _listed(self.where):
            if not (match := _CONDITION.fullmatch(text.strip())):
                raise BynameError(f'--where "{text}" must be COLUMN=VALUE or COLUMN!=VALUE')
            yield match[1], match[2].replace("==", "="), match[3]


def _listed(given: str | Sequence[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def _day(option: str, given: date | str | None) -> date | None:
    if isinstance(given, date):
        return date(given.year, given.month, given.day)
    try:
        return None if given is None else date.fromisoformat(given)
    except ValueError:
        raise BynameError(f'{option} "{given}" is no day; write it as 2025-03-31') from None
