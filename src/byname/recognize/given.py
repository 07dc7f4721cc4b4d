"""Spans from the mentions that the input gives."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import takewhile

from byname.model import Mention, Post, Span
from byname.recognize import Recognizer


def given_spans(posts: Sequence[Post], recognizer: Recognizer) -> list[list[Span]]:
    """One span for each given mention. A missing type comes from the recogniser."""
    found = recognizer.find([p.text if any(not m.type for m in p.mentions) else "" for p in posts])
    return [
        [Span(m.start, m.end, m.type or _type_at(m, spans)) for m in post.mentions]
        for post, spans in zip(posts, found, strict=True)
    ]


def _type_at(mention: Mention, spans: Sequence[Span]) -> str:
    """The type of the span that covers most of the mention; MISC if none touches it."""
    first = bisect_right(spans, mention.start, key=lambda span: span.end)
    later = (spans[i] for i in range(first, len(spans)))
    best = max(
        takewhile(lambda span: span.start < mention.end, later),
        key=lambda span: min(span.end, mention.end) - max(span.start, mention.start),
        default=None,
    )
    return best.type if best else "MISC"
