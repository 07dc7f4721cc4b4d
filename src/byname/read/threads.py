"""Threads in byname's own JSON, and plain text as a thread of one post."""

import re
from dataclasses import replace
from typing import Any

from byname.errors import BynameError
from byname.model import TYPES, Mention, Post, Thread
from byname.read import limits
from byname.read.fields.times import Clock
from byname.read.formats.frames import Cells, flattened
from byname.read.quotes import Offsets, joined, mark_quotes, marked_quotes
from byname.read.values import ROOT, as_text, digest, encodable, with_ids

_LANGUAGE_TAG = re.compile(r"([a-zA-Z]{2,3})(?:[-_][\w-]+)?")
_THREAD_KEYS = {"id", "lang", "posts"}
_POST_KEYS = {"id", "text", "parent", "author", "time", "quotes", "mentions"}


def text_thread(text: str, source: str | None = None) -> Thread:
    """Returns a thread of one post, with an id made from its text.

    `source` is the name of its file. Raises BynameError if the text is too long.
    """
    limits.check_post(text)
    text = encodable(text)
    return Thread(digest(text), (Post(ROOT, text, source=source),))


def parse_thread(
    data: object,
    *,
    mentions: bool = False,
    partial: bool = False,
    clock: Clock | None = None,
    origin: tuple[str | None, int | None] = (None, None),
) -> Thread:
    """Returns the thread that a JSON object holds. Unknown keys become columns.

    `mentions` takes over the spans that the posts give. `partial` leaves out `complete`. `clock`
    reads the times, and `origin` is the posts' `source` and `row`. Raises BynameError, naming the
    field, if the object is no valid thread.
    """
    if not isinstance(data, dict) or not isinstance(data.get("posts"), list) or not data["posts"]:
        raise BynameError(
            'a thread needs "posts", a list that starts with the article, '
            'as in {"id": "t1", "posts": [{"id": "p0", "text": "..."}]}'
        )
    limits.check(len(data["posts"]), limits.THREAD_POSTS, "posts in one thread")
    clock = clock or Clock()
    posts, taken = [], set()
    for position, fields in enumerate(data["posts"]):
        try:
            post = _post(fields, clock, mentions, origin, is_comment=position > 0)
            if post.id and post.id in taken:
                raise BynameError(f'an earlier post of this thread has the "id" {post.id!r:.60}')
        except BynameError as error:
            raise BynameError(f"posts[{position}]: {error}") from None
        posts.append(post)
        taken.add(post.id)
    if shared := _columns(data, _THREAD_KEYS):
        posts[0] = replace(posts[0], columns={**shared, **posts[0].columns})
    ordered = tuple(with_ids(posts))
    limits.check_thread(ordered)
    name = _label(data, "id") or digest(*(post.text for post in ordered))
    thread = Thread(name, ordered, language_code(_label(data, "lang")))
    return thread if partial else complete(thread)


def complete(thread: Thread) -> Thread:
    """Returns a whole thread with its reply tree mended and its repeated passages marked.

    A comment hangs under the root if it has no parent, if its parent is missing, or if it has the
    lowest id in a cycle of replies.
    """
    if len(thread.posts) < 2:
        return thread
    root, *comments = thread.posts
    parents = {post.id: post.parent or root.id for post in comments}
    rooted = {root.id}
    for post in comments:
        path: dict[str, int] = {}
        at = post.id
        while at in parents and at not in rooted and at not in path:
            path[at] = len(path)
            at = parents[at]
        if at not in rooted:
            loose = min(list(path)[path[at] :]) if at in path else next(reversed(path))
            parents[loose] = root.id
        rooted.update(path)
    mended = (
        p if p.parent == parents[p.id] else replace(p, parent=parents[p.id]) for p in comments
    )
    return mark_quotes(replace(thread, posts=(root, *mended)))


def language_code(tag: str | None) -> str | None:
    """Returns the language of a tag such as nl-BE or NL. Raises BynameError if it is no tag."""
    if not tag:
        return None
    if not (code := _LANGUAGE_TAG.fullmatch(tag.strip())):
        raise BynameError(f'"lang" must be a code such as en, nl or it, not {tag!r:.40}')
    return code[1].lower()


def _columns(fields: dict[str, Any], own: set[str]) -> Cells:
    if own.issuperset(fields):
        return {}
    cells = flattened({str(key): value for key, value in fields.items() if key not in own})
    return {encodable(k): encodable(v) if isinstance(v, str) else v for k, v in cells.items()}


def _post(
    fields: object,
    clock: Clock,
    mentions: bool,
    origin: tuple[str | None, int | None],
    *,
    is_comment: bool,
) -> Post:
    if not isinstance(fields, dict):
        raise BynameError('a post must be an object with "text"')
    if not isinstance(text := fields.get("text"), str):
        raise BynameError(f'"text" {"must be a string" if "text" in fields else "is missing"}')
    limits.check_post(text)
    text = encodable(text)
    quotes = [_offsets(quote, text, '"quotes"') for quote in _list(fields, "quotes")]
    return Post(
        id=_label(fields, "id") or ("" if is_comment else ROOT),
        text=text,
        parent=_label(fields, "parent") if is_comment else None,
        author=_label(fields, "author"),
        time=clock.read(time) if (time := _label(fields, "time")) else None,
        quotes=joined(quotes) if "quotes" in fields or not is_comment else marked_quotes(text),
        mentions=tuple(_mention(m, text) for m in _list(fields, "mentions")) if mentions else (),
        columns=_columns(fields, _POST_KEYS),
        source=origin[0],
        row=origin[1],
    )


def _mention(fields: object, text: str) -> Mention:
    if not isinstance(fields, dict):
        raise BynameError('each of "mentions" must be an object with "start" and "end"')
    start, end = _offsets([fields.get("start"), fields.get("end")], text, '"mentions"')
    surface, kind = text[start:end], (_label(fields, "type") or "").upper()
    if (given := _label(fields, "surface")) and given != surface:
        raise BynameError(
            f'a mention has the "surface" {given!r:.60}, but the text from {start} to {end} is '
            f"{surface!r:.60}; offsets count characters, as Python does"
        )
    if kind and kind not in TYPES:
        raise BynameError(f'a mention has the "type" {kind!r:.20}; use {", ".join(TYPES)} or none')
    return Mention(start, end, surface, kind or None)


def _offsets(pair: object, text: str, field: str) -> Offsets:
    match pair:
        case [int(start), int(end)] if 0 <= start < end <= len(text):
            return int(start), int(end)
    raise BynameError(
        f"{field} needs a start and an end with 0 <= start < end <= {len(text)}, not {pair!r:.60}"
    )


def _label(fields: dict[str, Any], key: str) -> str | None:
    value = fields.get(key)
    if isinstance(value, list | dict | bool):
        raise BynameError(f'"{key}" must be a string')
    return as_text(value) or None


def _list(fields: dict[str, Any], key: str) -> list[Any]:
    value = fields.get(key) or []
    if not isinstance(value, list):
        raise BynameError(f'"{key}" must be a list')
    return value
