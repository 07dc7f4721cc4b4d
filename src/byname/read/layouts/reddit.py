"""Reddit: the API's listings, and Pushshift's submissions and comments."""

import re
from typing import Any

from byname.errors import BynameError
from byname.read.export import Export
from byname.read.fields.markup import Text, unescape
from byname.read.fields.times import Clock
from byname.read.values import as_text

_KIND_PREFIX = re.compile(r"^t[13]_")
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


def is_reddit(record: dict[str, Any]) -> bool:
    if record.get("kind") in ("Listing", "t1", "t3"):
        return "data" in record
    return {"link_id", "body"} <= record.keys() or {"selftext", "title"} <= record.keys()


def add_reddit(record: dict[str, Any], export: Export, clock: Clock) -> None:
    """Adds a listing, submission or comment, with the replies below it at any depth."""
    waiting: list[Any] = [record]
    while waiting:
        thing = waiting.pop()
        data = thing.get("data", thing) if isinstance(thing, dict) else None
        if not isinstance(data, dict):
            raise BynameError(f"expected a Reddit listing, submission or comment: {thing!r:.40}")
        children = data.get("children")
        if thing.get("kind") == "more":
            hidden = len(children) if isinstance(children, list) else 0
            count = data["count"] if isinstance(data.get("count"), int) else 0
            export.left_out["comments that Reddit did not load"] += max(count, hidden)
        elif isinstance(children, list):
            waiting += reversed(children)
        else:
            _add(data, export, clock)
            replies = data.get("replies") or []
            waiting += reversed(replies) if isinstance(replies, list) else [replies]


def _add(data: dict[str, Any], export: Export, clock: Clock) -> None:
    id, author = bare_id(data.get("id")), as_text(data.get("author"))
    time = clock.read(as_text(data.get("created_utc") or data.get("created")))
    if "body" in data and data.get("link_id"):
        thread, parent = bare_id(data["link_id"]), bare_id(data.get("parent_id"))
        parent = "" if parent == thread else parent
        text = Text(_text(data["body"]))
        export.add_comment(thread, text, id=id, parent=parent, author=author, time=time)
    elif "title" in data and id:
        title, body = _text(data["title"]), _text(data.get("selftext"))
        export.add_article(id, title, body, author=author, time=time)
    else:
        raise BynameError(
            'a Reddit comment needs "body" and "link_id", a submission "title" and "id"'
        )


def bare_id(value: object) -> str:
    """An id without its kind (t1_). Pushshift sometimes gives these base-36 ids as numbers."""
    if not isinstance(value, int) or not 0 < value < 36**13:
        return _KIND_PREFIX.sub("", as_text(value))
    return "".join(_DIGITS[value // 36**place % 36] for place in range(12, -1, -1)).lstrip("0")


def _text(value: object) -> str:
    """Reddit escapes Markdown, which has entities of its own, such as the blank `&#x200B;`."""
    return unescape(unescape(as_text(value))).strip()
