"""Other edges for the recogniser's spans, where the bases or the thread know the name that way."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from byname.link import boundaries
from byname.link.candidates import KNOWN, NAMING, TITLE, CandidateSource
from byname.link.proposal import Origin, Proposal, Proposals
from byname.link.spellings import key_of
from byname.model import SURE, Span

SHAKY = 0.15  # a span that scores less gets no other edges
LONGEST_GAP = 12  # characters between two spans that may be one name

_LOOSE_NUMBER = re.compile(r"(?:\d| i)$")  # which may as well belong to the sentence


class _Placed(NamedTuple):
    """A possible span in a post, the recogniser's span that it came from, and its key."""

    post: int
    start: int
    end: int
    span: Span
    key: str


def add_alternatives(
    texts: Sequence[str], found: list[Proposals], names: list[set[str]], source: CandidateSource
) -> None:
    """Adds the known names inside an unknown one, and the known names that a span is part of."""
    spans = [
        _Placed(post, start, end, span, key_of(text[start:end]))
        for post, (text, proposals) in enumerate(zip(texts, found, strict=True))
        for (start, end), (_, span, _) in sorted(proposals.items())
        if span and span.score >= SHAKY
    ]
    known = source.sources({placed.key for placed in spans})
    parts = [
        _placed(texts, whole, whole.start + first, whole.start + last)
        for whole in spans
        if not known[whole.key] & (NAMING if whole.key.isalnum() else TITLE)
        for first, last in boundaries.parts(texts[whole.post][whole.start : whole.end])
    ]
    neighbours = list(_neighbours(texts, spans))
    longer = [
        _placed(texts, a, a.start, b.end) for a, gap, b in neighbours if boundaries.is_joined(gap)
    ]
    for placed in spans:
        if end := boundaries.with_ending(texts[placed.post], placed.end):
            longer.append(_placed(texts, placed, placed.start, end))
    known = source.sources({placed.key for placed in (*parts, *longer)})
    for origin, bits, some in ((Origin.PART, KNOWN, parts), (Origin.EXTENDED, NAMING, longer)):
        for post, start, end, span, key in some:
            if len(key) > 1 and (known[key] & bits or key in names[post]):
                found[post].setdefault((start, end), Proposal(origin, span))
    _follow_titles(found, [p for p in longer if known[p.key] & TITLE])
    _split_titles(found, [p for p in parts if known[p.key] & TITLE and " " in p.key], spans)
    _join_pairs(found, neighbours, source)


def _placed(texts: Sequence[str], origin: _Placed, start: int, end: int) -> _Placed:
    return _Placed(origin.post, start, end, origin.span, key_of(texts[origin.post][start:end]))


def _neighbours(
    texts: Sequence[str], spans: list[_Placed]
) -> Iterator[tuple[_Placed, str, _Placed]]:
    """Each span after the sure one that closely precedes it, with the text between them."""
    before = None
    for placed in spans:
        is_same_post = before is not None and before.post == placed.post
        if before and is_same_post and 0 < placed.start - before.end <= LONGEST_GAP:
            yield before, texts[placed.post][before.end : placed.start], placed
        if placed.span.score >= SURE or not is_same_post:
            before = placed


def _follow_titles(found: list[Proposals], titles: list[_Placed]) -> None:
    """Puts a page's title in the place of the sure spans that it begins with and takes in."""
    for post, start, end, span, key in titles:
        is_possessive = key.endswith("'s") and span.type == "PER"
        if span.score >= SURE and not is_possessive and not _LOOSE_NUMBER.search(key):
            for place in [(a, b) for a, b in found[post] if start <= a and b <= end]:
                del found[post][place]
            found[post][start, end] = Proposal(Origin.RECOGNIZER, span)


def _split_titles(found: list[Proposals], titles: list[_Placed], spans: list[_Placed]) -> None:
    """Splits a span that consists of two titles of several words each."""
    ends = {(title.post, title.start): title.end for title in titles}
    for post, start, end, span, _ in spans if ends else ():
        if (cut := ends.get((post, start))) and ends.get((post, cut + 1)) == end:
            found[post].pop((start, end), None)
            found[post][start, cut] = found[post][cut + 1, end] = Proposal(Origin.RECOGNIZER, span)


def _join(proposals: Proposals, first: _Placed, second: _Placed) -> None:
    if first[1:3] in proposals and second[1:3] in proposals:
        del proposals[second[1:3]]
        proposals[first.start, second.end] = proposals.pop(first[1:3])


def _join_pairs(
    found: list[Proposals], neighbours: list[tuple[_Placed, str, _Placed]], source: CandidateSource
) -> None:
    """Joins a surname to the first name after it, and looks a town up with its state."""
    pairs = [(a, b, (a.span.type, gap, b.span.type)) for a, gap, b in neighbours]
    people = [(a, b, f"{b.key} {a.key}") for a, b, kind in pairs if kind == ("PER", " ", "PER")]
    towns = [(a, f"{a.key}, {b.key}") for a, b, kind in pairs if kind == ("LOC", ", ", "LOC")]
    known = source.sources({row[2] for row in people} | {row[1] for row in towns}, everywhere=True)
    for surname, name, key in people:
        if known[key] & TITLE:
            _join(found[name.post], surname, name)
    for town, key in towns:
        if known[key] & NAMING and (proposal := found[town.post].get(town[1:3])):
            found[town.post][town[1:3]] = proposal._replace(key=key)
