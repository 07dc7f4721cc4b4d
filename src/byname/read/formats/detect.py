"""Tells the formats apart, by a file's first bytes and then by its name."""

import io
import re
from collections.abc import Container

from byname.errors import BynameError
from byname.read.formats.delimited import find_dialect
from byname.read.formats.source import BINARY, Source, is_binary
from byname.read.formats.table import column_key
from byname.read.formats.tables import PARQUET, WORKBOOK
from byname.read.options import Format

# Some programs write CSV under a workbook's name.
TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".parquet")
XML_SUFFIXES = (".xml", ".wxr")
_XML = re.compile(r"<(?:\?xml|rss\b|disqus\b)")
_UNREAD = {
    rb"%PDF-": "a PDF document; copy its text into a text file",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "an image",
    rb"SQLite format 3": "an SQLite database; export its table as CSV",
    rb"7z\xbc\xaf|Rar!\x1a|(?s:.{257})ustar[\0 ]": "an archive other than zip; unpack it first",
}


def refuse_binary(source: Source) -> None:
    """Raises, naming what the file is, if it is neither text nor a format that byname reads."""
    if source.start.startswith((*WORKBOOK, PARQUET)):
        return
    for start, what in _UNREAD.items():
        if re.match(start, source.start):
            raise BynameError(f"this is {what}")
    if not (source.encoding or source.wide()) and is_binary(source.start):
        raise BynameError(BINARY)


def detect_format(source: Source, known: Container[str], texts: Container[str]) -> Format:
    """Returns a file's format. `known` has the keys of usual columns, `texts` those for text."""
    if source.start.startswith((*WORKBOOK, PARQUET)):
        return "table"
    if source.looks_like_json():
        return "json"
    if source.suffix in XML_SUFFIXES or _XML.match(source.opening()):
        return "xml"
    if source.suffix in TABLE_SUFFIXES or _has_header(source.opening(), known, texts):
        return "table"
    return "text"


def _has_header(opening: str, known: Container[str], texts: Container[str]) -> bool:
    """Whether text under another name is a table; "Comment, please" does not make it one."""
    dialect = find_dialect(list(io.StringIO(opening, newline="")), known)
    if len(dialect.names) < 2 or not any(column_key(name) in texts for name in dialect.names):
        return False
    below = dialect.rows[dialect.header.position + 1 :][:3]
    fitting = sum(len(row) == len(dialect.names) for row in below)
    return fitting == len(below) and (dialect.header.known > 1 or fitting == 3)
