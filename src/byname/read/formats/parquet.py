"""Parquet, of which only the wanted columns are loaded."""

from collections.abc import Iterator, Sequence

import polars as pl

from byname.read import limits
from byname.read.formats.source import Source, damaged
from byname.read.formats.table import Row, Table
from byname.read.values import as_text


def read_parquet(source: Source) -> Table:
    content = source.stream.read()
    with damaged("a Parquet file"):
        frame = pl.scan_parquet(content)
        header = frame.collect_schema().names()
        limits.check(frame.select(pl.len()).collect().item(), limits.TABLE_ROWS, "rows")

    def rows(positions: Sequence[int]) -> Iterator[Row]:
        with damaged("a Parquet file"):
            wanted = frame.select(pl.nth(at).alias(str(n)) for n, at in enumerate(positions))
            for number, row in enumerate(wanted.collect().iter_rows(buffer_size=16), 1):
                cells = [as_text(cell).strip() for cell in row]
                limits.check_post(max(cells, key=len))
                if any(cells):
                    yield number, cells

    return Table(source.name, header, rows)
