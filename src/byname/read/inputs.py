"""Reads any mix of files."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from byname.errors import BynameError
from byname.model import Thread
from byname.read import limits
from byname.read.fields.times import Clock
from byname.read.formats.detect import detect_format
from byname.read.formats.jsonl import json_values, objects
from byname.read.formats.source import Source, located, open_source, wrong_encoding
from byname.read.options import Notes, ReadOptions
from byname.read.threads import parse_thread, text_thread

if TYPE_CHECKING:
    from byname.read.gathering import Gathering


def read(
    paths: str | Path | Iterable[str | Path],
    options: ReadOptions | None = None,
    notes: Notes | None = None,
) -> Iterator[Thread]:
    """The threads in these files; `-` is standard input.

    Thread JSON Lines and plain text are streamed. Tables and exports follow once all files are
    read, since any of them may hold a part of any thread.
    """
    options, notes = options or ReadOptions(), notes or Notes()
    reader = _Reader(options, notes)
    for path in [paths] if isinstance(paths, str | Path) else paths:
        with open_source(path, options.encoding) as source:
            yield from reader.read(source)
    for path in options.articles:
        with open_source(path, options.encoding) as source:
            reader.gathering().add_tables(source, of_articles=True)
    if reader.gathered:
        yield from reader.gathered.threads()


@dataclass
class _Reader:
    options: ReadOptions
    notes: Notes
    gathered: "Gathering | None" = None

    def gathering(self) -> "Gathering":
        """Made on first use, so that reading one text does not load every format's reader."""
        from byname.read.gathering import Gathering

        self.gathered = self.gathered or Gathering(self.options, self.notes)
        return self.gathered

    def read(self, source: Source) -> Iterator[Thread]:
        """Gives the threads that are whole already, and gathers the rest."""
        match self.options.format or detect_format(source, self.options):
            case "json":
                yield from self._json(source)
            case "text":
                yield from self._text(source)
            case "xml":
                self.gathering().add_xml(source)
            case "table":
                self.gathering().add_tables(source)
            case other:
                raise BynameError(f"there is no input format {other!r}")

    def _json(self, source: Source) -> Iterator[Thread]:
        records = objects(json_values(source.lines(), source.name), source.name)
        if not (first := next(records, None)):
            self.notes.say(f"{source.name}: it is empty")
            return
        records = chain([first], records)
        if "posts" not in first[1]:
            self.gathering().add_json(source.name, records)
            return
        mentions, partial = self.options.mentions, self.options.partial
        clock = Clock(self.options.date_order, self.options.timezone)
        for line, data in records:
            with located(source.name, line):
                thread = parse_thread(data, mentions=mentions, partial=partial, clock=clock)
            yield thread

    def _text(self, source: Source) -> Iterator[Thread]:
        text = limits.whole(source.lines(), limits.POST_CHARACTERS, "characters in one post")
        if text.count("\0") * 3 > len(text) > 3:
            raise BynameError(wrong_encoding(source.encoding))
        if text.strip():
            yield text_thread(text)
        else:
            self.notes.say(f"{source.name}: it is empty")
