"""Texts and ids, whatever type a file gave them."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from byname.model import Post

ROOT = "root"  # the id of the article in every thread that byname puts together
_CONTENT_ID = re.compile(r"[0-9a-f]{16}(?:-\d+)?")
_SURROGATE = re.compile("[\ud800-\udfff]")


def encodable(text: str) -> str:
    """Returns the text with U+FFFD for each lone surrogate. Offsets stay the same."""
    if text.isascii():
        return text
    try:
        text.encode()
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text)
    return text


def as_text(value: object) -> str:
    """Returns a cell or JSON value as a CSV file would spell it: 12.0 is "12", and null is ""."""
    if isinstance(value, str):
        return encodable(value)
    if type(value) is int:
        return str(value)
    if value is None or isinstance(value, list | dict) or value != value:  # the last is NaN
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return encodable(str(value))


def digest(*parts: str) -> str:
    """Returns an id for these texts that ignores white space and how accents are encoded."""
    content = unicodedata.normalize("NFC", "\0".join([" ".join(part.split()) for part in parts]))
    return hashlib.blake2b(content.encode(), digest_size=8).hexdigest()


def content_ids(posts: Sequence[tuple[str, str | None, datetime | None]]) -> list[str]:
    """Returns ids for a thread's posts that have none, from each one's text, author and time.

    They are the same in any export that holds the posts. An author and a time to the second
    identify a post even after an edit. Otherwise the text counts too, and identical posts are
    numbered.
    """
    moments = Counter(post[1:] for post in posts)
    seen: dict[str, int] = {}
    ids = []
    for text, author, time in posts:
        exact = author and is_exact(time) and moments[author, time] == 1
        key = digest("" if exact else text, author or "", str(time))
        seen[key] = count = seen.get(key, 0) + 1
        ids.append(key if count == 1 else f"{key}-{count}")
    return ids


def is_exact(time: datetime | None) -> bool:
    """Returns whether a time is evidently known to the second."""
    return bool(time and (time.second or time.microsecond))


def is_content_id(post_id: str) -> bool:
    """Returns whether an id has the shape of those that `content_ids` makes."""
    return bool(_CONTENT_ID.fullmatch(post_id))


def with_ids(posts: Sequence[Post]) -> list[Post]:
    """Returns the posts, with an id made from its content for each that had none."""
    made = iter(content_ids([(p.text, p.author, p.time) for p in posts if not p.id]))
    return [post if post.id else replace(post, id=next(made)) for post in posts]
