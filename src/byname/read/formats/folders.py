"""The exports in a folder or a zip file."""

import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from byname.errors import BynameError
from byname.read import limits
from byname.read.formats.detect import TABLE_SUFFIXES, XML_SUFFIXES
from byname.read.formats.source import (
    Source,
    damaged,
    located,
    open_source,
    source_of,
    unpacked_name,
)

if TYPE_CHECKING:
    from zipfile import ZipFile

Opener = Callable[[str | None], AbstractContextManager[Source]]  # takes the encoding
ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_SUFFIXES = (*TABLE_SUFFIXES, *XML_SUFFIXES, ".json", ".jsonl", ".ndjson", ".zip", ".txt")
_HIDDEN = re.compile(r"(?:^|/)(?:\.[^./]|~\$|__MACOSX/)")
_ABOUT = re.compile(r"readme|licen[cs]e|leesmij|leggimi", re.IGNORECASE)


def folder_files(folder: Path, say: Callable[[str], None]) -> list[Opener]:
    """Returns an opener for each export in a folder, at any depth. Raises if it holds none."""
    names = [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]
    return [partial(open_source, folder / name) for name in _exports(str(folder), names, say)]


def zip_files(source: Source, say: Callable[[str], None]) -> list[Opener] | Source:
    """Returns an opener for each export in a zip file, or the source anew if it is a workbook.

    Raises BynameError if it is damaged, is a Word document or holds another zip file.
    """
    import zipfile

    content = source.stream.read()
    with damaged("an Excel workbook" if source.suffix in TABLE_SUFFIXES[3:] else "a zip file"):
        archive = zipfile.ZipFile(io.BytesIO(content))
    names = [member.filename for member in archive.infolist() if not member.is_dir()]
    if "word/document.xml" in names:
        raise BynameError("this is a Word document; save it as plain text")
    if "[Content_Types].xml" in names or "mimetype" in names:
        return replace(source, stream=source_of(io.BytesIO(content), source.name, None).stream)
    limits.check_expansion(sum(member.file_size for member in archive.infolist()), len(content))
    if inner := [name for name in names if name.lower().endswith(".zip")]:
        raise BynameError(f"it holds another zip file, {inner[0]!r:.80}; unpack it first")
    exports = _exports(source.name, names, say)
    return [partial(_open_member, archive, source.name, name) for name in exports]


@contextmanager
def _open_member(archive: "ZipFile", name: str, member: str, code: str | None) -> Iterator[Source]:
    with located(name := f"{name}/{member}"):
        if archive.getinfo(member).flag_bits & 1:
            raise BynameError("it is locked with a password; unpack it first")
        with damaged("a zip file that byname can unpack"):
            stream = archive.open(member)
        with stream:
            yield source_of(stream, name, code)


def _exports(folder: str, names: Sequence[str], say: Callable[[str], None]) -> list[str]:
    """The files to read, week9 before week10, since a later file's version of a comment wins."""
    names = sorted((name for name in names if not _HIDDEN.search(name)), key=_counting_order)
    exports = [name for name in names if _is_export(name)]
    if not exports:
        raise BynameError(f"{folder} holds no export, table or text file")
    if others := [name for name in names if not _is_export(name)]:
        more = f" and {len(others) - 5:,} more" if len(others) > 5 else ""
        say(f"{folder}: not read, as they are no exports: {', '.join(others[:5])}{more}")
    return exports


def _is_export(name: str) -> bool:
    own = unpacked_name(name)
    packed_lines = not own.suffix and name.endswith(".zst")  # as Pushshift names its files
    return (own.suffix.lower() in _SUFFIXES or packed_lines) and not _ABOUT.match(own.name)


def _counting_order(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name)
