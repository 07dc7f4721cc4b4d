"""Opening a dump file however it is compressed, and telling what it holds."""

import bz2
import codecs
import gzip
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Literal

import loky

from byname.errors import BynameError
from byname.kb.progress import Advance

MAX_RECORD = 64 << 20  # bytes of one page or line; MediaWiki allows a page 2 MB

MAX_THREADS = 12  # each holds about 100 MB

Kind = Literal["xml", "sql", "wikidata"]


class DamagedDump(BynameError):
    """A dump file cannot be read to its end."""

    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(f"{path} is truncated or corrupt ({cause}); download it again")


def thread_count() -> int:
    """Returns how many threads a build may use."""
    return min(int(loky.cpu_count()), MAX_THREADS)


def kind_of(path: Path) -> Kind | None:
    """Returns which kind of dump a file is by its first bytes, or None if it is none."""
    with _opened(path, parallel=False) as (stream, _):
        start = stream.read(4096).removeprefix(codecs.BOM_UTF8).lstrip()
    if start.startswith(b"<"):
        return "xml"
    if start.startswith((b"--", b"/*", b"CREATE TABLE", b"DROP TABLE", b"INSERT INTO")):
        return "sql"
    return "wikidata" if start.startswith((b"[", b"{")) else None


def read_blocks(
    path: Path, ending: bytes, size: int, advance: Advance
) -> Generator[bytes, None, None]:
    """Yields a file's unpacked content in blocks of about `size` bytes.

    Each but the last is cut after an `ending`. `advance` is told how many bytes of the file were
    read. Raises BynameError if the file is damaged or a record is too large.
    """
    with _opened(path, parallel=True) as (stream, position):
        rest, told = b"", 0
        while block := stream.read(size):
            whole, found, rest = (rest + block).rpartition(ending)
            if len(rest) > MAX_RECORD:
                raise BynameError(
                    f"{path} has a page or line of over {MAX_RECORD >> 20} MB; "
                    "give a dump of current pages, without their history"
                )
            advance(-told + (told := position()))
            if found:
                yield whole + found
        yield rest


@contextmanager
def _opened(path: Path, *, parallel: bool) -> Iterator[tuple[Any, Callable[[], int]]]:
    """The content as UTF-8, and a function that tells how much of the file has been read."""
    with ExitStack() as stack:
        file = stack.enter_context(path.open("rb"))
        stream: Any = file
        position: Callable[[], int] = file.tell
        try:
            if file.peek().startswith(b"\x1f\x8b"):
                stream = gzip.GzipFile(fileobj=file)
            elif file.peek().startswith(b"BZh") and parallel:
                import indexed_bzip2

                # Not by its path, which the library would open in a Windows code page.
                stream = packed = indexed_bzip2.open(file, parallelization=thread_count())
                position = lambda: packed.tell_compressed() // 8  # noqa: E731
            elif file.peek().startswith(b"BZh"):
                stream = bz2.BZ2File(file)
            stack.enter_context(stream)
            if stream.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
                stream = codecs.EncodedFile(stream, "utf-8", "utf-16")
            yield stream, position
        except (EOFError, OSError, ValueError, RuntimeError, zlib.error) as error:
            raise DamagedDump(path, error) from error
