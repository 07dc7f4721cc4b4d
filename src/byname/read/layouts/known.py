"""The layouts in `known.toml`, and which of them a file has."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from byname.read.formats.jsonl import Record
from byname.read.formats.table import column_key
from byname.read.layouts.paths import any_of, paths_in


@dataclass(frozen=True)
class RecordKind:
    """A layout's articles or its comments: how they are told, and where their fields are."""

    when: Sequence[str] = ()
    under: Sequence[str] = ()
    outermost: bool = False
    fields: Mapping[str, Sequence[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Layout:
    """One entry of `known.toml`, whose opening comment describes these settings."""

    name: str
    recognise: Sequence[str]
    comment: RecordKind | None = None
    article: RecordKind | None = None
    inside: Sequence[str] = ()
    leave_out: Mapping[str, Sequence[str]] = field(default_factory=dict)
    amount: str = ""
    join: Mapping[str, Sequence[str]] = field(default_factory=dict)
    drop: Sequence[str] = ()
    tables: bool = False
    guess: bool = False
    reply_trees: bool = False
    discussed_only: bool = False

    @cached_property
    def signs(self) -> dict[str, str]:
        """The `column_key` of each path by which the layout is recognised."""
        return {path: column_key(path) for one in self.recognise for path in paths_in(one)}

    def respell(self, header: Sequence[str]) -> list[str]:
        """Returns a table's header with the layout's own spelling for the columns that it names."""
        expressions = [*self.recognise, *(c for some in self.leave_out.values() for c in some)]
        for kind in filter(None, (self.comment, self.article)):
            expressions += [*kind.when, *(f for some in kind.fields.values() for f in some)]
        paths = [path for expression in expressions for path in paths_in(expression)]
        spellings = {column_key(path): path for path in reversed(paths) if path not in header}
        return [n if n in paths else spellings.pop(column_key(n), n) for n in header]


@cache
def layouts() -> list[Layout]:
    """Returns the known layouts, in the order in which they are tried."""
    entries = tomllib.loads(Path(__file__).with_name("known.toml").read_text(encoding="utf-8"))
    return [_layout(name, entry) for name, entry in entries.items()]


def layout_of_records(sample: Sequence[Record]) -> Layout | None:
    """Returns the first layout that one of these records is recognised as."""
    return next((one for one in layouts() if any(map(any_of(one.recognise), sample))), None)


def layout_of_table(header: Sequence[str], sample: Sequence[Sequence[str]]) -> Layout | None:
    """Returns the first layout that one of these rows is recognised as, in any letter case."""
    spellings = {column_key(name): at for at, name in enumerate(header)}
    for layout in (layout for layout in layouts() if layout.tables):
        found = {path: spellings[key] for path, key in layout.signs.items() if key in spellings}
        records = ({path: row[at] for path, at in found.items()} for row in sample)
        if found and any(map(any_of(layout.recognise), records)):
            return layout
    return None


def _layout(name: str, entry: dict[str, Any]) -> Layout:
    for kind in {"article", "comment"} & entry.keys():
        fields: dict[str, Any] = {
            key: [v] if isinstance(v, str) else v for key, v in entry[kind].items()
        }
        signs = {key: fields.pop(key) for key in {"when", "under", "outermost"} & fields.keys()}
        entry[kind] = RecordKind(**signs, fields=fields)
    return Layout(name, **entry)
