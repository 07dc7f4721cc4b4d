"""Every table that is counted from a project, by name. Equal projects give equal tables."""

from collections.abc import Callable
from warnings import warn

import polars as pl

from byname.analysis import counts, evidence
from byname.analysis.pairs import pairs
from byname.analysis.query import Query
from byname.analysis.selection import Selection
from byname.errors import BynameWarning
from byname.store.sql import Connection

TABLES: dict[str, Callable[[Selection], pl.DataFrame]] = {
    "mentions": evidence.mentions,
    "comments": evidence.comments,
    "entities": counts.entities,
    "timeline": counts.timeline,
    "pairs": pairs,
    "threads": counts.threads,
}


def table(db: Connection, name: str, query: Query) -> pl.DataFrame:
    """Returns one of the `TABLES`. Raises BynameError if the query does not fit the project."""
    selection = Selection(db, query, all_columns=name == "comments")
    for column in selection.by.values():
        if (
            name == "entities"
            and column.level == "entity"
            and not (column.built_in or query.roll_up)
        ):
            note = f"--roll-up {column.name} gives one row for each {column.name}"
            warn(f"{note}, and counts a comment once in it.", BynameWarning, stacklevel=2)
    return TABLES[name](selection)
