"""Flat JSON: one object a row."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from byname.read import limits
from byname.read.formats.table import Row, Table
from byname.read.values import as_text


def flat_table(name: str, records: Iterable[tuple[int, dict[str, Any]]]) -> Table:
    """The table whose columns are all keys. {"user": {"name": ...}} gives `user.name`."""
    flat = []
    unread: Counter[str] = Counter()
    for line, record in records:
        flat.append((line, _flattened(record)))
        limits.check(len(flat), limits.TABLE_ROWS, "rows")
        for key, value in record.items():
            if isinstance(value, list) and value and isinstance(value[0], dict):
                unread[f"objects nested under {key!r:.40}"] += len(value)
    header = list({key: None for _, record in flat for key in record})

    def rows(positions: Sequence[int]) -> Iterator[Row]:
        keys = [header[position] for position in positions]
        for line, record in flat:
            yield line, [as_text(record.get(key)).strip() for key in keys]

    return Table(name, [as_text(key) for key in header], rows, unread)


def _flattened(record: dict[str, Any]) -> dict[str, Any]:
    cells = dict(record)
    for key, value in record.items():
        if isinstance(value, dict):
            cells |= {f"{key}.{inner}": cell for inner, cell in value.items()}
    return {key: cell for key, cell in cells.items() if not isinstance(cell, dict | list)}
