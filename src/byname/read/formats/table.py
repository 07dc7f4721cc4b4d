"""A table, whatever file holds it, and how its header is found."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from byname.text import fold

Row = tuple[int, int, list[str]]  # its line, its number in a spreadsheet, and its cells
HEADER_WITHIN = 30  # rows from the top
_NO_PART_OF_NAME = re.compile(r"\b(?:of|the|van|het|de|di|del|dell|della)\b|[\W_]")


@dataclass(frozen=True)
class Table:
    """A header, and a stream of rows with stripped cells. `sheet` names a workbook's sheet."""

    name: str
    header: list[str]
    rows: Iterator[Row]
    left_out: Counter[str] = field(default_factory=Counter)
    remarks: list[str] = field(default_factory=list)  # complete once the rows are read
    sheet: str = ""


class Header(NamedTuple):
    """Ordered so that the greatest is the likeliest."""

    known: int  # of its cells that are usual column names
    filled: int
    position: int


def column_key(name: str) -> str:
    """Returns a column's key, which is the same for "Comment ID", "comment_id" and "commentId"."""
    return _NO_PART_OF_NAME.sub("", fold(name[:200]))


def find_header(rows: Sequence[Sequence[str]], known: Container[str]) -> Header:
    """Returns the row with the most `known` column keys, or else the first one of full width."""
    headers = [
        Header(
            len({key for key in map(column_key, row) if key in known}),
            sum(bool(cell.strip()) for cell in row),
            position,
        )
        for position, row in enumerate(rows)
    ]
    best = max(headers, key=lambda header: header[:2], default=Header(0, 0, 0))
    as_wide = [header for header in headers[: best.position] if header.filled >= best.filled]
    if best.known == 1 and len(as_wide) > (3 if best.filled == 1 else 0):
        return as_wide[0]  # a cell that happens to say "comment" does not make a header
    return best


def table_under(name: str, header: Sequence[str], rows: Iterable[Row], above: int) -> Table:
    """Returns the table of these rows, without blank ones and repeats of the header.

    `above` is the number of rows that were left out above the header.
    """
    names = [cell.strip() for cell in header]
    left_out = Counter({"rows above the header": above})

    def stripped() -> Iterator[Row]:
        for line, number, row in rows:
            cells = list(map(str.strip, row))
            if cells == names and len(names) > 1:
                left_out["repeats of the header"] += 1
            elif any(cells):
                yield line, number, cells

    return Table(name, names, stripped(), left_out)


def listed(header: Sequence[str]) -> str:
    """Returns a phrase that lists a table's columns, for a message."""
    names = [f"{name!r:.60}" for name in header if name]
    more = f" and {len(names) - 60:,} more" if len(names) > 60 else ""
    return f"its columns are {', '.join(names[:60])}{more}" if names else "it is empty"
