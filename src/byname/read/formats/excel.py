"""Workbooks: .xlsx, .xls, .xlsb and .ods."""

import io
import re
import zipfile
from collections.abc import Container, Iterator
from dataclasses import replace
from itertools import chain, islice

from python_calamine import CalamineWorkbook

from byname.errors import BynameError
from byname.read import limits
from byname.read.formats.source import Source, damaged
from byname.read.formats.table import HEADER_WITHIN, Table, find_header, table_under
from byname.read.values import as_text

_CELL = re.compile(rb"""c [^<>]{0,80}?\br=["']([A-Za-z]{1,9})(\d{1,12})["'][^<>]*(?<!/)>""")


def read_workbook(source: Source, known: Container[str], sheet: str | None) -> Iterator[Table]:
    """Yields the table on `sheet`, or without one that on each sheet that is not empty.

    `known` column keys help to find the header. Raises BynameError if there is no such sheet, or
    the workbook is damaged or past a limit.
    """
    content = source.stream.read()
    with damaged("an Excel workbook"):
        if zipfile.is_zipfile(io.BytesIO(content)):
            _check_size(content)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    names = [name for name in workbook.sheet_names if not sheet or name.lower() == sheet.lower()]
    if not names:
        raise BynameError(f"there is no sheet {sheet!r}; it has {workbook.sheet_names}")
    for name in names:
        with damaged("an Excel workbook"):
            loaded = workbook.get_sheet_by_name(name, load_merged_cells=False)
            cells = loaded.to_python(skip_empty_area=False)
        filled = ((n, n, list(map(as_text, row))) for n, row in enumerate(cells, 1) if any(row))
        if top := list(islice(filled, HEADER_WITHIN)):
            at = find_header([row for *_, row in top], known).position
            several = len(workbook.sheet_names) > 1
            label = f"{source.name}, sheet {name!r}" if several else source.name
            table = table_under(label, top[at][2], chain(top[at + 1 :], filled), at)
            yield replace(table, sheet=name if several else "")


def _check_size(content: bytes) -> None:
    """A sheet is loaded as a full rectangle, so one cell in a far corner would fill the memory."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        limits.check_expansion(sum(part.file_size for part in archive.infolist()), len(content))
        for name in archive.namelist():
            if "sheet" in name and name.endswith(".xml"):
                cells = _CELL.findall(archive.read(name))
                height = max((int(row) for _, row in cells), default=0)
                width = max(map(_column_number, {column for column, _ in cells}), default=0)
                limits.check(height * width, limits.SHEET_CELLS, "cells in one sheet's used range")


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1]))
