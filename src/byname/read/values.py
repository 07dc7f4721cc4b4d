"""Texts and ids, whatever type a file gave them."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from byname.model import Post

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
    if value is None or isinstance(value, list | dict) or value != value:  # the last is NaN
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return encodable(str(value))


def digest(*parts: str) -> str:
    """An id that depends on content alone, not on white space or how accents are encoded."""
    content = unicodedata.normalize("NFC", "\0".join(" ".join(part.split()) for part in parts))
    return hashlib.blake2b(content.encode(), digest_size=8).hexdigest()


def _content_ids(posts: Sequence[Post]) -> list[str]:
    """Ids for a thread's posts that have none, the same in any export that holds them.

    An author and a time to the second identify a post even after an edit. Otherwise the text
    counts too, and identical posts are numbered.
    """
    moments = Counter((post.author, post.time) for post in posts)
    seen: Counter[str] = Counter()
    ids = []
    for post in posts:
        exact = post.author and post.time and (post.time.second or post.time.microsecond)
        text = "" if exact and moments[post.author, post.time] == 1 else post.text
        key = digest(text, post.author or "", str(post.time))
        seen[key] += 1
        ids.append(key if seen[key] == 1 else f"{key}-{seen[key]}")
    return ids


def with_ids(posts: Sequence[Post]) -> list[Post]:
    """The same posts, with an id for each that had an empty one."""
    made = iter(_content_ids([post for post in posts if not post.id]))
    return [post if post.id else replace(post, id=next(made)) for post in posts]
