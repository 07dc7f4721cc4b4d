"""Tables in any format, as people save them."""

from collections.abc import Container, Iterator, Mapping, Sequence
from pathlib import Path

from byname.errors import BynameError
from byname.read.formats.delimited import read_delimited
from byname.read.formats.frames import RecordFrame, flattened
from byname.read.formats.jsonl import Records, json_records
from byname.read.formats.source import Source, open_source
from byname.read.formats.table import Table, column_key, listed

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
    """Yields each row's line number and its cells, by the keys of `columns`.

    `columns` has the names, best first, of each wanted column. Other columns are ignored. With
    `quoted` false, a quotation mark in a file with tabs is always text. Raises BynameError if the
    file cannot be read as a table, or lacks a `required` column.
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
                for line, _, cells in table.rows:
                    yield line, {role: cells[at] for role, at in positions.items()}
                return
        wanted = " and ".join(repr(columns[role][0]) for role in required or columns)
        raise BynameError(f"it needs a header with {wanted}; {listed(header)}")


def open_tables(
    source: Source, known: Container[str], sheet: str | None = None, *, quoted: bool = True
) -> Iterator[Table]:
    """Yields a file's table, or one for each sheet. `known` column keys help to find the header."""
    if source.start.startswith(WORKBOOK):
        from byname.read.formats.excel import read_workbook

        yield from read_workbook(source, known, sheet)
    elif holds_records(source):
        frame = RecordFrame(source.name)
        for line, record in open_records(source):
            frame.add(line, flattened(record))
        cells = map(list, zip(*map(frame.column, frame.header), strict=True))
        yield Table(source.name, frame.header, zip(frame.lines, frame.rows, cells, strict=False))
    else:
        yield read_delimited(source, known, quoted=quoted)


def holds_records(source: Source) -> bool:
    """Returns whether a file is Parquet or JSON, whose values have types and may be nested."""
    return source.start.startswith(PARQUET) or source.looks_like_json()


def open_records(source: Source) -> Records:
    """Returns the numbered objects of a JSON file, or the numbered rows of a Parquet file."""
    if source.start.startswith(PARQUET):
        from byname.read.formats.parquet import parquet_records

        return parquet_records(source)
    return json_records(source)
