"""The options of every command that counts: groups, filters and weights."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any, Literal

import typer

from byname.cli.options import gathering, parameter

Period = Literal["hour", "day", "week", "month", "year"]
Against = Annotated[
    str | None,
    typer.Option(metavar="VALUE", help="The group that others differ from; by default the first."),
]


def _option(
    name: str, kind: Any, metavar: str | None, help: str, flag: str | None = None
) -> inspect.Parameter:
    option = typer.Option(
        flag or f"--{name.replace('_', '-')}",
        metavar=metavar,
        help=help,
        rich_help_panel="Groups and filters",
    )
    return parameter(name, kind, option)


_OPTIONS = [
    _option(
        "by",
        list[str],
        "COLUMN",
        "Group by one of your columns, or by thread, source, lang, period, author or repeat. "
        "Repeatable.",
    ),
    _option("where", list[str], "COLUMN=VALUE", "Keep only these; also != > >= < <=. Repeatable."),
    _option("weight", str, "COLUMN", "Sum this column over the comments that name an entity."),
    _option("type", list[str], "T", "Keep entities of this type: PER, ORG, LOC or MISC."),
    _option("from_day", str, "DAY", "The first day, as 2025-03-01.", "--from"),
    _option("to_day", str, "DAY", "The last day.", "--to"),
    _option("top", int, "N", "Keep the first N entities."),
    _option("own", bool, None, "Keep your own entities only, those without a mention too."),
    _option("roll_up", str, "COLUMN", "Count this column of your list in place of its entities."),
    _option("period", Period, None, "The length of a period; a day by default."),
    _option("timezone", str, "ZONE", "Where days and periods begin; UTC by default."),
    _option("authors", bool, None, "Show commenters' names, and columns that could identify them."),
]


def with_query(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the options of `analysis.Query`; those given arrive as the dict `query`."""
    return gathering(command, _OPTIONS, "query", _given)


def _given(chosen: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in chosen.items() if value not in (None, [])}
