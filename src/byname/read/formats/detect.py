"""Tells the formats apart, by a file's first bytes and then by its name."""

import io
import re

from byname.read.formats.delimited import find_layout
from byname.read.formats.source import Source
from byname.read.formats.table import column_key
from byname.read.formats.tables import PARQUET, WORKBOOK
from byname.read.layouts.column_names import KNOWN, NAMES
from byname.read.options import Format, ReadOptions

# Some programs write CSV under a workbook's name.
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xls", ".xlsb", ".ods", ".parquet")
_XML = re.compile(r"<(?:\?xml|rss\b|disqus\b)")


def detect_format(source: Source, options: ReadOptions) -> Format:
    if source.start.startswith((*WORKBOOK, PARQUET)):
        return "table"
    if source.looks_like_json():
        return "json"
    if source.suffix in (".xml", ".wxr") or _XML.match(source.opening()):
        return "xml"
    if source.suffix in _TABLE_SUFFIXES or options.columns or _has_header(source.opening()):
        return "table"
    return "text"


def _has_header(opening: str) -> bool:
    """Whether text under another name is a table; "Comment, please" does not make it one."""
    layout = find_layout(list(io.StringIO(opening, newline="")), KNOWN)
    if len(layout.names) < 2 or set(NAMES["text"]).isdisjoint(map(column_key, layout.names)):
        return False
    below = layout.rows[layout.header.position + 1 :][:3]
    fitting = sum(len(row) == len(layout.names) for row in below)
    return fitting == len(below) and (layout.header.known > 1 or fitting == 3)
