"""Bases from tables: a user's own, a folder of them, and the starter."""

import re
from functools import cache
from pathlib import Path

STARTER_TABLES = Path(__file__).parent.parent / "starter"

_TABLE_NAME = re.compile(r"(?i)\.(?:csv|tsv|txt|xlsx?|ods|parquet|jsonl)(?:\.(?:gz|bz2|xz|zst))?$")


@cache
def starter_languages() -> tuple[str, ...]:
    """Returns the starter's languages: the columns of titles, which stand before `type`.

    A page without a QID takes its id from the first of these editions that has it.
    """
    with min(STARTER_TABLES.glob("*.tsv")).open(encoding="utf-8") as table:
        columns = table.readline().split()
    return tuple(columns[: columns.index("type")])


def is_table(path: Path) -> bool:
    """Returns whether a path is a file with the name of a table."""
    return bool(_TABLE_NAME.search(path.name)) and path.is_file()
