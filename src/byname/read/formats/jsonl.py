"""JSON Lines, and JSON documents that span lines."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import orjson

from byname.read import limits
from byname.read.formats.source import InputError, Source, error_at, open_source
from byname.read.values import encodable

Record = dict[str, Any]
Records = Iterator[tuple[int, Record]]  # each with the line that it starts on
_NOT_SPACE = re.compile(r"\S")
_HALF_EMOJI = re.compile(r"\\u[dD][89a-fA-F]")
_DECODER = json.JSONDecoder(strict=False)  # scrapers leave raw tabs in strings
_DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"0" * 9)


def json_lines(path: str | Path, *, encoding: str | None = None) -> Records:
    """Yields the line number and object of each line of a JSON Lines file, perhaps compressed.

    Raises BynameError for a line that holds no JSON object.
    """
    with open_source(path, encoding) as source:
        yield from json_records(source)


def json_records(source: Source) -> Records:
    """Yields the line number and each object of a JSON file, also those inside lists.

    Any other value goes to `source.bad_row`.
    """
    for line, value in _values(source):
        members = [value]
        while members:
            if isinstance(member := members.pop(), dict):
                yield line, member
            elif isinstance(member, list):
                members += reversed(member)
            else:
                problem = f"expected a JSON object, not {member!r:.40}"
                source.bad_row(error_at(source.name, line, problem))


def _values(source: Source) -> Iterator[tuple[int, Any]]:
    """Streams a value a line, unless the first line only opens one: then all is read at once."""
    lines, first = source.lines(), True
    for number, line in enumerate(lines, 1):
        if not line or line.isspace():
            continue
        if first and "\0" in line[:4]:
            raise source.wrong_encoding()
        if first and line.rstrip().endswith(("{", "[", ",")):
            what = "characters in one JSON document"
            line = limits.whole(chain([line], lines), limits.LINE_CHARACTERS, what)
            yield from _decoded(line, source.name, number)
            return
        first = False
        try:
            yield from _decoded(line, source.name, number)
        except InputError as error:
            source.bad_row(error)


def _decoded(text: str, name: str, number: int) -> Iterable[tuple[int, Any]]:
    """orjson is three times as fast, but takes only strict JSON and rounds an id of 20 digits."""
    try:
        if b"0" * 20 not in (content := text.encode()).translate(_DIGITS_TO_ZERO):
            return [(number, orjson.loads(content))]
    except ValueError:
        pass
    return _decoded_leniently(text.rstrip(), name, number)


def _decoded_leniently(text: str, name: str, number: int) -> Iterator[tuple[int, Any]]:
    start = end = 0
    while found := _NOT_SPACE.search(text, end):
        number += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = _DECODER.raw_decode(text, start)
            if _HALF_EMOJI.search(text, start, end):
                value = json.loads(encodable(json.dumps(value, ensure_ascii=False)))
        except json.JSONDecodeError as error:
            later = text.count("\n", start, error.pos)
            place = f"line {number + later}, column" if later else "column"
            problem = f"not valid JSON ({error.msg.removesuffix(' at')} at {place} {error.colno})"
            raise error_at(name, number, problem) from None
        except (RecursionError, ValueError):
            problem = "the JSON is nested too deeply, or holds a number too long to read"
            raise error_at(name, number, problem) from None
        yield number, value
