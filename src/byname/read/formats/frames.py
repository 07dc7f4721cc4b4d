"""Rows held in memory, to be taken a column at a time."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Container, Sequence
from itertools import islice, repeat
from math import isfinite
from sys import intern
from typing import Any

from byname.model import Value
from byname.read import limits
from byname.read.fields.cells import typed
from byname.read.formats.jsonl import Record
from byname.read.formats.table import Table
from byname.read.values import as_text

Cells = dict[str, Value]
Lists = list[tuple[str, list[Any]]]
_BATCH = 2_000
_DEPTH = 8  # of objects whose values become columns
_LARGEST = 10**15  # a larger number is an id, which a spreadsheet or a browser would round


class Frame(ABC):
    """The rows of a table, or records of one kind. `part` names a sheet or a list in its file."""

    def __init__(self, name: str, part: str = "") -> None:
        self.name, self.part = name, part
        self.lines: list[int] = []
        self.numbers: list[int] = []  # in a spreadsheet
        self.left_out: Counter[str] = Counter()
        self.remarks: list[str] = []

    @property
    @abstractmethod
    def header(self) -> list[str]:
        """The names of the columns, all different."""

    @property
    def rows(self) -> Sequence[int]:
        """For each row, the number by which a user finds it in the file.

        That is its row in a spreadsheet, or its line, or its place among records that share lines.
        """
        if self.numbers or len(set(self.lines)) == len(self.lines):
            return self.numbers or self.lines
        return range(1, len(self.lines) + 1)

    @abstractmethod
    def column(self, name: str) -> list[str]:
        """Returns a column's cells as text."""

    @abstractmethod
    def take_others(self, used: Collection[str]) -> list[Cells]:
        """Returns each row's typed values outside the `used` columns, and empties the frame."""


class TableFrame(Frame):
    """All rows of a table."""

    def __init__(self, table: Table) -> None:
        super().__init__(table.name, table.sheet)
        limits.check(len(table.header), limits.TABLE_COLUMNS, "columns")
        columns: list[list[str]] = [[] for _ in table.header]
        while batch := list(islice(table.rows, _BATCH)):
            lines, numbers, rows = zip(*batch, strict=True)
            self.lines += lines
            self.numbers += numbers
            for column, cells in zip(columns, zip(*rows, strict=True), strict=True):
                once: dict[str, str] = {}  # a title that is repeated on every row is held once
                column += map(once.setdefault, cells, cells)
            limits.check(len(self.lines), limits.TABLE_ROWS, "rows")
            limits.check(len(self.lines) * len(columns), limits.TABLE_CELLS, "cells")
        named = zip(unique_names(table.header), columns, strict=True)
        self._columns = {name: cells for name, cells in named if name}
        self._header = list(self._columns)
        self.left_out, self.remarks = table.left_out, table.remarks

    @property
    def header(self) -> list[str]:
        """The names of the columns."""
        return self._header

    def column(self, name: str) -> list[str]:
        """Returns the cells of the column with this name."""
        return self._columns[name]

    def take_others(self, used: Collection[str]) -> list[Cells]:
        """Returns each row's typed cells outside the `used` columns, and empties the frame."""
        columns, self._columns = self._columns, {}
        others: list[Cells] = [{} for _ in self.lines]
        for name, cells in columns.items():
            if name not in used:
                for row, value in zip(others, typed(name, cells), strict=True):
                    if value is not None:
                        row[name] = value
        return others


class RecordFrame(Frame):
    """Records that are added one by one, each with any columns."""

    def __init__(self, name: str, part: str = "") -> None:
        super().__init__(name, part)
        self._records: list[Cells] = []
        self._latest: Cells = {}  # each column's last value
        self._texts: dict[str, list[str]] = {}

    def add(self, line: int, cells: Cells) -> None:
        """Adds a row. Raises past the limits on rows and columns."""
        self.lines.append(line)
        self._records.append(cells)
        self._latest.update(cells)
        if len(self._latest) > limits.TABLE_COLUMNS or len(self.lines) > limits.TABLE_ROWS:
            limits.check(len(self._latest), limits.TABLE_COLUMNS, "columns")
            limits.check(len(self.lines), limits.TABLE_ROWS, "rows")

    @property
    def header(self) -> list[str]:
        """The names of the fields that any record has."""
        return list(self._latest)

    def column(self, name: str) -> list[str]:
        """Returns each record's value for this field as text, which is empty if it has none."""
        if name not in self._texts:
            values = map(dict.get, self._records, repeat(name))
            self._texts[name] = [v.strip() if type(v) is str else as_text(v) for v in values]
        return self._texts[name]

    def take_others(self, used: Collection[str]) -> list[Cells]:
        """Returns each record's typed values outside the `used` fields, which it removes."""
        records = self._records
        for name, latest in self._latest.items():
            if name in used:
                for record in records:
                    record.pop(name, None)
            elif _needs_typing(name, latest):
                holders = [record for record in records if name in record]
                values = typed(name, [as_text(record[name]) for record in holders])
                for record, value in zip(holders, values, strict=True):
                    if value is None:
                        del record[name]
                    else:
                        record[name] = value
        self._records, self._texts = [], {}
        return records


def _needs_typing(name: str, value: Value) -> bool:
    """Whether the column of this value may hold numbers as strings, or ids as numbers."""
    if isinstance(value, str):
        return not isinstance(typed(name, [value])[0], str)
    return isinstance(value, int) and abs(value) >= _LARGEST


def unique_names(header: Sequence[str]) -> list[str]:
    """Returns a name for each column, except a nameless first one, which numbers the rows."""
    names: dict[str, None] = {}
    for number, name in enumerate(header, 1):
        name = name or ("" if number == 1 else f"column {number}")
        while name in names:
            name = f"{name} {number}"
        names[name] = None
    return list(names)


def flattened(
    record: Record, lists: Lists | None = None, without: Container[str] = frozenset()
) -> Cells:
    """Returns a record's filled values by path: {"user": {"name": ...}} gives `user.name`.

    A list of words becomes one text, and other lists give no value. All are added to `lists`.
    The paths in `without` are passed over, with all that they hold.
    """
    cells: Cells = {}
    _flatten(record, "", cells, [] if lists is None else lists, without)
    return cells


def _flatten(record: Record, prefix: str, cells: Cells, lists: Lists, skip: Container[str]) -> None:
    for key, value in record.items():
        if value is None:
            continue
        if prefix:
            key = intern(prefix + key)
        kind = type(value)
        if key in skip:
            continue
        if kind is bool or kind is int:
            cells[key] = value
        elif not value and kind is not float:
            continue
        elif kind is str:
            cells[key] = value
        elif kind is dict:
            if key.count(".") < _DEPTH:
                _flatten(value, f"{key}.", cells, lists, skip)
        elif kind is list:
            lists.append((key, value))
            if all(isinstance(word, str) for word in value):
                cells[key] = ", ".join(value)
        elif kind is not float:
            cells[key] = as_text(value)
        elif isfinite(value):
            cells[key] = value
