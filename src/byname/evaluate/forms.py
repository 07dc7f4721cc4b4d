"""Mentions as they are scored: where they are, and the normalised forms they stand for.

A gold mention and a predicted one agree when their sets of forms meet.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from byname.errors import BynameError
from byname.ids import PIVOT
from byname.kb import Bases
from byname.text import fold

Record = dict[str, Any]
Form = tuple[str, str]

_HANDLE = re.compile(r"@\w+")


class Place(NamedTuple):
    thread: str
    post: str
    start: int
    end: int


class Scored(NamedTuple):
    surface: str
    label: str  # its title or name, for people to read
    identity: object  # equal for the mentions that its file gathers as one thing
    pages: frozenset[Form]  # empty without a page
    forms: frozenset[Form]  # the pages, and the names that count in their place


def scored(threads: Iterable[Record], bases: Bases, *, gold: bool) -> dict[Place, Scored]:
    """A file's mentions by place. Titles follow the bases' redirects and language links."""

    @cache
    def page_of(wiki: str, title: str) -> Form:
        if page := bases.page(title, wiki):
            wiki, title = (PIVOT, page.english_title) if page.english_title else (wiki, page.title)
            if wiki != page.wiki and (english := bases.page(title, wiki)) and english.wiki == wiki:
                title = english.title
        return f"page in {wiki}", fold(title)

    found = {place: rest for thread in threads for place, *rest in _mentions(thread)}
    fullest: defaultdict[tuple[str, Any], str] = defaultdict(str)
    for place, (surface, mention, _) in found.items():
        key = place.thread, mention.get("name")
        fullest[key] = max(fullest[key], fold(surface), key=len)
    result = {}
    for place, (surface, mention, wiki) in found.items():
        title, name, qid = mention.get("title"), mention.get("name"), mention.get("qid")
        titles = list(filter(None, [title, *mention.get("former_titles", ())]))
        pages = {page_of(wiki, t) for t in titles} | ({("qid", qid)} if qid else set())
        if not gold:
            form = fold(title or name or "")
            names = {("any", form)} | (set() if pages else {("local", form), ("local", "*")})
        elif pages:
            names = {("local", fold(t)) for t in titles}
        elif name:
            names = {("any", fold(name)), ("local", fullest[place.thread, name])}
        else:
            names = {("local", "*")}
        identity = mention.get("entity") or qid or title or name or place
        label = title or name or qid or "no page"
        result[place] = Scored(surface, label, identity, frozenset(pages), frozenset(pages | names))
    return result


def _mentions(thread: Record) -> Iterator[tuple[Place, Any, Any, Any]]:
    """The place, text, fields and wiki of each mention, less its # and unless it is an @handle."""
    try:
        for post in thread["posts"]:
            text = post["text"]
            handles = {i for match in _HANDLE.finditer(text) for i in range(*match.span())}
            for mention in post.get("mentions") or ():
                start, end = mention["start"] + (text[mention["start"]] == "#"), mention["end"]
                if start not in handles and text[start : start + 1] != "@":
                    place = Place(str(thread["id"]), str(post["id"]), start, end)
                    wiki = mention.get("wiki") or thread.get("lang") or PIVOT
                    yield place, text[start:end], mention, wiki
    except (KeyError, IndexError, TypeError) as error:
        raise BynameError(
            f"thread {thread.get('id')!r} needs an id and posts with id, text and mentions "
            f"whose start and end lie in the text ({type(error).__name__}: {error})"
        ) from None
