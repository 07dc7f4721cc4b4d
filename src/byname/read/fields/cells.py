"""The user's own columns: cells as numbers, truth values or text."""

import re
from collections.abc import Callable, Sequence

from byname.model import Value

MISSING = frozenset({"", "nan", "na", "n/a", "#n/a", "<na>", "nat", "none", "null", "\\n", "-"})
_FAILED = re.compile(r"#[\w/]+[!?]|-?inf")  # what a formula gave instead of a number
TRUTH = {
    "true": True, "waar": True, "vero": True, "false": False, "onwaar": False, "falso": False,
}  # fmt: skip

# A longer number, or one with a zero in front, is an id or a code and stays text.
_WHOLE = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,14})")
_DECIMAL = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,14})?(?:[.,][0-9]+)?(?<=[0-9])(?:[eE][-+]?\d\d?)?")
_GROUPED = re.compile(r"-?[1-9][0-9]{0,2}(?:[.,\s][0-9]{3}){1,4}")
_ROUNDED = re.compile(r"([0-9]{1,3}(?:[.,][0-9]{1,2})?)\s?([kKM])")
_COUNTS = re.compile(
    r"like|count|vot[ei]|view|share|repl|follower|point|aantal|stemmen|piace|numero", re.IGNORECASE
)


def typed(name: str, cells: Sequence[str]) -> list[Value]:
    """Returns a column's cells as one type, with None for the empty ones.

    The column holds truth values or numbers if all its filled cells do, and otherwise text.
    Where `name` says that it counts something, "1,234", "1.234" and "1.2K" are whole numbers.
    """
    readers: list[Callable[[str], Value]] = [_truth, _whole, _decimal]
    if _COUNTS.search(name):
        readers.insert(2, _count)
    for reader in readers:
        values = dict[str, Value]()
        for cell in cells:
            if cell not in values:
                values[cell] = value = reader(cell.replace("−", "-"))
                if value is None and cell.lower() not in MISSING and not _FAILED.fullmatch(cell):
                    break
        else:
            return list(map(values.__getitem__, cells))
    return [cell or None for cell in cells]


def _truth(cell: str) -> bool | None:
    return TRUTH.get(cell.lower())


def _whole(cell: str) -> int | None:
    cell = cell.removesuffix(".0")  # pandas writes 12.0 in a column with gaps
    return int(cell) if _WHOLE.fullmatch(cell) else None


def _count(cell: str) -> int | None:
    if _GROUPED.fullmatch(cell):
        return int(re.sub(r"[.,\s]", "", cell))
    if rounded := _ROUNDED.fullmatch(cell):
        return round(float(rounded[1].replace(",", ".")) * (1e6 if rounded[2] == "M" else 1e3))
    return _whole(cell)


def _decimal(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if _DECIMAL.fullmatch(cell) else None
