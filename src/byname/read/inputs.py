"""Reads any mix of files."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from byname.errors import BynameError
from byname.model import Thread
from byname.parallel import without_collection
from byname.read import limits
from byname.read.fields.times import Clock
from byname.read.formats.detect import detect_format, refuse_binary
from byname.read.formats.folders import ZIP, Opener, folder_files, zip_files
from byname.read.formats.jsonl import Record, Records, json_records
from byname.read.formats.source import EncodingError, InputError, Source, error_at, open_source
from byname.read.formats.table import column_key, listed
from byname.read.layouts import column_names as names
from byname.read.memory import Kind, Memory, Reading
from byname.read.options import Notes, ReadOptions
from byname.read.threads import parse_thread, text_thread

if TYPE_CHECKING:
    from byname.read.layouts.columns import RoleColumns
    from byname.read.loading import Loader

_THREAD_JSON = Kind("threads")


def read(
    paths: str | Path | Iterable[str | Path],
    options: ReadOptions | None = None,
    notes: Notes | None = None,
    memory: Memory | None = None,
) -> Iterator[Thread]:
    """Yields the threads in these files, folders and zip files; `-` is standard input.

    Thread JSON Lines and plain text are streamed. Tables and exports follow once all files are
    read, since any of them may hold a part of any thread. `memory` is a project's.

    Raises:
        BynameError: With the file, the line and the cause, if some input cannot be read.
    """
    reader = _Reader(options or ReadOptions(), notes or Notes(), memory or Memory())
    for path in [paths] if isinstance(paths, str | Path) else paths:
        yield from reader.read_path(path)
    reader.of_articles = True
    for path in reader.options.articles:
        yield from reader.read_path(path)
    if reader.frames:
        from byname.read.gathering import Gathering

        gathering = Gathering(reader.options, reader.notes, reader.memory, reader.bad_row)
        with without_collection():
            threads = gathering.threads(reader.frames)[::-1]
        del gathering
        while threads:  # so that each is freed once the caller is done with it
            yield threads.pop()


class _Reader:
    def __init__(self, options: ReadOptions, notes: Notes, memory: Memory) -> None:
        self.options, self.notes, self.memory = options, notes, memory
        self.frames: list[RoleColumns] = []
        self.of_articles = False

    @cached_property
    def loader(self) -> "Loader":
        """Made on first use, so that reading one text loads no layouts."""
        from byname.read.loading import Loader

        return Loader(self.options, self.memory)

    def bad_row(self, error: InputError) -> None:
        if not self.options.skip_bad_rows:
            raise InputError(f"{error} (--skip-bad-rows skips such rows)")
        self.notes.skip(error)

    def read_path(self, path: str | Path) -> Iterator[Thread]:
        """Gives the threads that are whole already, and keeps the rest as `frames`."""
        if Path(path).is_dir():
            yield from self._members(folder_files(Path(path), self.notes.say))
        else:
            yield from self._file(partial(open_source, path), again=Path(path).is_file())

    def _members(self, files: list[Opener]) -> Iterator[Thread]:
        """Beside its exports, a folder may hold other tables, such as a list of users."""
        start, streamed = len(self.frames), False
        for opener in files:
            for thread in self._file(opener, again=True):
                streamed = True
                yield thread
        self.frames[start:] = self._with_text(self.frames[start:], optional=streamed)

    def _file(self, opener: Opener, *, again: bool) -> Iterator[Thread]:
        """`again` says that the file can be opened twice, as a pipe cannot."""
        try:
            yield from self._opened(opener, self.options.encoding)
        except EncodingError:
            if self.options.encoding or not (again and self._in_remembered_encoding(opener)):
                raise

    def _in_remembered_encoding(self, opener: Opener) -> bool:
        """Whether the file is of a kind for which an encoding was given; if so, it is loaded."""
        start = len(self.frames)
        for encoding in self.memory.encodings():
            with suppress(BynameError):
                is_whole = next(self._opened(opener, encoding), None)
                if not is_whole and encoding in (c.options.encoding for c in self.frames[start:]):
                    return True
            del self.frames[start:]
        return False

    def _opened(self, opener: Opener, encoding: str | None) -> Iterator[Thread]:
        with opener(encoding) as source:
            if source.start.startswith(ZIP):
                if isinstance(unpacked := zip_files(source, self.notes.say), list):
                    yield from self._members(unpacked)
                    return
                source = unpacked
            if not self.options.format:
                refuse_binary(source)
            yield from self._source(replace(source, bad_row=self.bad_row))

    def _source(self, source: Source) -> Iterator[Thread]:
        match "table" if self.of_articles else self.options.format or self._format(source):
            case "json":
                yield from self._json(source)
            case "text":
                yield from self._text(source)
            case "xml":
                from byname.read.formats.xmlfile import xml_records

                with without_collection():
                    self._keep(source, self.loader.records(source.name, xml_records(source)))
            case "table":
                with without_collection():
                    self._keep(source, self.loader.tables(source))
            case other:
                raise BynameError(f"there is no input format {other!r}")

    def _format(self, source: Source) -> str:
        texts = {*names.NAMES["text"], *map(column_key, self.memory.column_names("text"))}
        found = detect_format(source, names.KNOWN | texts, texts)
        return "table" if found == "text" and self.options.columns else found

    def _keep(self, source: Source, frames: "list[RoleColumns]") -> None:
        if not frames:
            self.notes.say(f"{source.name}: it is empty")
        for columns in frames if self.of_articles else ():
            columns.holds_articles = columns.holds_articles is not False
        self.frames += self._with_text(frames, optional=False)

    def _with_text(self, frames: "list[RoleColumns]", *, optional: bool) -> "list[RoleColumns]":
        """The frames that have text. If none has, they stay to be refused, unless `optional`."""
        usable = [c for c in frames if c.has_text() or c.nests or not c.is_guessed]
        if not usable and not optional:
            return frames
        for columns in (c for c in frames if not (c.has_text() or c.nests) and c.is_guessed):
            problem = f"not read, as it has no column with text; {listed(columns.frame.header)}"
            self.notes.say(f"{columns.frame.name}: {problem}")
        return usable

    def _json(self, source: Source) -> Iterator[Thread]:
        records = json_records(source)
        with without_collection():
            first = next(records, None)
            records = chain([first], records) if first else records
            if not (first and _is_thread(first[1])):
                self._keep(source, self.loader.records(source.name, _rows(records, source.name)))
                return
        options = self.memory.recall(_THREAD_JSON).under(self.options)
        if options.timezone:
            self.memory.learn(_THREAD_JSON, Reading(None, {}, {"timezone": options.timezone}))
        clock = Clock(options.date_order, options.timezone)
        parse = partial(
            parse_thread, mentions=options.mentions, partial=options.partial, clock=clock
        )
        for line, data in records:
            try:
                thread = parse(data, origin=(source.name, line))
            except BynameError as error:
                self.bad_row(error_at(source.name, line, error))
                continue
            yield thread

    def _text(self, source: Source) -> Iterator[Thread]:
        text = limits.whole(source.lines(), limits.POST_CHARACTERS, "characters in one post")
        if text.count("\0") * 3 > len(text) > 3:
            raise source.wrong_encoding()
        if text.strip():
            yield text_thread(text, source.name)
        else:
            self.notes.say(f"{source.name}: it is empty")


def _is_thread(record: Record) -> bool:
    """Whether it is meant as thread JSON. Other tools have lists of `posts` too."""
    match record:
        case {"comments": [_, *_]}:
            return False
        case {"posts": [dict(first), *_]} if first and "text" not in first:
            return first.keys() <= {"id", "parent", "author", "time", "mentions"}
        case {"posts": [{"comments": list()}, *_]}:
            return False
    return "posts" in record and not isinstance(record["posts"], int)


def _rows(records: Records, name: str) -> Records:
    for line, record in records:
        if record.get("posts") and _is_thread(record):
            raise error_at(name, line, 'this is a thread, but the first line has no "posts"')
        yield line, record
