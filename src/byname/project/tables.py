"""A project's tables by name: those of `analysis`, and those of what people decided."""

from collections.abc import Callable, Iterable
from typing import Any

import polars as pl

from byname.analysis import Query
from byname.analysis import tables as counted
from byname.errors import BynameError
from byname.project import audit, exchange
from byname.store.sql import Connection
from byname.store.tables import forwards

_AUDIT_COLUMNS = (
    "audit", "drawn_at", "seed", "place", "thread", "post", "start", "end", "surface", "type",
    "entity", "label", "title", "wiki", "verdict", "missed", "judged_at",
)  # fmt: skip
_NUMBERS = {"audit", "seed", "place", "start", "end", "missed", "id", "mentions"}


def table(db: Connection, name: str, query: Query) -> pl.DataFrame:
    """Returns the table with this name. Raises BynameError for a wrong name or query."""
    if name in counted.TABLES:
        return counted.table(db, name, query)
    records: dict[str, Callable[[Connection], pl.DataFrame]] = {
        "forwards": forwards, "corrections": corrections, "audits": audits,
    }  # fmt: skip
    if name not in records:
        names = ", ".join([*counted.TABLES, *records])
        raise BynameError(f'there is no table "{name}"; choose from {names}')
    if query != Query(period=query.period, authors=query.authors):
        raise BynameError(f"{name} cannot be grouped, filtered or weighed")
    return records[name](db)


def corrections(db: Connection) -> pl.DataFrame:
    """Returns one row a correction, oldest first, as `byname fix import` reads it."""
    return _frame(exchange.rows(db), exchange.COLUMNS)


def audits(db: Connection, number: int | None = None) -> pl.DataFrame:
    """Returns one row for each mention that one audit, or any, has sampled."""
    return _frame(audit.rows(db, number), _AUDIT_COLUMNS)


def _frame(rows: Iterable[dict[str, Any]], columns: Iterable[str]) -> pl.DataFrame:
    schema = {name: pl.Int64 if name in _NUMBERS else pl.String for name in columns}
    return pl.DataFrame(list(rows), schema | dict.fromkeys(schema.keys() & {"exact"}, pl.Boolean))
