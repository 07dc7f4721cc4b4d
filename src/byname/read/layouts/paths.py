"""The small language of layouts: paths into a record, conditions on it, and its fields.

A path is `user.name`, `revisions[-1].body` or `refs[type=replied_to].id`. A key that meets a list
takes the first member that has it. A table's column named `user.name` fits that path as well.

A condition is `path` (it is there), `path=PATTERN`, either after `!`, or several joined by ` & `.

A field is a path with any filters, as in `body > unescape` or `id > /(.+)_/`. A pattern keeps its
first group.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache, partial, reduce
from typing import Any

from byname.read.fields.markup import from_cell, from_html, unescape
from byname.read.formats.frames import Cells
from byname.read.formats.jsonl import Record
from byname.read.values import as_text

Getter = Callable[[Any], Any]
_STEP = re.compile(r"\[([^\[\]=]+)=([^\[\]]*)\]|([^.\[\]]+)")
_INDEX = re.compile(r"-?[0-9]{1,6}")
_SHORTCODE = re.compile(r"\[/?(?:caption|gallery|embed|audio|video|playlist)\b[^\[\]]*\]")
_BASE_36 = "0123456789abcdefghijklmnopqrstuvwxyz"


@cache
def getter(path: str) -> Getter:
    """Returns a function that gives a record's value at a path, or None."""
    steps = _STEP.findall(path)
    if len(steps) < 2:
        return lambda record: record.get(path)

    def get(record: Record) -> Any:
        if path in record:
            return record[path]
        value: Any = record
        for wanted_key, wanted, key in steps:
            if type(value) is dict:
                value = value.get(key)
            elif type(value) is not list:
                return None
            elif _INDEX.fullmatch(key):
                value = value[int(key)] if -len(value) <= int(key) < len(value) else None
            else:
                members = (member for member in value if type(member) is dict)
                if key:
                    value = next((member[key] for member in members if key in member), None)
                else:
                    value = next((m for m in members if as_text(m.get(wanted_key)) == wanted), None)
        return value

    return get


def plain_path(path: str) -> str:
    """Returns a path without the marks for "each member", as in `comments[].text`."""
    return re.sub(r"\[\*?\]|\.\*|^\$?\.", "", path)


def values_at(paths: Iterable[str], lists: Iterable[str]) -> Callable[[Record], Cells] | None:
    """Returns a function that gives a record's value at each of a user's paths; None if no paths.

    A path may start at the record, or further out, with any of the `lists` that hold the record.
    """
    outer = "|".join(re.escape(f"{path}.") for path in sorted(lists, key=len, reverse=True))
    getters = [
        (path, getter(plain_path(path)), getter(re.sub(f"^(?:{outer})+", "", plain_path(path))))
        for path in paths
    ]

    def values(record: Record) -> Cells:
        found = ((path, as_text(own(record)) or as_text(get(record))) for path, get, own in getters)
        return {path: text for path, text in found if text}

    return values if getters else None


def any_of(conditions: Iterable[str]) -> Callable[[Record], bool]:
    """Returns a function that tells whether a record meets one of the conditions."""
    alternatives = [[_test(part) for part in condition.split(" & ")] for condition in conditions]

    def holds(record: Record) -> bool:
        for tests in alternatives:
            for test in tests:
                if not test(record):
                    break
            else:
                return True
        return False

    return holds


def _test(condition: str) -> Callable[[Record], bool]:
    if condition.startswith("!"):
        opposite = _test(condition[1:])
        return lambda record: not opposite(record)
    path, _, pattern = condition.partition("=")
    get, fits = getter(path), re.compile(pattern).fullmatch
    if not (pattern or is_nested(path)):
        return lambda record: path in record
    if pattern:
        return lambda record: (value := get(record)) is not None and bool(fits(as_text(value)))
    return lambda record: path in record or get(record) is not None


def paths_in(expression: str) -> list[str]:
    """Returns the paths that a condition or a field names."""
    return [part.lstrip("!").split("=")[0] for part in expression.split(" > ")[0].split(" & ")]


def field(expression: str) -> tuple[str, Getter | None, Getter]:
    """Returns a field's path, its getter unless it is one key, and what makes text of its value."""
    path, *names = expression.split(" > ")
    filters = [_FILTERS.get(name) or partial(_group, re.compile(name[1:-1])) for name in names]
    if not (names and names[0] in ("reddit_id", "parts")):  # which take any value
        filters.insert(0, _stripped)
    return path, getter(path) if is_nested(path) else None, reduce(_then, filters)


def is_nested(path: str) -> bool:
    """Returns whether a path is more than one key."""
    return "." in path or "[" in path


def _then(first: Getter, second: Getter) -> Getter:
    return lambda value: second(first(value))


def reddit_id(value: object) -> str:
    """Returns an id without its kind (t1_). Pushshift sometimes gives these ids as numbers."""
    if type(value) is str:
        return value[3:] if value.startswith(("t1_", "t3_")) else value
    if isinstance(value, int) and 0 < value < 36**13:
        return "".join(_BASE_36[value // 36**place % 36] for place in range(12, -1, -1)).lstrip("0")
    return as_text(value)


def _stripped(value: object) -> str:
    return value.strip() if type(value) is str else as_text(value)


def _group(pattern: re.Pattern[str], text: str) -> str:
    return found[1] if (found := pattern.match(text)) else ""


def _parts(value: object) -> str:
    """Text that may be a list of strings and of objects with a `text`."""
    parts = value if isinstance(value, list) else [value]
    return "".join(as_text(p.get("text") if isinstance(p, dict) else p) for p in parts).strip()


_FILTERS: dict[str, Getter] = {
    "html": from_html,
    "maybe_html": from_cell,
    "unescape": lambda text: unescape(text).strip() if "&" in text else text,
    "shortcodes": lambda text: _SHORTCODE.sub(" ", text),
    "utc": lambda text: "" if not text or text.startswith("0000") else f"{text}+00:00",
    "reddit_id": reddit_id,
    "parts": _parts,
}
