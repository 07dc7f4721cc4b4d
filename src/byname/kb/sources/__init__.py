"""Bases from tables: a user's own, a folder of them, and the starter."""

import re
from pathlib import Path

STARTER_TABLES = Path(__file__).parent.parent / "starter"
STARTER_LANGUAGES = ("en", "nl", "it")  # its columns of titles

_TABLE_NAME = re.compile(r"(?i)\.(?:csv|tsv|txt|xlsx?|ods|parquet|jsonl)(?:\.(?:gz|bz2|xz|zst))?$")


def is_table(path: Path) -> bool:
    """Returns whether a path is a file with the name of a table."""
    return bool(_TABLE_NAME.search(path.name)) and path.is_file()
