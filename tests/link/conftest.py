import re
from functools import cache

import pytest

from byname.kb import Bases
from byname.link import open_method
from byname.model import Post, Span, Thread

TYPES = {"P": "PER", "O": "ORG", "L": "LOC", "M": "MISC"}
MARKED = re.compile(r"\[([^\[\]|]+)\|([POLM])(\.\d+)?\]")


def marked(line):
    """Reads `[Ada|P]` as a sure span of the recogniser's, and `[Ada|P.3]` as a hint."""
    text, spans, position = "", [], 0
    for match in MARKED.finditer(line):
        text += line[position : match.start()]
        start, text, position = len(text), text + match[1], match.end()
        spans.append(Span(start, len(text), TYPES[match[2]], float(match[3] or 0.98)))
    return text + line[position:], spans


@cache
def method(bases):
    return open_method("default", (), bases)


@pytest.fixture(scope="session")
def starter():
    return Bases()


@pytest.fixture(scope="session")
def link(starter):
    """Links marked lines as a thread, and gives each post's mentions."""

    def run(*lines, lang="en", bases=starter, parents=None, given=False, explain=False):
        texts, spans = zip(*map(marked, lines), strict=True)
        parents = parents or [None, *["p0"] * len(lines)]
        posts = tuple(Post(f"p{i}", text, parents[i]) for i, text in enumerate(texts))
        return method(bases)([Thread("t", posts, lang)], [spans], given=given, explain=explain)

    return run


@pytest.fixture(scope="session")
def last(link):
    """The last post's surfaces with their names; `~` marks a name without a page."""

    def run(*lines, **options):
        mentions = link(*lines, **options)[-1]
        return {m.surface: m.name if m.title else f"~{m.name}" for m in mentions}

    return run
