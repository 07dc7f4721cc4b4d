"""JSON Lines, and JSON documents that span lines."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from byname.read import limits
from byname.read.formats.source import error_at, open_source, wrong_encoding

Numbered = tuple[int, Any]  # a value, and the line it starts on
_NOT_SPACE = re.compile(r"\S")
_DECODER = json.JSONDecoder(strict=False)  # scrapers leave raw tabs in strings


def json_lines(
    path: str | Path, *, encoding: str | None = None
) -> Iterator[tuple[int, dict[str, Any]]]:
    """The objects of a JSON Lines file, perhaps compressed, each with its line number."""
    with open_source(path, encoding) as source:
        yield from objects(json_values(source.lines(), source.name), source.name)


def objects(values: Iterable[Numbered], name: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """The same values with lists opened, all of which must be objects."""
    for number, value in values:
        for member in value if isinstance(value, list) else [value]:
            if not isinstance(member, dict):
                raise error_at(name, number, f"expected a JSON object, not {member!r:.40}")
            yield number, member


def json_values(lines: Iterable[str], name: str) -> Iterator[Numbered]:
    """Streams a value a line, unless the first line only opens one: then all is read at once."""
    lines, first = iter(lines), True
    for number, line in enumerate(lines, 1):
        if not line or line.isspace():
            continue
        if first and line.rstrip().endswith(("{", "[", ",")):
            what = "characters in one JSON document"
            line = limits.whole(chain([line], lines), limits.LINE_CHARACTERS, what)
        first = False
        yield from _decoded(line.rstrip(), name, number)


def _decoded(text: str, name: str, number: int) -> Iterator[Numbered]:
    start = end = 0
    while found := _NOT_SPACE.search(text, end):
        number += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            later = text.count("\n", start, error.pos)
            place = f"line {number + later}, column" if later else "column"
            problem = f"not valid JSON ({error.msg.removesuffix(' at')} at {place} {error.colno})"
            if "\0" in text[:4]:
                problem = wrong_encoding(None)
            raise error_at(name, number, problem) from None
        except (RecursionError, ValueError):
            problem = "the JSON is nested too deeply, or holds a number too long to read"
            raise error_at(name, number, problem) from None
        yield number, value
