"""Reads any mix of files."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from byname.model import Thread
from byname.read.jsonl import json_values, objects
from byname.read.options import Notes, ReadOptions
from byname.read.source import located, open_source
from byname.read.threads import parse_thread, text_thread


def read(
    paths: str | Path | Iterable[str | Path],
    options: ReadOptions | None = None,
    notes: Notes | None = None,
) -> Iterator[Thread]:
    """The threads in these files; `-` is standard input."""
    options = options or ReadOptions()
    for path in [paths] if isinstance(paths, str | Path) else paths:
        with open_source(path, options.encoding) as source:
            if source.suffix != ".jsonl" and not source.start.startswith(b"{"):
                yield text_thread("".join(source.lines()))
                continue
            for number, data in objects(json_values(source.lines(), source.name), source.name):
                with located(source.name, number):
                    thread = parse_thread(data, mentions=options.mentions, partial=options.partial)
                yield thread
