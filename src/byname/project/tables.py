"""The tables of what people decided: `byname export PROJECT corrections`, and `audits`."""

from collections.abc import Iterable
from typing import Any

import polars as pl

from byname.project import audit, exchange
from byname.store.sql import Connection

_AUDIT_COLUMNS = (
    "audit", "drawn_at", "seed", "place", "thread", "post", "start", "end", "surface", "type",
    "entity", "label", "title", "wiki", "verdict", "missed", "judged_at",
)  # fmt: skip
_NUMBERS = {"audit", "seed", "place", "start", "end", "missed", "id", "mentions"}


def corrections(db: Connection) -> pl.DataFrame:
    """Returns one row a correction, oldest first, as `byname fix import` reads it."""
    return _frame(exchange.rows(db), exchange.COLUMNS)


def audits(db: Connection, number: int | None = None) -> pl.DataFrame:
    """Returns one row for each mention that one audit, or any, has sampled."""
    return _frame(audit.rows(db, number), _AUDIT_COLUMNS)


def _frame(rows: Iterable[dict[str, Any]], columns: Iterable[str]) -> pl.DataFrame:
    schema = {name: pl.Int64 if name in _NUMBERS else pl.String for name in columns}
    return pl.DataFrame(list(rows), schema | dict.fromkeys(schema.keys() & {"exact"}, pl.Boolean))
