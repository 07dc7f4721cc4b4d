"""The options and messages of every command that reads users' files."""

import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from byname.cli.options import gathering, parameter
from byname.read import Notes, ReadOptions
from byname.read.options import DateOrder, Format

Inputs = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="INPUT...",
        help="Exports, tables, text, or folders and zip files of them; - is standard input.",
        show_default=False,
    ),
]


def _option(name: str, kind: Any, metavar: str | None, help: str) -> inspect.Parameter:
    flag = f"--{name.replace('_', '-')}"
    if kind == bool | None:  # remembered by a project, so it can be turned off again
        flag += f"/--no-{flag[2:]}"
    option = typer.Option(flag, metavar=metavar, help=help, rich_help_panel="Reading")
    return parameter(name, kind, option)


_COLUMNS = {
    "text": "the comment",
    "thread": "the article's id or address",
    "title": "the article's title",
    "article": "the article's body",
    "id": "the comment's id",
    "parent": "the id that a comment replies to",
    "author": "the commenter",
    "time": "the comment's time",
}
_OPTIONS = [
    _option("input_format", Format, None, "What the input is, if byname takes it wrongly."),
    _option("encoding", str, "NAME", "The text encoding if not UTF-8, such as cp1252."),
    *(
        _option(f"{role}_column", str, "NAME", f"The column or path with {what}, or 'none'.")
        for role, what in _COLUMNS.items()
    ),
    _option("articles", list[Path], "FILE", "A table with one article a row."),
    _option("sheet", str, "NAME", "The sheet of a workbook to read."),
    _option("date_order", DateOrder, None, "Whether 01/02/2024 has the day or month first."),
    _option("timezone", str, "ZONE", "The zone of times that name none; UTC by default."),
    _option("keep_html", bool | None, None, "Leave HTML in a table's cells as it is."),
    _option("skip_bad_rows", bool, None, "Skip and list rows that cannot be read."),
]


def with_read_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the reading options, which it receives as `reading: ReadOptions`."""
    return gathering(command, _OPTIONS, "reading", _read_options)


def _read_options(chosen: dict[str, Any]) -> ReadOptions:
    columns = {role: chosen.pop(f"{role}_column") for role in _COLUMNS}
    return ReadOptions(
        format=chosen.pop("input_format"),
        columns={role: name for role, name in columns.items() if name is not None},
        articles=chosen.pop("articles") or (),
        **chosen,
    )


def printed_notes() -> Notes:
    """Returns notes that go to standard error as they are made."""
    return Notes(tell=lambda line: print(line, file=sys.stderr))
