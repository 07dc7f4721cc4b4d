"""CSV and TSV."""

import csv
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from byname.errors import BynameError
from byname.read import limits
from byname.read.formats.source import Source, error_at, refuse
from byname.read.formats.table import HEADER_WITHIN, Header, Row, Table, find_header, table_under

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
_SAMPLE_LINES = 100
_RETRIED_LINES = 1_000_000
_SAMPLE_WIDTH = 20_000


class Dialect(NamedTuple):
    """How the first lines read with one separator; `ends` has the line on which each row ends."""

    separator: str
    header: Header
    rows: list[list[str]]
    ends: list[int]

    @property
    def names(self) -> list[str]:
        """The cells of the header row."""
        return self.rows[self.header.position] if self.rows else []


def find_dialect(lines: Sequence[str], known: Container[str]) -> Dialect:
    """Returns the dialect whose separator gives these first lines the best header."""
    lines = [line[:_SAMPLE_WIDTH] for line in lines[:_SAMPLE_LINES]]
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
    dialects = []
    for separator in _SEPARATORS:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        rows, ends = [], []
        for row in islice(filter(_filled, reader), HEADER_WITHIN):
            rows.append(row)
            ends.append(reader.line_num)
        dialects.append(Dialect(separator, find_header(rows, known), rows, ends))
    return max(dialects, key=_plausibility)


def _plausibility(dialect: Dialect) -> tuple[int, int, int]:
    width = len(dialect.names)
    fitting = sum(len(row) == width for row in dialect.rows) if width > 1 else 0
    return dialect.header.known, fitting, width


def read_delimited(source: Source, known: Container[str], *, quoted: bool = True) -> Table:
    """Returns the table in a CSV or TSV file. `known` column keys help to find the header.

    With `quoted` false, a quotation mark in a file with tabs is always text. Raises BynameError if
    there is no header or the encoding is wrong.
    """
    lines = source.lines()
    sample = list(islice(lines, _SAMPLE_LINES))
    if sample and "\0" in sample[0][:4]:
        raise source.wrong_encoding()
    dialect = find_dialect(sample, known)
    if not dialect.rows:
        if any(line.strip() for line in lines):
            raise BynameError(f"there is no header in the first {_SAMPLE_LINES} lines")
        return table_under(source.name, [], [], 0)
    start, width = dialect.ends[dialect.header.position], len(dialect.names)
    separator = dialect.separator if width > 1 else _NO_SEPARATOR
    body = chain(sample[start:], lines)
    rows: Iterable[Row]
    if separator not in ("\t", _NO_SEPARATOR):
        rows = _quoted_rows(body, separator, start, source)
    elif quoted:
        rows = _quoted_or_plain(list(body), separator, start, source)
    else:
        rows = _plain_rows(body, separator, start)
    remarks: list[str] = []
    above = sum(not row[0].startswith("sep=") for row in dialect.rows[: dialect.header.position])
    full_rows = _of_width(rows, width, source, remarks)
    return replace(table_under(source.name, dialect.names, full_rows, above), remarks=remarks)


def _of_width(rows: Iterable[Row], width: int, source: Source, remarks: list[str]) -> Iterator[Row]:
    short = []
    for line, number, row in rows:
        if len(row) != width:
            if _filled(row[width:]):
                problem = (
                    f"this row has {len(row)} cells but the header has {width}; "
                    "put quotation marks around a cell that holds the separator"
                )
                source.bad_row(error_at(source.name, line, problem))
                continue
            if not _filled(row):
                continue
            short += [line] if len(row) < width else []
            row = row[:width] + [""] * (width - len(row))
        yield line, number, row
    if short:
        remarks.append(f"rows with too few cells: {len(short):,}, the first on line {short[0]}")


def _quoted_or_plain(lines: list[str], separator: str, start: int, source: Source) -> Iterable[Row]:
    """TSV is written with CSV's quoting or with none; a file that breaks its rules has none."""
    try:
        return list(_quoted_rows(lines, separator, start, replace(source, bad_row=refuse)))
    except BynameError:
        return _plain_rows(lines, separator, start)


def _plain_rows(lines: Iterable[str], separator: str, start: int) -> Iterator[Row]:
    return ((n, n, line.split(separator)) for n, line in enumerate(lines, start + 1))


def _quoted_rows(lines: Iterable[str], separator: str, start: int, source: Source) -> Iterator[Row]:
    """After a broken quotation, reading resumes on the next line, so it swallows no other row."""
    lines, line, number = iter(lines), start + 1, start
    retried = 0
    taken = list[str]()  # the lines of the row that is being read
    again = list[str]()  # in reverse

    def feed() -> Iterator[str]:
        while (text := again.pop() if again else next(lines, None)) is not None:
            taken.append(text)
            yield text

    while True:
        try:
            for row in csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True):
                number += 1
                yield line, number, row
                line += len(taken)
                taken.clear()
            return
        except csv.Error as error:
            problem = "a quotation mark in this row is not closed, or not doubled inside a cell"
            broken = error_at(source.name, line, f"{problem} ({error})")
        retried += len(taken)
        if retried > _RETRIED_LINES + 10 * (line + len(taken)):
            raise broken  # row after row runs on to the end, which would take quadratic time
        source.bad_row(broken)
        again += taken[:0:-1]
        taken.clear()
        line, number = line + 1, number + 1


def _filled(row: Sequence[str]) -> bool:
    return any(cell.strip() for cell in row)
