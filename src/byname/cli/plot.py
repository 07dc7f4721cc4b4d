"""`byname plot`."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from byname.cli.projects import ProjectFile, warn_if_unfinished
from byname.cli.query import Against, with_query
from byname.project import Project

app = typer.Typer(add_completion=False)


@app.command()
@with_query
def plot(
    path: ProjectFile,
    chart: Annotated[
        Literal["ranking", "timeline", "compare"],
        typer.Argument(case_sensitive=False, help="What to draw."),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="An .svg or a .png file.")
    ],
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The chart's title.")] = None,
    against: Against = None,
    *,
    query: dict[str, Any],
) -> None:
    """Draw a ranking, a timeline or a comparison, as SVG or PNG."""
    project = Project(path)
    warn_if_unfinished(project)
    project.plot(chart, output, title=title, against=against, **query)
