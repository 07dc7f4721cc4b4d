"""Algorithms 1 and 2, with the improvements that `steps` turns on."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from byname.kb import Bases
from byname.link.paper.in_thread import KnownNames
from byname.link.paper.spans import clean, glue, is_noisy, ngrams
from byname.link.paper.wikipedia import find_page
from byname.model import SURE, Entity, Mention, Span, Spans, Thread
from byname.text import fold, language, name_words
from byname.text.words import after_titles, find_words, follows_title

LONGEST_NGRAM = 12  # words, whatever the thread holds
JOINERS = {"", "-", "'", "’", "&"}  # between the words of a missing name, apart from white space


class Link(NamedTuple):
    span: Span
    entity: Entity
    reason: str


@dataclass(frozen=True)
class PaperMethod:
    """Without steps it is the paper's baseline; with all five, its full system."""

    steps: frozenset[str]
    bases: Bases

    def __call__(
        self, threads: Sequence[Thread], spans: Sequence[Spans], *, given: bool, explain: bool
    ) -> list[list[Mention]]:
        """Returns the mentions of each post of each thread. With `given`, one for each span."""
        pairs = zip(threads, spans, strict=True)
        return [post for thread, found in pairs for post in self._link(thread, found, given)]

    def _link(self, thread: Thread, spans: Spans, given: bool) -> list[list[Mention]]:
        reader = Reader(self.steps, thread.lang or "", self.bases)
        read = reader.given if given else reader.recognized
        links = {i: list(read(thread.posts[i].text, spans[i])) for i in thread.reading_order()}
        mentions = []
        for position, post in enumerate(thread.posts):
            found = links[position]
            if "missing-names" in self.steps and not given:
                found = sorted([*found, *reader.missing(post.text, found)], key=lambda x: x.span)
            mentions.append([Mention.of(post.text, s, e, s.score, why) for s, e, why in found])
        return mentions


class Reader:
    """Reads one thread, post by post, and remembers what it has normalised."""

    def __init__(self, steps: frozenset[str], lang: str, bases: Bases) -> None:
        self.steps, self.lang, self.bases = steps, lang, bases
        self.known = KnownNames(variants="person-names" in steps)

    def recognized(self, text: str, spans: Sequence[Span]) -> Iterator[Link]:
        """Algorithm 1 for one post."""
        spans = [span for span in spans if span.score >= SURE]
        if "cleanup" in self.steps:
            spans = list(filter(None, (clean(text, span) for span in spans)))
            spans = glue(text, spans, self.lang)
        for span in spans:
            if is_noisy(text[span.start : span.end], self.lang):
                continue
            span = self._without_titles(text, span)
            links = [link] if (link := self._normalize(text, span)) else []
            if not links and "ngrams" in self.steps:
                links = self._split(text, span)
            for link in links or [_as_itself(text, span)]:
                yield self._remember(text, link)

    def given(self, text: str, spans: Sequence[Span]) -> Iterator[Link]:
        """The same, but no span is dropped, moved or split."""
        for span in spans:
            name = (clean(text, span) if "cleanup" in self.steps else None) or span
            name = self._without_titles(text, name)
            link = self._normalize(text, name) or _as_itself(text, name)
            yield self._remember(text, link)._replace(span=span)

    def missing(self, text: str, links: Sequence[Link]) -> Iterator[Link]:
        """Improvement 4: phrases outside the links that resolve to a name of the thread."""
        stopwords, particles = language(self.lang).words("stopwords"), name_words("particles")

        def resolve(start: int, end: int) -> Link | None:
            name = fold(text[start:end])
            after_title = " " not in name and follows_title(text, start, self.lang)
            if not (found := self.known.resolve(name, after_title=after_title)):
                return None
            known, reason = found
            words = name.split()
            frayed = words[-1] in stopwords or words[0] in stopwords - particles
            initial = after_title and text[start].isupper()
            if (frayed and name != known.name) or (
                is_noisy(text[start:end], self.lang) and not initial
            ):
                return None
            return Link(Span(start, end, known.type, SURE), known.entity, reason)

        for phrase in _phrases(text, [link.span for link in links]):
            yield from _longest_first(phrase, self.known.longest + 2, resolve)

    def _without_titles(self, text: str, span: Span) -> Span:
        if span.type != "PER":
            return span
        return span._replace(
            start=span.start + after_titles(text[span.start : span.end], self.lang)
        )

    def _normalize(self, text: str, span: Span) -> Link | None:
        """Algorithm 2: a person named earlier in the thread, else a page."""
        name = text[span.start : span.end]
        if span.type == "PER":
            after_title = follows_title(text, span.start, self.lang)
            if found := self.known.resolve(fold(name), after_title=after_title):
                return Link(span, found[0].entity, found[1])
        if match := find_page(name, self.lang, self.bases, anchors="anchors" in self.steps):
            return Link(span, self.bases.entity(match.page, self.lang), match.source)
        return None

    def _split(self, text: str, span: Span) -> list[Link]:
        """Improvement 2: the parts that can be normalised of a name that cannot."""

        def normalize(start: int, end: int) -> Link | None:
            if is_noisy(text[start:end], self.lang):
                return None
            return self._normalize(text, span._replace(start=start, end=end))

        words = list(find_words(text, span.start, span.end))
        return _longest_first(words, LONGEST_NGRAM, normalize)

    def _remember(self, text: str, link: Link) -> Link:
        self.known.add(text[link.span.start : link.span.end], link.entity, link.span.type)
        return link


def _as_itself(text: str, span: Span) -> Link:
    return Link(span, Entity.local(text[span.start : span.end]), "no page")


def _longest_first(
    words: Sequence[tuple[int, int]], longest: int, resolve: Callable[[int, int], Link | None]
) -> list[Link]:
    """The n-grams that resolve, in the order of the text. Each rules out those that overlap it."""
    links, taken = [], [False] * len(words)
    for first, stop in ngrams(taken, min(longest, LONGEST_NGRAM)):
        if link := resolve(words[first][0], words[stop - 1][1]):
            links.append(link)
            taken[first:stop] = [True] * (stop - first)
    return sorted(links, key=lambda link: link.span)


def _phrases(text: str, spans: Sequence[Span]) -> Iterator[list[tuple[int, int]]]:
    """Runs of words outside the spans that no punctuation breaks."""
    starts, ends = [0, *(s.end for s in spans)], [*(s.start for s in spans), len(text)]
    for start, end in zip(starts, ends, strict=True):
        phrase: list[tuple[int, int]] = []
        for word in find_words(text, start, end):
            if phrase and text[phrase[-1][1] : word[0]].strip() not in JOINERS:
                yield phrase
                phrase = []
            phrase.append(word)
        yield phrase
