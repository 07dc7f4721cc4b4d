"""The spans that may be names: the recogniser's, other edges for them, and those that it missed.

They overlap. The linker scores them together with their candidates, and `decode` chooses.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from byname.link import boundaries
from byname.link.alternatives import add_alternatives
from byname.link.candidates import TITLE, CandidateSource
from byname.link.missed import add_missed
from byname.link.own import OwnNames
from byname.link.proposal import Origin, Proposal, Proposals
from byname.link.spellings import LONGEST_NAME, key_of
from byname.link.words import Words
from byname.model import SURE, Span
from byname.text import language

_WORD = re.compile(r"[^\W\d_]{3,}")


def propose(
    texts: Sequence[str], spans: Sequence[Sequence[Span]], words: Words, source: CandidateSource,
    own: OwnNames,
) -> list[Proposals]:  # fmt: skip
    """Returns each post's proposals. `texts` have their addresses blanked."""
    found = _recognized(texts, spans, words.langs, source)
    threads = words.thread.tolist()
    names: defaultdict[int, set[str]] = defaultdict(set)
    for thread, text, proposals in zip(threads, texts, found, strict=True):
        for (start, end), (_, span, _) in proposals.items():
            if span and span.score >= SURE:
                names[thread].add(key := key_of(text[start:end]))
                if span.type == "PER" and not key.isalpha():
                    names[thread].update(_WORD.findall(key))
    add_alternatives(texts, found, [names[thread] for thread in threads], source)
    add_missed(texts, found, names, words, source)
    _add_own(found, list(own.find(texts, words)))
    return found


def _add_own(found: list[Proposals], stated: list[tuple[int, int, int, str]]) -> None:
    """Adds the user's own names, but for a surname at the end of someone else's full name."""
    starts = {(post, start) for post, start, _, _ in stated}
    people = {
        (post, end): start
        for post in {post for post, *_ in stated}
        for (start, end), (origin, span, _) in found[post].items()
        if origin == Origin.RECOGNIZER and span and span.type == "PER" and span.score > 0.8
        if (post, start) not in starts
    }
    for post, start, end, key in stated:
        if " " in key or people.get((post, end), start) >= start:
            before = found[post].get((start, end))
            found[post][start, end] = Proposal(Origin.OWN, before and before.span, key)


def _recognized(
    texts: Sequence[str], spans: Sequence[Sequence[Span]], langs: Sequence[str],
    source: CandidateSource,
) -> list[Proposals]:  # fmt: skip
    """The recogniser's spans, tidied unless a page's title has what would be taken off."""
    edges: list[tuple[int, Span, str | None, list[boundaries.Offsets]]] = []
    for post, (text, some) in enumerate(zip(texts, spans, strict=True)):
        for span in some:
            surface = text[span.start : span.end]
            if _is_no_name(text, span, langs[post]):
                continue
            if surface.isalnum():
                edges.append((post, span, None, [span[:2]]))
            elif len(surface) <= LONGEST_NAME:
                tidy = list(_tidied(text, span, langs[post]))
                edges.append((post, span, None if tidy == [span[:2]] else key_of(surface), tidy))
    known = source.sources({key for _, _, key, _ in edges if key})
    found: list[Proposals] = [{} for _ in texts]
    for post, span, key, tidy in edges:
        is_title = key and known[key] & TITLE and not texts[post][span.start].isspace()
        for start, end in [span[:2]] if is_title else tidy:
            place = boundaries.completed(texts[post], start, end, span.type == "PER")
            if (same := found[post].get(place)) and same.span:
                best = max(span, same.span, key=lambda span: span.score)
                span = best._replace(score=min(1, span.score + same.span.score))
            found[post][place] = Proposal(Origin.RECOGNIZER, span)
    return found


def _is_no_name(text: str, span: Span, lang: str) -> bool:
    """A nationality, or a function word without an article in a text that is all in capitals."""
    key, words = key_of(text[span.start : span.end]), language(lang).words
    if key in words("stopwords") and " " in text and text.isupper():
        return words("articles").isdisjoint(
            key_of(text[max(0, span.start - 9) : span.start]).split()[-1:]
        )
    return span.type != "PER" and key in words("nationalities")


def _tidied(text: str, span: Span, lang: str) -> Iterator[boundaries.Offsets]:
    for start, end in boundaries.lines(text, span.start, span.end):
        first, last = boundaries.trimmed(text[start:end], span.type == "PER", lang)
        if first < last:
            yield start + first, start + last
