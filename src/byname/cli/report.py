"""`byname report`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from byname.cli import options
from byname.cli.projects import ProjectFile, say, warn_if_unfinished
from byname.errors import BynameError
from byname.files import kind_of

app = typer.Typer(add_completion=False)

Authors = Annotated[bool, typer.Option("--authors", help="Show commenters' names.")]


@app.command()
def report(
    project: ProjectFile,
    output: options.Output = None,
    authors: Authors = False,
) -> None:
    """Write a project's report: one HTML file, by default beside the project."""
    from byname.project import Project, reports
    from byname.report.writing import report_of, write_report

    opened = Project(project)
    warn_if_unfinished(opened)
    if output == Path("-"):
        sys.stdout.buffer.writelines(report_of(opened, authors=authors))
        return
    path = output or reports.beside(project)
    if output is None and path.exists() and kind_of(path) != "report":
        raise BynameError(f"{path} is not a report by byname; choose a file with -o")
    write_report(opened, path, authors=authors)
    say(f"Report: {path}")
