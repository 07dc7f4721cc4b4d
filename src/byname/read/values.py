"""Texts and ids, whatever type a file gave them."""

import hashlib
import re
from collections import Counter
from datetime import datetime

ROOT = "root"  # the id of the article in every thread that byname puts together
_SURROGATE = re.compile("[\ud800-\udfff]")


def encodable(text: str) -> str:
    """The text with U+FFFD for each half emoji, which no file can hold. Offsets stay the same."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text)
    return text


def as_text(value: object) -> str:
    """A cell or JSON value as a CSV file would spell it: 12.0 is "12", and null is empty."""
    if isinstance(value, str):
        return encodable(value)
    if value is None or value != value:  # NaN
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return encodable(str(value))


def digest(*parts: str) -> str:
    """An id that depends on content alone."""
    return hashlib.blake2b("\0".join(parts).encode(), digest_size=8).hexdigest()


class ContentIds:
    """Ids for posts that have none, the same in any export. Identical posts are numbered."""

    def __init__(self) -> None:
        self._seen: Counter[tuple[str, str]] = Counter()

    def next(self, thread: str, text: str, author: str | None, time: datetime | None) -> str:
        key = digest(" ".join(text.split()), author or "", time.isoformat() if time else "")
        self._seen[thread, key] += 1
        count = self._seen[thread, key]
        return key if count == 1 else f"{key}-{count}"
