"""Tables in any format, as people save them."""

from collections.abc import Container, Iterator, Mapping, Sequence
from pathlib import Path

from byname.errors import BynameError
from byname.read.formats.delimited import read_delimited
from byname.read.formats.flat import flat_table
from byname.read.formats.jsonl import json_values, objects
from byname.read.formats.source import Source, open_source
from byname.read.formats.table import Table, column_key

WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
PARQUET = b"PAR1"


def read_table(
    path: str | Path,
    columns: Mapping[str, Sequence[str]],
    *,
    required: Sequence[str] = (),
    encoding: str | None = None,
    quoted: bool = True,
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line and cells. `columns` has the names, best first, of each wanted column.

    A row has a key for each wanted column that the file has. Other columns are ignored.
    With `quoted` false, a quotation mark in a file with tabs is always text.
    """
    keys = {role: [column_key(name) for name in names] for role, names in columns.items()}
    known = {key for names in keys.values() for key in names}
    with open_source(path, encoding) as source:
        header: list[str] = []
        for table in open_tables(source, known, quoted=quoted):
            header = table.header
            present = [column_key(name) for name in header]
            positions = {
                role: present.index(found[0])
                for role, names in keys.items()
                if (found := [name for name in names if name in present])
            }
            if positions and all(role in positions for role in required):
                for line, cells in table.rows(list(positions.values())):
                    yield line, dict(zip(positions, cells, strict=False))
                return
        wanted = " and ".join(repr(columns[role][0]) for role in required or columns)
        raise BynameError(f"it needs a header with {wanted}; {listed(header)}")


def open_tables(
    source: Source, known: Container[str], sheet: str | None = None, *, quoted: bool = True
) -> Iterator[Table]:
    """The tables in a file: one, or one a sheet. `known` column keys help to find the header."""
    if source.start.startswith(WORKBOOK):
        from byname.read.formats.excel import read_workbook

        yield from read_workbook(source, known, sheet)
    elif source.start.startswith(PARQUET):
        from byname.read.formats.parquet import read_parquet

        yield read_parquet(source)
    elif source.looks_like_json():
        yield flat_table(
            source.name, objects(json_values(source.lines(), source.name), source.name)
        )
    else:
        yield read_delimited(source, known, quoted=quoted)


def listed(header: Sequence[str]) -> str:
    """A table's columns, for a message."""
    names = [f"{name!r:.60}" for name in header if name]
    more = f" and {len(names) - 60:,} more" if len(names) > 60 else ""
    return f"its columns are {', '.join(names[:60])}{more}" if names else "it is empty"
