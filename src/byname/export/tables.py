"""Data frames as CSV, TSV, JSON Lines or Parquet."""

import io
from typing import BinaryIO

import polars as pl

_SLICE = 50_000  # rows
# A spreadsheet starts a cell at the start of a value, and also after a semicolon, tab or line end
# within one if it expects another separator, as it does in the Netherlands and Italy.
_FORMULA = r"""(^|[;\t\r\n])([\s"\p{Cc}]*[=+\-@＝＋－＠])"""
_OTHER_SEPARATOR = {"csv": _FORMULA, "tsv": _FORMULA.replace("[;", "[,;")}
_TIMES = (
    pl.col(pl.Datetime)
    .dt.to_string("%Y-%m-%dT%H:%M:%S%.f%:z")
    .str.replace("+00:00", "Z", literal=True)
)


def write_table(frame: pl.DataFrame, file: BinaryIO, format: str) -> None:
    """Writes through `file` itself, so that a full disk or a closed pipe is a plain OSError."""
    if format == "parquet":
        frame.write_parquet(buffer := io.BytesIO())
        file.write(buffer.getbuffer())
        return
    for start in range(0, max(1, frame.height), _SLICE):
        part = frame.slice(start, _SLICE).with_columns(_TIMES)
        if format == "jsonl":
            text = part.write_ndjson()
        else:
            formula, texts = _OTHER_SEPARATOR[format], part.select(pl.col(pl.String))
            risky = (column for column in texts if column.str.contains(formula).any())
            inert = [column.str.replace_all(formula, "${1}'${2}") for column in risky]
            separator = "\t" if format == "tsv" else ","
            text = part.with_columns(inert).write_csv(include_header=not start, separator=separator)
        file.write(text.encode())
