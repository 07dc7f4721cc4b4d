"""The spans that may be names: the recogniser's, other edges for them, and those that it missed.

They overlap. The linker scores them together with their candidates, and `decode` chooses.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from byname.arrays import pair
from byname.kb.index import source_bits
from byname.link import boundaries
from byname.link.candidates import NAMING, TITLE, CandidateSource
from byname.link.own import OwnNames
from byname.link.spellings import LONGEST_NAME, key_of
from byname.link.words import Words
from byname.model import SURE, Span
from byname.text.vocabulary import word_hash

SHAKY = 0.15  # a span that scores less gets no other edges
MOST_ORDINARY = 0.5  # of a word that is looked up although the recogniser passed it over

_KNOWN = NAMING | source_bits("surname")
_WORD = re.compile(r"[^\W\d_]{3,}")


class Origin(IntEnum):
    """Who proposed a span."""

    RECOGNIZER = 0
    PART = 1  # of a longer span
    EXTENDED = 2  # to a name that a base has
    THREAD = 3  # a word of a name elsewhere in the thread
    BASE = 4  # a word that the starter base has as a name
    OWN = 5  # a name that the user stated


class Proposal(NamedTuple):
    """A span that may be a name. `span` is the recogniser's that it came from, if any."""

    origin: Origin
    span: Span | None
    key: str | None = None  # what to look up, if that is not what is typed


Proposals = dict[tuple[int, int], Proposal]  # of one post, by start and end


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
    _add_other_edges(texts, found, [names[thread] for thread in threads], source)
    _add_missed(texts, found, names, words, source)
    for post, start, end, key in own.find(texts, words):
        found[post][start, end] = Proposal(
            Origin.OWN, found[post].get((start, end), (0, None))[1], key
        )
    return found


def _recognized(
    texts: Sequence[str], spans: Sequence[Sequence[Span]], langs: Sequence[str],
    source: CandidateSource,
) -> list[Proposals]:  # fmt: skip
    """The recogniser's spans, tidied unless a page's title has what would be taken off."""
    edges: list[tuple[int, Span, str | None, list[boundaries.Offsets]]] = []
    for post, (text, some) in enumerate(zip(texts, spans, strict=True)):
        for span in some:
            surface = text[span.start : span.end]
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


def _tidied(text: str, span: Span, lang: str) -> Iterator[boundaries.Offsets]:
    for start, end in boundaries.lines(text, span.start, span.end):
        first, last = boundaries.trimmed(text[start:end], span.type == "PER", lang)
        if first < last:
            yield start + first, start + last


def _add_other_edges(
    texts: Sequence[str], found: list[Proposals], names: list[set[str]], source: CandidateSource
) -> None:
    """Adds the known names inside an unknown one, and the known names that a span is part of."""
    inner, outer, qualified = [], [], []
    for post, (text, proposals) in enumerate(zip(texts, found, strict=True)):
        before: tuple[int, int, Span] | None = None
        for (start, end), (_, span, _) in sorted(proposals.items()):
            if not span or span.score < SHAKY:
                continue
            if not (surface := text[start:end]).isalnum():
                inner.append((post, start, span, surface, key_of(surface)))
            if longer := boundaries.with_ending(text, end):
                outer.append((post, start, longer, span, key_of(text[start:longer])))
            if before and 0 < start - before[1] <= 12:
                gap, key = text[before[1] : start], key_of(text[before[0] : end])
                if gap == ", " and span.type == before[2].type == "LOC":
                    qualified.append((post, before[:2], key))
                elif boundaries.is_joined(gap):
                    outer.append((post, before[0], end, before[2], key))
            before = (start, end, span) if span.score >= SURE or not before else before
    known = source.sources({row[-1] for row in (*inner, *outer)})
    parts = [
        (post, start + first, start + last, span, key_of(surface[first:last]))
        for post, start, span, surface, key in inner
        if not known[key] & TITLE
        for first, last in boundaries.parts(surface)
    ]
    known |= source.sources({row[-1] for row in parts})
    for post, start, end, span, key in parts:
        if len(key) > 1 and (known[key] & _KNOWN or key in names[post]):
            found[post].setdefault((start, end), Proposal(Origin.PART, span))
    for post, start, end, span, key in outer:
        if known[key] & NAMING or key in names[post]:
            found[post].setdefault((start, end), Proposal(Origin.EXTENDED, span))
    known = source.sources({row[-1] for row in qualified}, everywhere=True)
    for post, place, key in qualified:
        if known[key] & NAMING:  # "Paris" in "Paris, Texas"
            found[post][place] = found[post][place]._replace(key=key)


def _add_missed(
    texts: Sequence[str], found: list[Proposals], names: dict[int, set[str]], words: Words,
    source: CandidateSource,
) -> None:  # fmt: skip
    """Adds the words that are names elsewhere in the thread, or in the starter base."""
    named = [(t, word_hash(key)) for t, keys in names.items() for key in keys if key.isalpha()]
    thread, hashes = np.array(named, np.int64).reshape(-1, 2).T
    in_thread = np.isin(
        pair(words.thread[words.post], words.hashes[words.word]), pair(thread, hashes)
    )
    in_thread &= words.ordinary < 0.97
    is_odd = words.ordinary < MOST_ORDINARY
    odd = [i for i in np.unique(words.word[is_odd]).tolist() if len(words.keys[i]) > 2]
    known = source.sources([words.keys[i] for i in odd])
    in_base = np.zeros(len(words.keys), bool)
    in_base[odd] = [known[words.keys[i]] & _KNOWN for i in odd]
    hits = np.flatnonzero(in_thread | (is_odd & in_base[words.word]))
    columns = (words.post[hits].tolist(), words.word[hits].tolist(), in_thread[hits].tolist())
    last, lower, taken = -1, "", list[tuple[int, int]]()
    for post, word, is_named in zip(*columns, strict=True):
        if post != last:
            last, lower = post, texts[post].replace("İ", "I").lower()
            taken = [at for at, p in found[post].items() if p.span and p.span.score >= SURE]
        proposal = Proposal(Origin.THREAD if is_named else Origin.BASE, None)
        for start, end in _occurrences(lower, words.typed[word]):
            if (start, end) not in found[post] and not _is_inside(start, end, taken):
                found[post][start, end] = proposal


def _occurrences(text: str, word: str) -> Iterator[boundaries.Offsets]:
    end = 0
    while (start := text.find(word, end)) >= 0:
        end = start + len(word)
        if not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()):
            yield start, end


def _is_inside(start: int, end: int, spans: list[boundaries.Offsets]) -> bool:
    return any(first < end and start < last for first, last in spans)
