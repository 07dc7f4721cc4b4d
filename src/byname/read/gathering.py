"""Threads from tables and exports, whose parts may lie in several files."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from byname.model import Thread
from byname.read.export import Export
from byname.read.fields.times import Clock
from byname.read.formats.flat import flat_table
from byname.read.formats.jsonl import objects
from byname.read.formats.source import Source, error_at, located
from byname.read.formats.table import column_key
from byname.read.formats.tables import listed, open_tables
from byname.read.formats.xmlfile import xml_records
from byname.read.layouts.column_names import KNOWN
from byname.read.layouts.columns import Columns
from byname.read.layouts.disqus import add_forum
from byname.read.layouts.pairing import read_tables
from byname.read.layouts.reddit import add_reddit, is_reddit
from byname.read.layouts.wordpress import add_item
from byname.read.layouts.youtube import add_video, is_video
from byname.read.merging import merge
from byname.read.options import Notes, ReadOptions
from byname.read.threads import complete

Records = Iterator[tuple[int, dict[str, Any]]]
_WRAPPERS = ("data", "comments", "items", "results", "rows")  # as in {"data": [...]}


class Gathering:
    """Takes files one by one, and gives their threads at the end."""

    def __init__(self, options: ReadOptions, notes: Notes) -> None:
        self.options, self.notes = options, notes
        self._clock = Clock(options.date_order, options.timezone)
        self._parts: list[Export | Columns] = []  # a table waits, as its kind depends on the others
        self._articles: list[Columns] = []

    def add_tables(self, source: Source, *, of_articles: bool = False) -> None:
        known = KNOWN.union(map(column_key, self.options.columns.values()))
        tables = open_tables(source, known, self.options.sheet)
        sheets = [Columns(table, self.options.columns) for table in tables if table.header]
        usable = [sheet for sheet in sheets if sheet.has_text()]
        for sheet in sheets:
            if usable and sheet not in usable:
                self.notes.say(f"{sheet.table.name}: not read, as it has no column with text")
        if not sheets:
            self.notes.say(f"{source.name}: it is empty")
        self._parts += usable or sheets
        self._articles += (usable or sheets) if of_articles else []

    def add_xml(self, source: Source) -> None:
        export = Export(source.name)
        records = xml_records(source, {"rss": ("item",), "disqus": ("thread", "post")})
        if (first := next(records, None)) and first.root == "disqus":
            self.notes.say(f"{source.name}: a Disqus export")
            add_forum(chain([first], records), export, self._clock)
        elif first:
            self.notes.say(f"{source.name}: a WordPress export")
            for _, line, item in chain([first], records):
                with located(source.name, line):
                    add_item(item, export, self._clock)
        else:
            self.notes.say(f"{source.name}: it is empty")
        self._parts.append(export)

    def add_json(self, name: str, records: Records) -> None:
        """JSON that is not byname's own: Reddit's, yt-dlp's, or flat rows."""
        records = _unwrapped(records, name)
        if not (first := next(records, None)):
            self.notes.say(f"{name}: it is empty")
            return
        records = chain([first], records)
        if is_reddit(first[1]) and not self.options.columns:
            kind, add = "a Reddit export", add_reddit
        elif is_video(first[1]):
            kind, add = "a yt-dlp export", add_video
        else:
            self._add_flat(name, first[0], records)
            return
        self.notes.say(f"{name}: {kind}")
        self._parts.append(export := Export(name))
        for line, record in records:
            with located(name, line):
                add(record, export, self._clock)

    def threads(self) -> Iterator[Thread]:
        """A later file's version of a post replaces an earlier file's."""
        threads: dict[str, Thread] = {}
        for export in self._exports():
            for thread in export.threads():
                if known := threads.get(thread.id):
                    with located(export.name):
                        merged = merge(known, thread)
                    again = len(known.posts) + len(thread.posts) - 1 - len(merged.posts)
                    export.left_out["earlier copies of its comments"] += again
                    thread = merged
                threads[thread.id] = thread
            self.notes.leave_out(export.name, export.left_out)
        if not self.options.partial and (orphans := sum(map(_orphans, threads.values()))):
            self.notes.say(f"replies whose parent is missing, now under their article: {orphans:,}")
        for name in list(threads):
            thread = threads.pop(name)
            yield thread if self.options.partial else complete(thread)

    def _add_flat(self, name: str, line: int, records: Records) -> None:
        columns = Columns(flat_table(name, _without_threads(records, name)), self.options.columns)
        if not columns.has_text():
            problem = 'a thread needs "posts", and a row needs its text (--text-column)'
            raise error_at(name, line, f"{problem}; {listed(columns.table.header)}")
        self._parts.append(columns)

    def _exports(self) -> Iterator[Export]:
        parts, self._parts = self._parts, []
        tables = [p for p in parts if isinstance(p, Columns) and p not in self._articles]
        exports = dict(read_tables(tables, self._articles, self.options, self.notes))
        for part in parts:
            if isinstance(part, Columns):
                for remark in part.table.remarks if part.lines else ["it has no rows"]:
                    self.notes.say(f"{part.table.name}: {remark}")
                exports[part].left_out += part.table.left_out
            yield exports[part] if isinstance(part, Columns) else part


def _unwrapped(records: Records, name: str) -> Records:
    for line, record in records:
        lists = [record[key] for key in _WRAPPERS if isinstance(record.get(key), list)]
        if len(lists) == 1 and record.keys().isdisjoint({"id", "title", "text", "body"}):
            yield from objects([(line, lists[0])], name)
        else:
            yield line, record


def _without_threads(records: Records, name: str) -> Records:
    for line, record in records:
        if isinstance(record.get("posts"), list):
            raise error_at(name, line, 'this is a thread, but the first line has no "posts"')
        yield line, record


def _orphans(thread: Thread) -> int:
    present = {None, *(post.id for post in thread.posts)}
    return sum(post.parent not in present for post in thread.posts)
