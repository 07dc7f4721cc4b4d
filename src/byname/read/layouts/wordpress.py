"""WordPress exports (WXR): an <item> for each post, with its comments inside."""

import re
from datetime import datetime
from xml.etree.ElementTree import Element

from byname.read.export import Export
from byname.read.fields.markup import from_html
from byname.read.fields.times import Clock
from byname.read.formats.xmlfile import child_text
from byname.read.values import digest

_NOT_SHOWN = {"0": "not approved", "spam": "spam", "trash": "deleted", "post-trashed": "deleted"}
_NOT_COMMENTS = ("pingback", "trackback")
_SHORTCODE = re.compile(r"\[/?(?:caption|gallery|embed|audio|video|playlist)\b[^\[\]]*\]")


def add_item(item: Element, export: Export, clock: Clock) -> None:
    comments = item.findall("wp:comment")
    if child_text(item, "wp:status") not in ("publish", "inherit", ""):
        export.left_out["unpublished posts"] += 1
        export.left_out["comments on unpublished posts"] += len(comments)
        return
    if child_text(item, "wp:post_type") not in ("post", "page", "") and not comments:
        export.left_out["attachments and other items"] += 1
        return
    title = from_html(child_text(item, "title")).text
    body = from_html(_SHORTCODE.sub(" ", child_text(item, "content:encoded", "description"))).text
    thread = child_text(item, "guid", "link", "wp:post_id") or digest(title, body)
    time = _time(item, clock, "wp:post_date") or clock.read(child_text(item, "pubDate"))
    export.add_article(thread, title, body, author=child_text(item, "dc:creator"), time=time)
    for comment in comments:
        if reason := _NOT_SHOWN.get(child_text(comment, "wp:comment_approved")):
            export.left_out[reason] += 1
        elif child_text(comment, "wp:comment_type") in _NOT_COMMENTS:
            export.left_out["pingbacks"] += 1
        else:
            parent = child_text(comment, "wp:comment_parent")
            export.add_comment(
                thread,
                from_html(child_text(comment, "wp:comment_content")),
                id=child_text(comment, "wp:comment_id"),
                parent="" if parent == "0" else parent,
                author=from_html(child_text(comment, "wp:comment_author")).text,
                time=_time(comment, clock, "wp:comment_date"),
            )


def _time(element: Element, clock: Clock, tag: str) -> datetime | None:
    """The time in UTC, which old exports leave at zero; then the blog's own."""
    in_utc = Clock(clock.order).read(child_text(element, f"{tag}_gmt"))
    return in_utc or clock.read(child_text(element, tag))
