"""Parquet."""

import polars as pl

from byname.read import limits
from byname.read.formats.jsonl import Records
from byname.read.formats.source import Source, damaged


def parquet_records(source: Source) -> Records:
    """Yields each row's number and values. Raises BynameError if it is damaged or too large."""
    content = source.stream.read()
    with damaged("a Parquet file"):
        frame = pl.scan_parquet(content)
        rows = frame.select(pl.len()).collect().item()
        limits.check(rows, limits.TABLE_ROWS, "rows")
        limits.check(rows * len(frame.collect_schema()), limits.TABLE_CELLS, "cells")
        yield from enumerate(frame.collect().iter_rows(named=True, buffer_size=16), 1)
