"""One file as frames whose columns are chosen: by the user, by memory, by layout, by guessing."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain, islice

from byname.errors import BynameError
from byname.read.formats.frames import TableFrame, unique_names
from byname.read.formats.jsonl import Records
from byname.read.formats.source import Source
from byname.read.formats.table import Table, column_key
from byname.read.formats.tables import holds_records, open_records, open_tables
from byname.read.layouts import column_names as names
from byname.read.layouts.columns import NONE, RoleColumns
from byname.read.layouts.guessing import guess
from byname.read.layouts.ids import thread_ids
from byname.read.layouts.known import layout_of_records, layout_of_table
from byname.read.layouts.nesting import unnest
from byname.read.layouts.pairing import choose_for_articles
from byname.read.layouts.walking import read_layout
from byname.read.memory import Kind, Memory, Reading, to_remember
from byname.read.options import ReadOptions

_SAMPLE = 20  # records by which a layout is recognised
_ARTICLE_ROLES = ("thread", "title", "article")


class Loader:
    """Loads files with these options, and with what `memory` has for their kinds."""

    def __init__(self, options: ReadOptions, memory: Memory) -> None:
        if unknown := options.columns.keys() - names.NAMES.keys():
            roles = ", ".join(names.NAMES)
            raise BynameError(f"a column cannot be {min(unknown)!r}; choose from {roles}")
        self.options, self.memory = options, memory
        given = [*options.columns.values(), *memory.column_names()]
        self.known = names.KNOWN.union(map(column_key, given))

    def tables(self, source: Source) -> list[RoleColumns]:
        """Returns the frames of a CSV file, a workbook, Parquet or JSON."""
        if holds_records(source):
            return self.records(source.name, open_records(source))
        tables = open_tables(source, self.known, self.options.sheet)
        loaded = [columns for table in tables if table.header for columns in self._table(table)]
        chosen_before = [
            c for c in loaded if (c.options.sheet or "").lower() == c.frame.part.lower()
        ]
        return chosen_before if any(c.options.sheet for c in chosen_before) else loaded

    def records(self, name: str, records: Records) -> list[RoleColumns]:
        """Returns the frames of these records: articles, comments or both."""
        if not (sample := list(islice(records, _SAMPLE))):
            return []
        layout, records = layout_of_records([r for _, r in sample]), chain(sample, records)
        # The paths are needed before there is a frame, so they are remembered apart.
        kind = Kind("paths", frozenset(map(column_key, sample[0][1])))
        paths = {**self.memory.recall(kind).columns, **self.options.columns}
        if paths:
            self.memory.learn(kind, Reading(None, paths, {}))
        if layout:
            return self._chosen(read_layout(layout, name, records, paths))
        loaded = []
        for outer, comments, within in unnest(name, records, paths):
            loaded += self._nested(outer, comments, within) if comments else self._chosen([outer])
        return loaded

    def _table(self, table: Table) -> list[RoleColumns]:
        sample, header = list(islice(table.rows, _SAMPLE)), unique_names(table.header)
        table = replace(table, rows=chain(sample, table.rows))
        layout = layout_of_table(header, [cells for *_, cells in sample])
        if not (layout and layout.comment):
            return self._chosen([RoleColumns(TableFrame(table), layout)])
        header, numbers = layout.respell(header), dict[int, int]()

        def records() -> Records:
            for line, number, cells in table.rows:
                numbers[line] = number
                yield line, {name: cell for name, cell in zip(header, cells, strict=True) if name}

        paths = {**self.memory.recall(Kind(layout.name)).columns, **self.options.columns}
        loaded = read_layout(layout, table.name, records(), paths, table.sheet)
        for columns in loaded:
            columns.frame.numbers = list(map(numbers.__getitem__, columns.frame.lines))
        loaded[-1].frame.left_out += table.left_out
        loaded[-1].frame.remarks += table.remarks
        return self._chosen(loaded)

    def _nested(
        self, articles: RoleColumns, comments: RoleColumns, within: tuple[int, ...]
    ) -> list[RoleColumns]:
        articles.holds_articles, comments.holds_articles = True, False
        articles.nests = True
        given = self.options.columns
        absent = self._choose(articles, {r: given[r] for r in _ARTICLE_ROLES if r in given})
        choose_for_articles(
            articles, set(), given.get("thread") or articles.recalled.columns.get("thread")
        )
        if "article" in articles and "thread" not in articles:
            articles.chosen["thread"] = articles.chosen["article"]
        threads = thread_ids(articles)
        if any(threads):
            comments.fields["thread"] = [threads[row] for row in within]
        own = {role: name for role, name in given.items() if role not in _ARTICLE_ROLES}
        articles.absent, comments.absent = {}, self._choose(comments, own | absent)
        return [articles, comments]

    def _chosen(self, frames: list[RoleColumns]) -> list[RoleColumns]:
        for columns in frames:
            given = self.options.columns
            if columns.holds_articles:
                given = {role: given[role] for role in ("title", "article") if role in given}
            columns.absent = self._choose(columns, given)
        return frames

    def _choose(self, columns: RoleColumns, given: Mapping[str, str]) -> dict[str, str]:
        """Settles a frame's columns and options, and returns the given columns that it lacks."""
        columns.recalled = before = self.memory.recall(kind_of(columns))
        absent = columns.assign(given)
        taken = set(columns.chosen.values())
        columns.assign(
            {r: n for r, n in before.columns.items() if r not in given and n not in taken}
        )
        columns.options = before.under(self.options)
        if before.options.get("articles") and columns.holds_articles is None:
            columns.holds_articles = True
        if columns.is_guessed:
            guess(columns)
        return absent


def kind_of(columns: RoleColumns) -> Kind:
    """Returns the kind of file that a frame is: that of its layout, or of its column names."""
    family = columns.layout.name if columns.layout else "table"
    if not columns.is_guessed:
        return Kind(f"{family} articles" if columns.holds_articles else family)
    return Kind(family, frozenset(map(column_key, columns.frame.header)))


def reading_of(columns: RoleColumns, date_order: str | None) -> Reading:
    """Returns what to remember of how a frame was read."""
    chosen = dict.fromkeys(columns.unwanted, NONE) | columns.chosen
    if "title" in columns and "thread" not in columns:  # later rows must not change the threads
        chosen["thread"] = NONE
    more = {"date_order": date_order, "articles": columns.holds_articles}
    options = to_remember(columns.options) | {name: value for name, value in more.items() if value}
    return Reading(columns.layout.name if columns.layout else None, chosen, options)
