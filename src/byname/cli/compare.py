"""`byname compare`."""

import sys
from typing import Any

import polars as pl
import typer
from rich import box
from rich.console import Console
from rich.table import Table

from byname.analysis.compare import group_name
from byname.cli import options
from byname.cli.projects import ProjectFile, TableFormat, table_output, warn_if_unfinished
from byname.cli.query import Against, with_query
from byname.cli.summary import plain
from byname.export.tables import write_table
from byname.project import Project

app = typer.Typer(add_completion=False)

SHOWN = 15  # entities on a terminal
ACROSS = 3  # groups that fit side by side


@app.command()
@with_query
def compare(
    path: ProjectFile,
    against: Against = None,
    output: options.Output = None,
    format: TableFormat = None,
    *,
    query: dict[str, Any],
) -> None:
    """Show each entity's share in two or more groups, with differences and 95% intervals.

    A terminal gets them side by side; a file or a pipe gets a row for each entity and group.
    """
    project, by = Project(path), query.pop("by", ())
    warn_if_unfinished(project)
    if output is None and format is None and sys.stdout.isatty():
        top = {} if query["own"] else {"top": SHOWN}
        show(project.compare(by, against=against, **top | query))
        return
    with table_output(project, "a comparison", output, format) as (file, format):
        write_table(project.compare(by, against=against, **query), file, format)


def show(table: pl.DataFrame) -> None:
    """Prints a comparison with a line for each entity, and a few groups in each block."""
    by = table.columns[: table.columns.index("entity")]
    groups, console = (
        table.with_columns(group=group_name(table, by)).partition_by("group"),
        Console(),
    )
    if not groups:
        print("No names found.")
        return
    first, *others = groups
    step = ACROSS - 1 if console.width >= 130 else 1
    for start in range(0, len(others), step):
        shown = Table("Name", box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
        cells = [[plain(label, "bold") for label in first["label"]]]
        for group in (first, *others[start : start + step]):
            size = f"\n{group['all_comments'][0]:,} comments"
            shown.add_column(plain(group["group"][0]) + size, justify="right", overflow="fold")
            cells.append([_share(*row) for row in group.select("share", "low", "high").rows()])
            if group is not first:
                shown.add_column("Difference\nin points", justify="right", no_wrap=True)
                cells.append([_difference(*row) for row in group.select("^difference.*$").rows()])
        for row in zip(*cells, strict=True):
            shown.add_row(*row)
        console.print(shown)
    console.print(
        "Shares of comments, with 95% intervals. * marks a difference whose interval leaves out 0; "
        "by chance that happens to one row in twenty. -o FILE has every entity.",
        highlight=False,
    )


def _share(share: float, low: float, high: float) -> Any:
    return plain(f"{share:.1%} ") + plain(f"({100 * low:.1f}–{100 * high:.1f})", "dim")


def _difference(difference: float, low: float, high: float) -> Any:
    interval = plain(f"({100 * low:+.1f} to {100 * high:+.1f})", "dim")
    return plain(f"{100 * difference:+.1f} ") + interval + ("*" if low * high > 0 else " ")
