"""What is right for a labelled mention, in the terms of the linker's tables."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from byname.arrays import text_hash
from byname.kb import Bases, Page, bare_title
from byname.kb.index import title_hash
from byname.kb.values import STARTER
from byname.link.spellings import key_of
from byname.model import Post, Span
from training.labels.sources import Record

_HANDLE = re.compile(r"@\w*$")


class Gold(NamedTuple):
    """A labelled mention's meaning."""

    identity: int  # equal for the mentions of one thing
    pages: frozenset[int]  # the `entity` numbers under which the bases have its page
    names: frozenset[int]  # the `entity` numbers of the right names without a page
    is_anonymous: bool  # it has neither a page nor a stated name


Labels = dict[tuple[int, int], Gold]  # of one post, by offsets


class Item(NamedTuple):
    """A post with its recognised spans, and its labels if it has been labelled."""

    post: Post
    spans: list[Span]
    labels: Labels | None
    is_typical: bool  # it was not chosen for being hard, nor changed
    is_partial: bool = False  # it may have more names than its labels


class GoldReader:
    """Reads labels. Their titles are from memory, so they are looked up in `bases`."""

    def __init__(self, bases: Bases) -> None:
        self.bases = bases
        self.pages = cache(self._find_pages)

    def __call__(self, thread: Record) -> list[Labels | None]:
        """Each post's labels, or None for a post that was not labelled."""
        fullest: defaultdict[object, str] = defaultdict(str)
        for post in thread["posts"]:
            for m in post.get("mentions", ()):
                surface = post["text"][m["start"] : m["end"]].removeprefix("#")
                fullest[_who(m, surface)] = max(fullest[_who(m, surface)], surface, key=len)
        return [
            self._labels(thread, p, fullest) if "mentions" in p else None for p in thread["posts"]
        ]

    def _labels(self, thread: Record, post: Record, fullest: dict[object, str]) -> Labels:
        text, labels = post["text"], {}
        for m in post["mentions"]:
            start, end = m["start"] + (text[m["start"]] == "#"), m["end"]
            if _HANDLE.search(text[max(0, start - 30) : start + 1]):
                continue
            who, wiki = _who(m, text[start:end]), m.get("wiki") or thread["lang"]
            titles = [m["title"], *m.get("former_titles", ())] if m.get("title") else []
            names = [*titles, *map(bare_title, titles)] or [m.get("name") or "", fullest[who]]
            sought = titles or [
                name for name in names if " " in name or m.get("type", "PER") != "PER"
            ]
            pages = frozenset().union(*(self.pages(t, wiki, m.get("type")) for t in sought))
            identity = min(pages) if pages else text_hash(str(who) + thread["id"] * ("person" in m))
            right = frozenset(text_hash(key_of(name)) for name in names)
            labels[start, end] = Gold(identity, pages, right, not titles and not m.get("name"))
        return labels

    def _find_pages(self, title: str, wiki: str, kind: str | None) -> frozenset[int]:
        page = self.bases.page(title, wiki) or self.bases.page(title, "en")
        sitelinks = list(self.bases.sitelinks(page)) if page else []
        if not any(sitelink.origin == STARTER for sitelink in sitelinks) and (
            not page or title == bare_title(title)
        ):
            sitelinks += self._under_another_qualifier(bare_title(title), wiki, kind)
        titles = [(sitelink.wiki, sitelink.title) for sitelink in sitelinks]
        titles += [
            ("en", sitelink.english_title) for sitelink in sitelinks if sitelink.english_title
        ]
        return frozenset(title_hash(*title) for title in titles)

    def _under_another_qualifier(self, name: str, wiki: str, kind: str | None) -> list[Page]:
        pages = {
            match.page.english_title or match.page.title: match.page
            for base in self.bases.in_order(wiki)
            if base.about.origin == STARTER
            for match in base.lookup(name)
            if match.source in ("title", "bare", "alias") and kind in (None, match.page.type)
            if match.source != "alias" or " " in name
        }
        return list(pages.values()) if len(pages) == 1 else []


def _who(mention: Record, surface: str) -> object:
    fields = ("title", "name", "person", "entity")
    return next((mention[name] for name in fields if mention.get(name)), key_of(surface))
