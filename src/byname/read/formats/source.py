"""One input, a file or standard input, unpacked as it is read."""

import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from byname.errors import BynameError
from byname.read import limits

STANDARD_INPUT = "-"
COMPRESSED = (".gz", ".zst", ".zstd", ".bz2", ".xz")
_BUFFER = 1 << 14
_CONTROLS = bytes(set(range(1, 32)) - set(b"\t\n\v\f\r\x1b"))
_UTF_16 = (b"\xff\xfe", b"\xfe\xff")
BINARY = "this is binary data or a damaged file, not text or a table"


class InputError(BynameError):
    """An error that says already where in the input it lies."""


class EncodingError(InputError):
    """The input is text, but in another encoding."""


def error_at(name: str, line: int | None, problem: object) -> InputError:
    """Returns the error for a problem in the input `name`, on a line if that is known."""
    return InputError(f"{name}, line {line}: {problem}" if line else f"{name}: {problem}")


def refuse(error: InputError) -> None:
    """Raises the error: what happens to a bad row, unless the user asks to skip it."""
    raise error


@contextmanager
def located(name: str, line: int | None = None) -> Iterator[None]:
    """Raises a BynameError from its block anew, with this file's name and line in front."""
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
    """`suffix` is that of the unpacked file, in lower case; `start` holds its first bytes.

    `bad_row` is given the error of each row that cannot be read. If it returns, reading goes on.
    """

    name: str
    suffix: str
    start: bytes
    stream: io.BufferedReader
    encoding: str | None
    bad_row: Callable[[InputError], None] = refuse

    def opening(self) -> str:
        """Returns the start of the file as text, decoded well enough to tell formats apart."""
        text = self.start.decode(self.encoding or "utf-8", errors="replace")
        return text.lstrip("\ufeff").lstrip()

    def looks_like_json(self) -> bool:
        """Returns whether its suffix or its first characters are those of JSON."""
        if self.suffix in (".json", ".jsonl", ".ndjson"):
            return True
        pattern = r'(\[\s*)?\{\s*"' if self.suffix else r"\{|\[\s*(\{|\]?\s*$)"
        return bool(re.match(pattern, self.opening()))

    def lines(self) -> Iterator[str]:
        """Yields the lines with their own line ends, without a byte-order mark.

        Raises BynameError if the file is no text in its encoding, or a line is past the limit.
        """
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
                if is_binary(error.object[error.start : error.start + 500]) and not self.wide():
                    raise error_at(self.name, count + 1, BINARY) from None
            raise self.wrong_encoding(count + 1) from None

    def wide(self) -> bool:
        """Returns whether the file starts as UTF-16 does."""
        halves = self.start[:40:2], self.start[1:40:2]
        return self.start.startswith(_UTF_16) or [any(half) for half in halves].count(True) == 1

    def wrong_encoding(self, line: int = 1) -> EncodingError:
        """Returns the error that asks for `--encoding`."""
        return EncodingError(f"{self.name}, line {line}: {wrong_encoding(self.encoding)}")


def is_binary(content: bytes) -> bool:
    """Returns whether bytes have more control characters than text in any 8-bit encoding."""
    controls = len(content) - len(content.translate(None, _CONTROLS))
    return controls > max(2, len(content) / 50) or b"\0" * 8 in content


def wrong_encoding(encoding: str | None) -> str:
    """Returns the message for text that is not in this encoding."""
    return (
        f"this is not {encoding or 'utf-8'} text; name its encoding, such as "
        "--encoding cp1252 (Windows) or --encoding utf-16"
    )


@contextmanager
def open_source(path: str | Path, encoding: str | None = None) -> Iterator[Source]:
    """Opens a file, or standard input for `-`. Errors inside the block get its name."""
    name = "standard input" if str(path) == STANDARD_INPUT else str(path)
    with located(name), ExitStack() as stack:
        yield source_of(_open(path, stack), name, encoding)


def source_of(content: Any, name: str, encoding: str | None) -> Source:
    """Returns the source for a binary stream, which is unpacked if it is compressed.

    Raises InputError if the encoding is unknown.
    """
    try:
        b"?".decode(encoding or "utf-8", errors="replace")
    except (LookupError, ValueError):
        raise InputError(f"--encoding {encoding} is unknown; try cp1252 or utf-16") from None
    stream: io.BufferedReader[Any] = io.BufferedReader(_Metered(content), _BUFFER)
    if unpacked := _unpacked(stream):
        stream = io.BufferedReader(_Metered(unpacked, packed=stream.raw), _BUFFER)
    return Source(name, unpacked_name(name).suffix.lower(), stream.peek(), stream, encoding)


def unpacked_name(name: str) -> Path:
    """Returns a file's own name, without its folder and a suffix such as .gz."""
    path = Path(name)
    return Path(path.stem if path.suffix.lower() in COMPRESSED else path.name)


def _open(path: str | Path, stack: ExitStack) -> Any:
    if str(path) == STANDARD_INPUT:
        return sys.stdin.buffer
    if Path(path).is_dir():
        raise BynameError("this is a folder; name a file")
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
