"""The ranking that `byname run` ends with, and the doubts in it."""

import shlex
import sys

from polars import DataFrame
from rich import box
from rich.console import Console
from rich.table import Table

from byname.analysis import Query, counts, doubts
from byname.analysis.selection import Selection
from byname.cli.projects import count, say
from byname.cli.summary import plain
from byname.project import Project

LEADERS, WATCHED = 15, 20  # rows that are shown, and that should have a page


def show_leaders(project: Project) -> DataFrame:
    """Prints the project's size, its leading entities, and how to check the doubtful ones.

    Returns the first `WATCHED` rows of the table `entities`.
    """
    with project.snapshot(), project.database.reading() as db:
        size, selection = project.size(), Selection(db, Query())
        selection = selection.narrowed_to(selection.leaders()[:WATCHED])
        watched = counts.entities(selection)
        leaders = watched.head(LEADERS)
        doubtful = doubts.explained(selection, leaders)
    say(
        f"The project holds {count(size.threads, 'thread')}, {count(size.comments, 'comment')} "
        f"and {count(size.mentions, 'mention')} of {count(size.entities, 'entity')}."
    )
    table = Table("Name", "Type", box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    shown = ["mentions", "comments", *(["authors"] if leaders["authors"].sum() else [])]
    for heading in [*shown, "share"]:
        table.add_column(heading.capitalize(), justify="right", no_wrap=True)
    table.add_column("Id", overflow="fold")
    for row in leaders.iter_rows(named=True):
        name = plain(row["label"], "bold") + (" (!)" if row["doubts"] else "")
        numbers = [*(f"{row[column]:,}" for column in shown), f"{row['share']:.1%}"]
        table.add_row(name, row["type"], *numbers, plain(row["entity"], "dim"))
    if leaders.height:
        Console(width=None if sys.stdout.isatty() else 200).print(table)
    for doubt in doubtful:
        say(f"(!) {doubt.label}: {doubt.reason}. Check with:")
        say(f"    {shlex.join(['byname', 'export', str(project.path), *doubt.check])}")
    return watched
