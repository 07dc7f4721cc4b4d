"""`byname label`: codes from elsewhere become columns of comments, or of comments and entities."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import polars as pl

from byname.analysis.columns import BUILT_IN, SHADOWED, Columns
from byname.analysis.conditions import is_source
from byname.analysis.evidence import COMMENT_COLUMNS, MENTION_COLUMNS
from byname.errors import BynameError
from byname.model import Value
from byname.project import naming
from byname.project.exchange import unguarded
from byname.read.fields.cells import typed
from byname.read.formats.source import open_source
from byname.read.formats.table import column_key, listed
from byname.read.formats.tables import open_tables
from byname.store import labels, mentions, posts, readings, tables
from byname.store.labels import Label
from byname.store.sql import Connection
from byname.text import fold

_KEYS = {
    "thread": ["thread", "thread id", "article id"],
    "post": ["comment id", "post", "post id", "id"],
    "source": ["source"],
    "row": ["row"],
    "entity": ["entity", "entity id", "target", "name"],
}
_TEXTS = ("text", "comment", "body", "context", "surface")


class Sheet(NamedTuple):
    """A table of labels: its header, and each row's line and cells."""

    name: str
    header: list[str]
    rows: list[tuple[int, list[str]]]


class Labelled(NamedTuple):
    """What `Project.label` did.

    Attributes:
        columns: The number of labels stored in each column.
        ignored: The file's columns that are no labels, because the project has them already.
        left_out: The line of each row that was not used, and why.
    """

    columns: dict[str, int]
    ignored: list[str]
    left_out: list[tuple[int, str]]


def read_sheet(source: str | Path | pl.DataFrame) -> Sheet:
    """Returns the table in a file or a data frame. Raises BynameError if a file holds none."""
    if isinstance(source, pl.DataFrame):
        texts = source.cast(pl.String).fill_null("")
        return Sheet("the data frame", source.columns, [*enumerate(map(list, texts.rows()), 1)])
    known = {column_key(name) for names in _KEYS.values() for name in names}
    sheet = Sheet(str(source), [], [])
    with open_source(source, None) as opened:
        for table in open_tables(opened, known):
            rows = [
                (line, [unguarded(c, Path(source)) for c in row]) for line, _, row in table.rows
            ]
            sheet = Sheet(table.name, table.header, rows)
            if not known.isdisjoint(map(column_key, table.header)):
                break
    return sheet


def add(db: Connection, sheet: Sheet) -> Labelled:
    """Stores a sheet's labels over earlier ones, and returns what it stored.

    Raises BynameError if the sheet has none to use.
    """
    fields = _input_fields(db)
    places = _key_columns(sheet, fields)
    others = [n for at, n in enumerate(sheet.header) if n and at not in places.values()]
    taken = _taken(db, sheet.header) | {name.casefold() for name in chain(*fields.values())}
    names = [name for name in others if name.casefold() not in taken]
    if not names:
        raise BynameError(
            f"{sheet.name} has no column that is new to the project; {listed(sheet.header)}"
        )
    if len(set(names)) < len(names):
        raise BynameError(f"{sheet.name} has two columns of one name; {listed(sheet.header)}")
    earlier = {name.casefold(): name for name in labels.names(db)}
    values = {
        earlier.get(name.casefold(), name): typed(name, [cells[at] for _, cells in sheet.rows])
        for name, at in zip(names, map(sheet.header.index, names), strict=True)
    }
    finder, left_out = _Finder(db), dict[int, str]()
    given = defaultdict[tuple[int, str | None, str], dict[Value, int]](dict)
    for number, (line, cells) in enumerate(sheet.rows):
        if filled := {name: v[number] for name, v in values.items() if v[number] is not None}:
            try:
                post, entity = finder.find({role: cells[at] for role, at in places.items()})
            except BynameError as error:
                left_out[line] = str(error)
                continue
            for name, value in filled.items():
                given[post, entity, name].setdefault(value, line)
    for (*_, name), lines in given.items():
        if len(lines) > 1:
            where = " and ".join(map(str, lines.values()))
            problem = f"lines {where} differ in {name}; give each coder a column"
            left_out |= dict.fromkeys(lines.values(), problem)
    new = [Label(*key, *lines) for key, lines in given.items() if len(lines) == 1]
    if not new:
        why = "line {}: {}".format(*min(left_out.items())) if left_out else "its cells are empty"
        raise BynameError(f"{sheet.name} has no label to add; {why}")
    labels.save(db, new)
    _mark_changed(db, (label.post for label in new))
    counts = {name: sum(label.name == name for label in new) for name in values}
    return Labelled(counts, [n for n in others if n not in names], sorted(left_out.items()))


def remove(db: Connection, column: str) -> None:
    """Removes a column of labels. Raises BynameError if there is none with this name."""
    if not (labelled := labels.delete_column(db, column)):
        names = ", ".join(labels.names(db)) or "none"
        raise BynameError(f'the project has no labels "{column}"; it has {names}')
    _mark_changed(db, labelled)


def _mark_changed(db: Connection, labelled: Iterable[int]) -> None:
    posts.mark_changed(db, {posts.thread_key_of(db, post) for post in set(labelled)})


def _input_fields(db: Connection) -> dict[str, list[str]]:
    """The names that the project's input had for each field, such as a comment's `id`."""
    fields = defaultdict[str, list[str]](list)
    for reading in readings.load(db).values():
        for field, name in reading.columns.items():
            if isinstance(name, str):
                fields[field].append(name)
    return fields


def _key_columns(sheet: Sheet, fields: Mapping[str, list[str]]) -> dict[str, int]:
    """The positions of the columns that say which comment and entity a row is about."""
    present = list(map(column_key, sheet.header))
    keys = _KEYS | {
        "thread": [*_KEYS["thread"], *fields.get("thread", ())],
        "post": [*fields.get("id", ()), *_KEYS["post"]],
        "entity": [name for name in _KEYS["entity"] if name not in fields.get("author", ())],
    }
    places = {
        role: present.index(found[0])
        for role, names in keys.items()
        if (found := [key for key in map(column_key, names) if key in present])
    }
    if {"thread", "post"} <= {*present}:  # one of byname's own exports, with the user's columns
        places["post"] = present.index("post")
        if "entities" in present and "entity" not in present:
            places.pop("entity", None)
    if "post" not in places and "row" not in places:
        raise BynameError(
            f"{sheet.name} must say which comment each row is about, in the columns thread and "
            f"post, or source and row, as `byname export PROJECT comments` has them; "
            f"{listed(sheet.header)}"
        )
    return places


def _taken(db: Connection, header: list[str]) -> set[str]:
    """The names of the columns that a coder's sheet has from an export, or from the input."""
    taken = [
        *COMMENT_COLUMNS,
        *(SHADOWED + name for name in BUILT_IN),
        *_TEXTS,
        "name",
        *tables.kept_columns(db, lambda _: False),
    ]
    if "surface" in header and "start" in header:
        taken += MENTION_COLUMNS
    if "entities" in header:  # where labels of entities are listed as text
        taken += labels.names(db, of_entities=True)
    return {name.casefold() for name in taken}


class _Finder:
    """Finds the post and the entity that a row of labels is about."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        columns = Columns(db)
        threads = columns.threads.select(thread="key", thread_id="id")
        self._posts = columns.posts.hstack(columns.origins).join(threads, on="thread")
        self._index = cache(self._read_index)
        self._entity = cache(lambda text: naming.in_project(db, text))

    def find(self, cells: Mapping[str, str]) -> tuple[int, str | None]:
        """Returns the post's key and the entity's id. Raises BynameError unless each is clear."""
        if cells.get("post") or not cells.get("row"):
            field, value, within = "id", cells.get("post", ""), cells.get("thread")
        else:
            field, value, within = "row", cells["row"], cells.get("source")
        index = self._index(field)
        found = index.get(value) or index.get(value.removesuffix(".0")) or {}
        if within:
            named = [place for place in found if field == "row" and is_source(within, place)]
            found = {place: found[place] for place in ([within] if within in found else named)}
        keys = [key for keys in found.values() for key in keys]
        what = f'post "{value}"' if field == "id" else f"row {value}"
        if not keys:
            raise BynameError(f"the project has no {what}" + (f' in "{within}"' if within else ""))
        if len(keys) > 1:
            raise BynameError(f"{len(keys)} comments are {what}; give both thread and post")
        entity = cells.get("entity")
        return keys[0], self._named(keys[0], entity) if entity else None

    def _read_index(self, field: str) -> dict[str, dict[str, list[int]]]:
        """The keys of the posts by id and thread, or of the comments by row and source."""
        rows = self._posts if field == "id" else self._posts.filter(pl.col("position") > 0)
        place = pl.col("thread_id" if field == "id" else "source").fill_null("")
        index = dict[str, dict[str, list[int]]]()
        for value, within, key in rows.select(pl.col(field).cast(str), place, "post").iter_rows():
            index.setdefault(value, {}).setdefault(within, []).append(key)
        return index

    def _named(self, post: int, text: str) -> str:
        """The entity is looked for among the post's own first, which keeps namesakes apart."""
        rows, key = mentions.rows_of(self._db, post), fold(text)
        for row in rows:
            if text == row.entity or key in (fold(row.name), fold(row.title or ""), row.spelling):
                return row.entity
        found = self._entity(text) if rows else None
        if not found or found.entity.id not in {row.entity for row in rows}:
            raise BynameError(f'byname finds no mention of "{text}" in this comment')
        return found.entity.id
