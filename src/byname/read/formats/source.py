"""One input, a file or standard input, unpacked as it is read."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from byname.errors import BynameError
from byname.read import limits

STANDARD_INPUT = "-"
_BUFFER = 1 << 14


class InputError(BynameError):
    """An error that says already where in the input it lies."""


def error_at(name: str, line: int | None, problem: object) -> InputError:
    return InputError(f"{name}, line {line}: {problem}" if line else f"{name}: {problem}")


@contextmanager
def located(name: str, line: int | None = None) -> Iterator[None]:
    """Puts the file and line before an error that lacks them."""
    try:
        yield
    except InputError:
        raise
    except BynameError as error:
        raise error_at(name, line, error) from None


@contextmanager
def damaged(kind: str) -> Iterator[None]:
    """Turns whatever a library raises on a broken file, Rust's panics too, into one message."""
    try:
        yield
    except (BynameError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:
        cause = str(error).partition("\n")[0]
        raise BynameError(f"this is not {kind}, or it is damaged ({cause:.200})") from None


@dataclass(frozen=True)
class Source:
    """`suffix` is that of the unpacked file, in lower case; `start` holds its first bytes."""

    name: str
    suffix: str
    start: bytes
    stream: io.BufferedReader
    encoding: str | None

    def opening(self) -> str:
        """The first text, good enough to tell formats apart."""
        text = self.start.decode(self.encoding or "utf-8", errors="replace")
        return text.lstrip("\ufeff").lstrip()

    def looks_like_json(self) -> bool:
        if self.suffix in (".json", ".jsonl", ".ndjson"):
            return True
        pattern = r'(\[\s*)?\{\s*"' if self.suffix else r"\{|\[\s*(\{|\]?\s*$)"
        return bool(re.match(pattern, self.opening()))

    def lines(self) -> Iterator[str]:
        """The lines with their own line ends, without a byte-order mark."""
        encoding, count = self.encoding or "utf-8", 0
        try:
            text = io.TextIOWrapper(self.stream, encoding, newline="")
            while line := text.readline(limits.LINE_CHARACTERS + 1):
                count += 1
                if len(line) > limits.LINE_CHARACTERS:
                    with located(self.name, count):
                        limits.check(len(line), limits.LINE_CHARACTERS, "characters in one line")
                yield line.removeprefix("\ufeff")  # on any line, since files get concatenated
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                count += error.object.count(b"\n", 0, error.start)
            raise error_at(self.name, count + 1, wrong_encoding(encoding)) from None


def wrong_encoding(encoding: str | None) -> str:
    return (
        f"this is not {encoding or 'utf-8'} text; name its encoding, such as "
        "--encoding cp1252 (Windows) or --encoding utf-16"
    )


@contextmanager
def open_source(path: str | Path, encoding: str | None = None) -> Iterator[Source]:
    """Opens a file, or standard input for `-`. Errors inside the block get its name."""
    name = "standard input" if str(path) == STANDARD_INPUT else str(path)
    try:
        b"?".decode(encoding or "utf-8", errors="replace")
    except (LookupError, ValueError):
        raise BynameError(f"--encoding {encoding} is unknown; try cp1252 or utf-16") from None
    with located(name), ExitStack() as stack:
        stream: io.BufferedReader[Any] = io.BufferedReader(_Metered(_open(path, stack)), _BUFFER)
        named = Path(path)
        if unpacked := _unpacked(stream):
            stream = io.BufferedReader(_Metered(unpacked, packed=stream.raw), _BUFFER)
        if named.suffix.lower() in (".gz", ".zst", ".zstd", ".bz2", ".xz"):
            named = Path(named.stem)
        yield Source(name, named.suffix.lower(), stream.peek(), stream, encoding)


def _open(path: str | Path, stack: ExitStack) -> Any:
    if str(path) == STANDARD_INPUT:
        return sys.stdin.buffer
    if Path(path).is_dir():
        raise BynameError(f"this is a folder; name the files in it, as in {Path(path, '*.csv')}")
    try:
        return stack.enter_context(Path(path).open("rb"))
    except OSError as error:
        raise BynameError(error.strerror) from None


def _unpacked(stream: io.BufferedReader) -> Any:
    """The unpacked stream, or None if it is not compressed."""
    start = stream.peek()
    if start.startswith(b"\x1f\x8b"):
        import gzip

        return gzip.open(stream)
    if start.startswith(b"BZh") and start[4:10] == b"1AY&SY":
        import bz2

        return bz2.open(stream)
    if start.startswith(b"\xfd7zXZ"):
        import lzma

        return lzma.open(stream)
    if start.startswith(b"\x28\xb5\x2f\xfd") or start[1:4] == b"\x2a\x4d\x18":
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd

        # Pushshift's files are packed with a window of 2 GB.
        return zstd.open(stream, options={zstd.DecompressionParameter.window_log_max: 31})
    return None


class _Metered(io.RawIOBase):
    """Counts the bytes it passes on, to stop a stream that outgrows the `packed` one it unpacks."""

    def __init__(self, stream: Any, packed: Any = None) -> None:
        self.stream, self.packed, self.count = stream, packed, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            size: int = self.stream.readinto1(buffer)
        except Exception as error:  # each compression library has its own kinds
            raise BynameError(f"the file is damaged or cut short ({error})") from None
        self.count += size
        if self.packed:
            limits.check_expansion(self.count, self.packed.count)
        return size
