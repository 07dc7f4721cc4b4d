"""CSV and TSV."""

import csv
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from byname.errors import BynameError
from byname.read import limits
from byname.read.formats.source import Source, error_at, wrong_encoding
from byname.read.formats.table import HEADER_WITHIN, Header, Row, Table, find_header, table_under

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
_SAMPLE_LINES = 100
_SAMPLE_WIDTH = 20_000


class Layout(NamedTuple):
    """How the first lines read with one separator; `ends` has the line on which each row ends."""

    separator: str
    header: Header
    rows: list[list[str]]
    ends: list[int]

    @property
    def names(self) -> list[str]:
        return self.rows[self.header.position] if self.rows else []


def find_layout(lines: Sequence[str], known: Container[str]) -> Layout:
    """Tries each separator on the first lines, and takes the one that gives the best header."""
    lines = [line[:_SAMPLE_WIDTH] for line in lines[:_SAMPLE_LINES]]
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
    layouts = []
    for separator in _SEPARATORS:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        rows, ends = [], []
        for row in islice(filter(_filled, reader), HEADER_WITHIN):
            rows.append(row)
            ends.append(reader.line_num)
        layouts.append(Layout(separator, find_header(rows, known), rows, ends))
    return max(layouts, key=_plausibility)


def _plausibility(layout: Layout) -> tuple[int, int, int]:
    width = len(layout.names)
    fitting = sum(len(row) == width for row in layout.rows) if width > 1 else 0
    return layout.header.known, fitting, width


def read_delimited(source: Source, known: Container[str], *, quoted: bool = True) -> Table:
    """With `quoted` false, a quotation mark in a file with tabs is always text."""
    lines = source.lines()
    sample = list(islice(lines, _SAMPLE_LINES))
    if sample and "\0" in sample[0][:4]:
        raise BynameError(wrong_encoding(source.encoding))
    layout = find_layout(sample, known)
    if not layout.rows:
        if any(line.strip() for line in lines):
            raise BynameError(f"there is no header in the first {_SAMPLE_LINES} lines")
        return table_under(source.name, [], [], 0)
    start, width = layout.ends[layout.header.position], len(layout.names)
    separator = layout.separator if width > 1 else _NO_SEPARATOR
    body = chain(sample[start:], lines)
    rows: Iterable[Row]
    if separator not in ("\t", _NO_SEPARATOR):
        rows = _quoted_rows(body, separator, start, source.name)
    elif quoted:
        rows = _either_dialect(list(body), separator, start)
    else:
        rows = _plain_rows(body, separator, start)
    remarks: list[str] = []
    above = sum(not row[0].startswith("sep=") for row in layout.rows[: layout.header.position])
    full_rows = _of_width(rows, width, source.name, remarks)
    return replace(table_under(source.name, layout.names, full_rows, above), remarks=remarks)


def _of_width(rows: Iterable[Row], width: int, name: str, remarks: list[str]) -> Iterator[Row]:
    short = []
    for line, row in rows:
        if len(row) != width:
            if _filled(row[width:]):
                problem = (
                    f"this row has {len(row)} cells but the header has {width}; "
                    "put quotation marks around a cell that holds the separator"
                )
                raise error_at(name, line, problem)
            if not _filled(row):
                continue
            short += [line] if len(row) < width else []
            row += [""] * (width - len(row))
        yield line, row
    if short:
        remarks.append(f"rows with too few cells: {len(short):,}, the first on line {short[0]}")


def _either_dialect(lines: list[str], separator: str, start: int) -> Iterable[Row]:
    """TSV is written with CSV's quoting or with none; a file that breaks its rules has none."""
    try:
        return list(_quoted_rows(lines, separator, start, ""))
    except BynameError:
        return _plain_rows(lines, separator, start)


def _plain_rows(lines: Iterable[str], separator: str, start: int) -> Iterator[Row]:
    return enumerate((line.split(separator) for line in lines), start + 1)


def _quoted_rows(lines: Iterable[str], separator: str, start: int, name: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = start + 1
    try:
        for row in reader:
            yield line, row
            line = start + reader.line_num + 1
    except csv.Error as error:
        problem = (
            f"a quotation mark in this row is not closed, or not doubled inside a cell ({error})"
        )
        raise error_at(name, line, problem) from None


def _filled(row: Sequence[str]) -> bool:
    return any(cell.strip() for cell in row)
