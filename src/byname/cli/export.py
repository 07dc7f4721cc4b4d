"""`byname export`."""

from typing import Annotated, Any, Literal

import typer

from byname import export as formats
from byname.cli import options
from byname.cli.projects import ProjectFile, TableFormat, table_output, warn_if_unfinished
from byname.cli.query import with_query
from byname.project import Project

app = typer.Typer(add_completion=False)

What = Literal[
    "entities", "timeline", "pairs", "network", "mentions", "comments", "threads", "forwards",
    "corrections", "audits",
]  # fmt: skip


@app.command()
@with_query
def export(
    path: ProjectFile,
    what: Annotated[What, typer.Argument(case_sensitive=False, help="What to write.")],
    output: options.Output = None,
    format: TableFormat = None,
    *,
    query: dict[str, Any],
) -> None:
    """Write a project's counts, evidence or network: by default as CSV on standard output."""
    project = Project(path)
    warn_if_unfinished(project)
    with table_output(project, what, output, format) as (file, format):
        formats.write(project, what, file, format, **query)
