"""`--where`: the rows of a column that meet a condition."""

import operator
from datetime import date, datetime

import polars as pl

from byname import ids
from byname.analysis.columns import Column, Columns
from byname.analysis.query import Condition
from byname.errors import BynameError
from byname.store import entities
from byname.text import fold

_ORDERS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_LISTED = 12  # values in a message


def holds(condition: Condition, column: Column, columns: Columns, cell: pl.Expr) -> pl.Expr:
    """Returns whether `cell`, a value of the column, meets the condition.

    An empty value stands for a missing one. Raises BynameError for a value that the column's type
    cannot hold, and for a text that it never has, which is most likely mistyped.
    """
    if order := _ORDERS.get(condition.operator):
        bounds = (_typed(text, column, columns) for text in condition.values)
        return pl.all_horizontal(order(cell, bound) for bound in bounds).fill_null(False)
    texts = list(filter(None, condition.values))
    if column.values.schema["value"] == pl.String:
        found = [value for text in texts for value in _matching(text, column, columns)]
        equal = cell.is_in(pl.Series(found, dtype=pl.String).implode())
    else:
        equal = pl.any_horizontal(False, *(cell == _typed(t, column, columns) for t in texts))
    equal = pl.when(cell.is_null()).then("" in condition.values).otherwise(equal)
    return equal if condition.operator == "=" else ~equal


def is_source(path: str, source: str) -> bool:
    """Returns whether a path is, or ends in, a value of the column `source`."""
    return f"/{path}".replace("\\", "/").endswith(f"/{source}".replace("\\", "/"))


def _typed(text: str, column: Column, columns: Columns) -> pl.Expr:
    kind = column.values.schema["value"]
    try:
        if kind == pl.Boolean:
            expected = "true or false"
            return pl.lit(_TRUTH[text.lower()])
        if kind.is_numeric():
            expected = "a number"
            return pl.lit(int(text) if text.isdecimal() and len(text) < 19 else float(text))
        if kind == pl.Date:
            expected = "a day such as 2025-03-31"
            day = text + "-01" * (2 - text.count("-"))  # a month or a year
            return pl.lit(date.fromisoformat(day)).dt.truncate(columns.every)
        if kind == pl.Datetime:
            expected = "an hour such as 2025-03-31T14:00"
            return columns.period_at(datetime.fromisoformat(text))
    except (KeyError, ValueError):
        raise BynameError(f'"{text}" is no value of {column.name}; give {expected}') from None
    raise BynameError(f"{column.name} holds text, so compare it with = or !=")


def _matching(text: str, column: Column, columns: Columns) -> list[str]:
    """The values that a user means: the exact one, or else those that differ in case or accents."""
    values = column.values["value"].drop_nulls().unique()
    if text in values:
        return [text]
    if column.built_in == "entity":
        return _entities_named(text, columns)
    spellings = {value: [value] for value in values}
    if column.built_in == "author":
        names = columns.posts["author"]
        each = pl.DataFrame([column.values["value"], names, columns.pseudonyms(names).alias("as")])
        spellings = {value: others for value, *others in each.drop_nulls().unique().rows()}
    elif column.built_in == "source":
        spellings = {source: [source, source.partition(".")[0]] for source in values}
        text = next((source for source in values if is_source(text, source)), text)
    key = _key(text)
    if found := [value for value, known in spellings.items() if key in map(_key, known)]:
        return found
    listed = sorted(values)[:_LISTED] if not column.private else []
    more = ", ..." if len(values) > _LISTED else ""
    examples = f"; it has {', '.join(f'{v!r:.60}' for v in listed)}{more}" if listed else ""
    raise BynameError(f'the column {column.name} has no value "{text}"{examples}')


def _entities_named(text: str, columns: Columns) -> list[str]:
    known = columns.entities
    current = entities.forwarded(columns.db, ids.from_address(text) or text)
    if current in known["entity"]:
        return [current]
    key, rows = fold(text), known.select("entity", "name", "label", "title").rows()
    found = sorted(entity for entity, *names in rows if key in map(fold, filter(None, names)))
    if not found:
        raise BynameError(f'the project has no entity "{text}"; give its full name or its id')
    if len(found) > 1:
        raise BynameError(
            f'"{text}" may be any of these; give its id: {", ".join(found[:_LISTED])}'
        )
    return found


def _key(text: str) -> str:
    return fold(text).removeprefix("@")
