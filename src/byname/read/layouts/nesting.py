"""Finds the articles and comments in JSON of no known layout, by how its lists are nested."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from byname.read.formats.frames import Cells, RecordFrame, flattened
from byname.read.formats.jsonl import Record, Records
from byname.read.formats.table import column_key
from byname.read.layouts import column_names as names
from byname.read.layouts.columns import RoleColumns
from byname.read.layouts.paths import plain_path, values_at

_WRAPPERS = ("data", "items", "results", "rows", "records", "edges", "nodes")
_TEXTS = frozenset(names.NAMES["text"])
_OWN = _TEXTS.union(names.NAMES["title"], names.NAMES["article"], ["id"])
_PANDAS_INDEX = re.compile(r"\d+")


class Nested(NamedTuple):
    """The records of one list, and the comments inside them, if those records are articles."""

    outer: RoleColumns
    comments: RoleColumns | None = None
    within: tuple[int, ...] = ()  # for each of the comments, its row in `outer`


class _Entry(NamedTuple):
    line: int
    cells: Cells
    above: int | None  # the entry that it is nested in


def unnest(name: str, records: Records, given: Mapping[str, str]) -> list[Nested]:
    """Returns the rows in these records. A list on a `given` path is taken to hold comments."""
    unnester = _Unnester(given)
    for line, record in records:
        for row in _pandas_rows(record):
            unnester.add(line, row)
    return [unnester.nested(name, part) for part in unnester.entries]


def _pandas_rows(record: Record) -> list[Record]:
    """The rows of a data frame that pandas wrote as one object, or else the object itself."""
    first = next(iter(record.values()), None)
    if not isinstance(first, dict | list):
        return [record]
    values = list(record.values())
    match record:
        case {"columns": list(header), "data": list(rows)} if _all(rows, list):
            return [dict(zip(map(str, header), row, strict=False)) for row in rows]
    has_text = any(names.usual_key(name) in _TEXTS for name in record)
    if _all(values, list) and has_text and not _all(values[0], dict) and len(values) > 1:
        if len(set(map(len, values))) == 1:
            return [dict(zip(record, row, strict=True)) for row in zip(*values, strict=True)]
    elif _all(values, dict) and first and all(map(_PANDAS_INDEX.fullmatch, first)):
        return [{name: cells.get(index) for name, cells in record.items()} for index in first]
    elif _all(values, dict) and not has_text and all(map(_has_text, values)):
        numbered = all(map(_PANDAS_INDEX.fullmatch, record)) and "0" in record
        if numbered or len(values) > 1:
            return [row if numbered else {"id": key, **row} for key, row in record.items()]
    return [record]


def _all(values: list[Any], kind: type) -> bool:
    return all(isinstance(value, kind) for value in values)


def _has_text(member: object) -> bool:
    return isinstance(member, dict) and any(
        names.usual_key(name) in _TEXTS for name in flattened(member)
    )


def _is_named(path: str, usual: frozenset[str]) -> bool:
    """Whether a list has one of these names, as `replies.data` and `replies.comments` have."""
    steps = [step for step in path.split(".") if step not in _WRAPPERS]
    return any(column_key(step) in usual for step in steps[-2:])


class _Unnester:
    def __init__(self, given: Mapping[str, str]) -> None:
        self.text = plain_path(given.get("text", ""))
        self.given, self.opened = given, set[str]()
        self.extract = values_at(given.values(), ())
        self.entries = defaultdict[str, list[_Entry]](list)  # by the list that they came in
        self.with_comments: set[str] = set()  # the parts whose records are articles
        self.unread = defaultdict[str, Counter[str]](Counter)

    def add(self, line: int, record: Record) -> None:
        waiting: list[tuple[Any, str, str, int | None]] = [(record, "", "", None)]
        while waiting:
            record, part, trail, above = waiting.pop()
            lists: list[tuple[str, list[Any]]] = []
            cells = flattened(record, lists)
            if lists and above is None and (wrapped := self._wrapped(cells, lists, trail)):
                for path, members in reversed(wrapped):
                    self._open(trail + path)
                    own = path if len(wrapped) > 1 else part
                    waiting += [(m, own, f"{trail}{path}.", None) for m in _objects(members[::-1])]
                continue
            entries = self.entries[part]
            for path, members in reversed(lists):
                if kind := self._kind(path, members, trail):
                    self._open(trail + path)
                    cells.pop(path, None)
                    if kind == "comments" and above is None:
                        self.with_comments.add(part)
                    inner = (part, f"{trail}{path}."[:200], len(entries))
                    waiting += [(m, *inner) for m in _objects(members[::-1], self.text)]
                elif _has_text(members[0]) and "entities" not in path:
                    self.unread[part][f"objects nested under {path!r:.40}"] += len(members)
            if self.extract:
                cells.update(self.extract(record))
            entries.append(_Entry(line, cells, above))

    def _open(self, path: str) -> None:
        if self.given and path not in self.opened and len(self.opened) < 20:
            self.opened.add(path)
            self.extract = values_at(self.given.values(), self.opened)

    def _wrapped(
        self, cells: Cells, lists: list[tuple[str, list[Any]]], trail: str
    ) -> list[tuple[str, list[Any]]]:
        """The lists of a record that only wraps rows, as {"data": [...], "next": 2} does."""
        if any(names.usual_key(name) in _OWN for name in cells):
            return []
        found = [
            (path, members)
            for path, members in lists
            if isinstance(members[0], dict)
            and (
                path.rpartition(".")[2] in _WRAPPERS
                or _has_text(members[0])
                or self.text.startswith(f"{trail}{path}.")
                or any(column_key(key) in names.COMMENT_LISTS for key in members[0])
            )
        ]
        about_an_article = len(found) == 1 and _is_named(found[0][0], names.COMMENT_LISTS)
        threads = names.NAMES["thread"]
        return (
            []
            if about_an_article and any(names.usual_key(name) in threads for name in cells)
            else found
        )

    def _kind(self, path: str, members: list[Any], trail: str) -> str | None:
        """Whether a list holds "comments" on an article or "replies" to a comment."""
        if not isinstance(first := members[0], dict) and not (type(first) is str and " " in first):
            return None
        if _is_named(path, names.REPLY_LISTS):
            return "replies"
        on_given_path = self.text.startswith(f"{trail}{path}.") or self.text == trail + path
        named = _is_named(path, names.COMMENT_LISTS) or path == "messages"
        return "comments" if named or on_given_path else None

    def nested(self, name: str, part: str) -> Nested:
        entries = self.entries[part]
        name = f"{name}, list {part!r:.60}" if part else name
        outer, inner = RecordFrame(name, part), RecordFrame(name, part)
        titled = any(e.above is not None for e in entries) and "title" in entries[0].cells
        split = part in self.with_comments or titled
        rows, within, above = [], list[int](), list[int | None]()
        for line, cells, enclosing in entries:
            frame = inner if split and enclosing is not None else outer
            rows.append(len(frame.lines))
            frame.add(line, cells)
            if not split:
                above.append(enclosing)
            elif enclosing is not None:
                is_reply = entries[enclosing].above is not None
                within.append(within[rows[enclosing]] if is_reply else rows[enclosing])
                above.append(rows[enclosing] if is_reply else None)
        comments = RoleColumns(inner if split else outer)
        comments.above, comments.frame.left_out = above, self.unread[part]
        return Nested(RoleColumns(outer), comments, tuple(within)) if split else Nested(comments)


def _objects(members: list[Any], text: str = "") -> Iterator[Record]:
    """A list's members as records: GraphQL wraps each in a `node`, and a string is a comment."""
    for member in members:
        if isinstance(member, str):
            yield {text or "text": member}
        elif isinstance(member, dict):
            yield member["node"] if isinstance(member.get("node"), dict) else member
