"""`byname label`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from byname.cli.projects import ProjectFile, count, say, some
from byname.errors import BynameError
from byname.project import Project

app = typer.Typer(add_completion=False)


@app.command()
def label(
    path: ProjectFile,
    file: Annotated[
        Path | None,
        typer.Argument(help="A table with thread, post, perhaps entity, and the new columns."),
    ] = None,
    remove: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="Remove these labels. Repeatable.")
    ] = None,
) -> None:
    """Add your own codes, such as stance, to comments or to the entities in them."""
    if not file and not remove:
        raise BynameError("give a FILE with labels, or --remove COLUMN")
    project = Project(path)
    for column in remove or ():
        project.remove_label(column)
        say(f"Removed the labels {column}.")
    if not file:
        return
    labelled = project.label(file)
    for column, number in labelled.columns.items():
        say(f"{column}: {count(number, 'label')}.")
    if labelled.ignored:
        say(f"Not taken as labels, since the project has them: {', '.join(labelled.ignored)}.")
    if labelled.left_out:
        say(f"Left out {count(len(labelled.left_out), 'row')}:", file=sys.stderr)
        for line in some([f"line {line}: {why}" for line, why in labelled.left_out], 10):
            say(line, file=sys.stderr)
