"""Spans from the mentions that the input gives."""

from bisect import bisect
from collections.abc import Iterator, Sequence

from byname.model import Mention, Post, Span
from byname.recognize import Recognizer


def given_spans(posts: Sequence[Post], recognizer: Recognizer) -> list[list[Span]]:
    """Returns a span for each mention of each post. A missing type comes from the recogniser."""
    found = recognizer.find([p.text if any(not m.type for m in p.mentions) else "" for p in posts])
    return [
        [
            Span(m.start, m.end, kind)
            for m, kind in zip(post.mentions, _types(post.mentions, spans), strict=True)
        ]
        for post, spans in zip(posts, found, strict=True)
    ]


def _types(mentions: Sequence[Mention], spans: Sequence[Span]) -> Iterator[str]:
    """Each mention's own type, or that of the span likeliest to cover it, or else MISC."""
    longest = max((span.end - span.start for span in spans), default=0)
    starts = [span.start for span in spans]
    for mention in mentions:
        near = spans[bisect(starts, mention.start - longest) : bisect(starts, mention.end - 1)]
        covered = [
            (span.score * (min(span.end, mention.end) - max(span.start, mention.start)), span.type)
            for span in near
            if span.end > mention.start
        ]
        yield mention.type or (max(covered)[1] if covered else "MISC")
