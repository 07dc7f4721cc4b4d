"""Disqus exports: <thread> for each page and <post> for each comment, side by side."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from byname.errors import BynameError
from byname.read.export import Export
from byname.read.fields.markup import from_html, unescape
from byname.read.fields.times import Clock
from byname.read.formats.source import located
from byname.read.formats.xmlfile import Record, child_text


def add_forum(records: Iterable[Record], export: Export, clock: Clock) -> None:
    """Disqus lists every address a page was ever shown at, so those without comments are left."""
    pages, discussed = [], set()
    for _, line, element in records:
        if element.tag == "thread":
            pages.append((line, element))
            continue
        with located(export.name, line):
            discussed.add(thread := _id(element.find("thread")))
            _add_comment(element, thread, export, clock)
    for line, page in pages:
        if _id(page) not in discussed:
            export.left_out["pages without comments"] += 1
            continue
        with located(export.name, line):
            export.add_article(
                _id(page),
                unescape(child_text(page, "title")),
                from_html(child_text(page, "message")).text,
                author=_author(page),
                time=clock.read(child_text(page, "createdAt")),
            )


def _add_comment(post: Element, thread: str, export: Export, clock: Clock) -> None:
    if not thread:
        raise BynameError("this <post> names no <thread>")
    if child_text(post, "isSpam") == "true":
        export.left_out["spam"] += 1
    elif child_text(post, "isDeleted") == "true":
        export.left_out["deleted"] += 1
    else:
        export.add_comment(
            thread,
            from_html(child_text(post, "message")),
            id=_id(post),
            parent=_id(post.find("parent")),
            author=_author(post),
            time=clock.read(child_text(post, "createdAt")),
        )


def _id(element: Element | None) -> str:
    return "" if element is None else element.get("dsq:id", "")


def _author(element: Element) -> str:
    return child_text(element, "author/username", "author/name")
