"""The tables of a MySQL dump, read by column name: their order has changed over the years."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from byname.errors import BynameError
from byname.kb.dump.files import DamagedDump, read_blocks
from byname.kb.progress import Advance

_VALUE = r"'(?:[^'\\]++|\\.|'')*+'|[^,()']*+"
_INSERT = re.compile(r"INSERT INTO `?\w++`? *+(?:\(([^()]*+)\) *+)?VALUES *+")
_ESCAPES = {"0": "\0", "n": "\n", "r": "\r", "t": "\t", "Z": "\x1a"}


class TableDefinition(NamedTuple):
    """Which table of which wiki an SQL dump holds, and its columns."""

    database: str
    table: str
    columns: list[str]


def read_header(path: Path) -> TableDefinition:
    """Returns which table of which wiki a dump holds. Raises BynameError if it defines none."""
    with closing(read_blocks(path, b"\n", 1 << 16, lambda _: None)) as blocks:
        text = b"".join(islice(blocks, 2))[: 1 << 16].decode(errors="replace")
    definition = text.partition("CREATE TABLE ")[2].partition(";")[0]
    table = re.match(r"(?:IF NOT EXISTS )?`?(\w+)", definition)
    if not table:
        raise BynameError(f"{path} has no CREATE TABLE statement, so its columns are unknown")
    database = re.search(r"Database: (\w+)", text)
    columns = re.findall(r"[(,]\s*+`(\w++)` ++[a-zA-Z]", definition)
    return TableDefinition(database[1] if database else "", table[1], columns)


def read_rows(path: Path, wanted: Sequence[str], advance: Advance) -> Iterator[tuple[str, ...]]:
    """Yields the `wanted` columns of each row, as SQL literals for `unquoted`.

    Raises DamagedDump if the file is cut short or a row cannot be read.
    """
    declared = read_header(path).columns
    row, unfinished, locked = None, False, False
    for line in _lines(path, advance):
        position = 0
        if insert := _INSERT.match(line):
            if unfinished:
                break
            columns = re.findall(r"\w+", insert[1]) if insert[1] else declared
            row, position, unfinished = _row_pattern(columns, wanted, path), insert.end(), True
        while row and unfinished and position < len(line):
            if not (found := row.match(line, position)):
                raise DamagedDump(path, f"no row at {line[position : position + 40]!r}")
            yield found.group(*wanted)
            position, unfinished = found.end(), found["end"] == ","
        if line.startswith("/*!40000 ALTER TABLE"):
            locked = "DISABLE KEYS" in line
    if unfinished or locked:
        raise DamagedDump(path, "it ends in the middle of its rows")


def unquoted(literal: str) -> str:
    """Returns the text of an SQL literal."""
    literal = literal.strip()
    if not literal.startswith("'"):
        return literal
    return re.sub(r"\\(.)|'(')", lambda m: m[2] or _ESCAPES.get(m[1], m[1]), literal[1:-1])


def _lines(path: Path, advance: Advance) -> Iterator[str]:
    """Binary columns hold bytes that are no UTF-8, but none of the columns that we read."""
    for block in read_blocks(path, b"\n", 4 << 20, advance):
        yield from map(str.strip, block.decode(errors="replace").split("\n"))


def _row_pattern(columns: list[str], wanted: Sequence[str], path: Path) -> re.Pattern[str]:
    if missing := [name for name in wanted if columns.count(name) != 1]:
        raise BynameError(f"{path} needs one column {missing[0]}; it has {', '.join(columns[:20])}")
    values = (
        f" *+(?P<{name}>{_VALUE})" if name in wanted else f" *+(?:{_VALUE})" for name in columns
    )
    return re.compile(rf"\({','.join(values)}\) *+(?P<end>[,;]) *+")
