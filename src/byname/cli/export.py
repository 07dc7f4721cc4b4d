"""`byname export`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from byname import export as formats
from byname.cli import options
from byname.cli.projects import ProjectFile, warn_if_unfinished
from byname.errors import BynameError
from byname.project import Project

app = typer.Typer(add_completion=False)

What = Literal[
    "mentions",
    "entities",
    "timeline",
    "pairs",
    "network",
    "threads",
    "forwards",
    "corrections",
    "audits",
]


@app.command()
def export(
    path: ProjectFile,
    what: Annotated[What, typer.Argument(case_sensitive=False, help="What to write.")],
    output: options.Output = None,
    format: Annotated[
        str | None,
        typer.Option(help=f"One of: {', '.join(formats.FORMATS)}. By default as FILE's name says."),
    ] = None,
    period: Annotated[
        Literal["hour", "day", "week", "month"], typer.Option(help="The timeline's step, in UTC.")
    ] = "day",
) -> None:
    """Write a project's mentions, counts or network: by default as CSV on standard output."""
    project = Project(path)
    warn_if_unfinished(project)
    if output is not None and output != Path("-"):
        formats.save(project, what, output, format, period)
        return
    format = formats.format_for(what, None, format)
    if format == "parquet" and sys.stdout.isatty():
        raise BynameError("Parquet is not for a terminal; give -o FILE")
    formats.write(project, what, sys.stdout.buffer, format, period)
    sys.stdout.buffer.flush()
