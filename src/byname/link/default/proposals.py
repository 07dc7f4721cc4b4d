"""Every stretch of a thread that may be a name, for the judge to choose from."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from byname.link.default.boundaries import alternatives
from byname.link.default.cast import Form, Stretch, gather, key_of
from byname.link.default.edges import is_tidy, tidy
from byname.link.default.lexicon import Lexicon
from byname.link.default.missed import Search
from byname.link.default.reading import Reading
from byname.model import SURE, Span, Spans
from byname.text.lists import in_any_language
from byname.text.variants import NameIndex


class Proposals(NamedTuple):
    """Stretches that may overlap, and what the recogniser alone made of the thread."""

    forms: list[Form]
    recognised: list[list[Stretch]]  # for each post
    names: NameIndex[Form]  # its sure names and their likeliest titles


def propose(reading: Reading, spans: Spans, lexicon: Lexicon) -> Proposals:
    """The recogniser's spans and hints, other boundaries for them, and names it missed."""
    recognised = _tidied(reading, [_disjoint(found) for found in spans], lexicon)
    sure = gather((s for n in reading.order for s in recognised[n] if s.score >= SURE), lexicon)
    sure = [form for form in sure if not _is_nationality(form.key)]
    index = NameIndex[Form]()
    for form in sure:
        index.add(form.name, form)
        for meaning in form.meanings.pages[:1]:
            if meaning.chance > 0.5 and meaning.name != form.name:
                index.add(meaning.name, form)
    last_words = Counter(form.key.rpartition(" ")[2] for form in sure)
    keys = {form.key for form in sure} | {word for word, count in last_words.items() if count > 1}
    found: list[dict[tuple[int, int], Stretch]] = []
    for post, stretches in zip(reading.posts, recognised, strict=True):
        found.append({})
        for stretch in (*stretches, *alternatives(post, stretches, lexicon, keys)):
            found[-1].setdefault((stretch.start, stretch.end), stretch)
    covered = [
        {i for s in stretches if s.score >= SURE for i in range(*post.within(s.start, s.end))}
        for post, stretches in zip(reading.posts, recognised, strict=True)
    ]
    for stretch in Search(sure, index, lexicon).run(reading):
        first, stop = reading.posts[stretch.post].within(stretch.start, stretch.end)
        if stretch.origin == "hashtag" or stop - first > 1 or first not in covered[stretch.post]:
            found[stretch.post].setdefault((stretch.start, stretch.end), stretch)
    stretches = [
        stretch if stretch.origin == "recogniser" else _scored(stretch, recognised[number])
        for number in reading.order
        for _, stretch in sorted(found[number].items())
        if stretch.origin == "recogniser" or is_tidy(stretch, lexicon)
    ]
    forms = [form for form in gather(stretches, lexicon) if _may_be_name(form)]
    return Proposals(forms, recognised, index)


def _disjoint(spans: Sequence[Span]) -> list[Span]:
    kept: list[Span] = []
    covered: set[int] = set()
    for span in sorted(spans, key=lambda span: -span.score):
        if span.score >= 0.12 and covered.isdisjoint(range(span.start, span.end)):
            kept.append(span)
            covered.update(range(span.start, span.end))
    return sorted(kept)


def _tidied(reading: Reading, spans: Spans, lexicon: Lexicon) -> list[list[Stretch]]:
    names = (
        key_of(post.text[span.start : span.end]).split()
        for post, found in zip(reading.posts, spans, strict=True)
        for span in found
        if span.type == "PER"
    )
    surnames = {name[-1] for name in names if len(name) > 1}

    def tidied(number: int, span: Span) -> Stretch:
        post = reading.posts[number]
        start, end, kind, score = tidy(post, span, lexicon, surnames)[:4]
        return Stretch(number, start, end, post.text[start:end], kind, score)

    return [[tidied(number, span) for span in found] for number, found in enumerate(spans)]


def overlapping(stretch: Stretch, others: Sequence[Stretch]) -> Sequence[Stretch]:
    """Those of a post's recognised stretches that share letters with one."""
    first = bisect_right(others, stretch.start, key=lambda other: other.end)
    return others[first : bisect_left(others, stretch.end, key=lambda other: other.start)]


def _scored(stretch: Stretch, recognised: Sequence[Stretch]) -> Stretch:
    """A new stretch with the type and mean score that the recogniser gave its letters."""
    shared = [
        (other.score * (min(other.end, stretch.end) - max(other.start, stretch.start)), other.type)
        for other in overlapping(stretch, recognised)
    ]
    if not shared:
        return stretch
    score = sum(mass for mass, _ in shared) / (stretch.end - stretch.start)
    return stretch._replace(score=min(1, score), type=max(shared)[1])


def _is_nationality(key: str) -> bool:
    return key in in_any_language("nationalities")


def _may_be_name(form: Form) -> bool:
    return form.meanings.is_own or not _is_nationality(form.key)
