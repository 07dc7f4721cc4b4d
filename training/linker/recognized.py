"""The recogniser's spans for the training threads, with the faults that it has on new text."""

import math
import pickle
import re
from collections.abc import Sequence
from pathlib import Path
from random import Random

from byname.model import SURE, Span
from byname.recognize import Recognizer
from byname.text.words import find_words

ODD = 0.25  # the chance that `with_odd_spans` tries to spoil a name
SHRINK, SPREAD = (
    0.8,
    1.35,
)  # by which `as_if_unseen` scales log-odds, and the deviation that it adds


class Remembering:
    """A recogniser that reads each text once, and keeps its spans in `folder` between runs."""

    def __init__(self, recognizer: Recognizer, folder: Path) -> None:
        self._recognizer, self.version = recognizer, recognizer.version
        self._path = folder / f"spans-{self.version}.pickle"
        self._spans: dict[str, list[Span]] = {}
        if self._path.exists():
            self._spans = pickle.loads(self._path.read_bytes())
        self._saved = len(self._spans)

    def find(self, texts: Sequence[str]) -> list[list[Span]]:
        if new := [text for text in texts if text not in self._spans]:
            self._spans.update(zip(new, self._recognizer.find(new), strict=True))
        return [self._spans[text] for text in texts]

    def save(self) -> None:
        if len(self._spans) > self._saved:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.write_bytes(pickle.dumps(self._spans))


def as_if_unseen(text: str, spans: list[Span], seed: str) -> list[Span]:
    """The spans of a text that the recogniser learned from, made as uncertain as those of others.

    Part of the error goes with the spelling, as it does for a name that it does not know.
    """
    blurred = []
    for span in spans:
        seeds = (f"{seed} {text[span.start : span.end].lower()}", f"{text} {span.start} {span.end}")
        score = min(max(span.score, 0.001), 0.999)
        odds = SHRINK * math.log(score / (1 - score)) + sum(
            Random(s).gauss(0, SPREAD) for s in seeds
        )
        blurred.append(span._replace(score=round(1 / (1 + math.exp(-odds)), 3)))
    return [span for span in blurred if span.score >= 0.03]


def with_odd_spans(text: str, spans: list[Span], random: Random) -> list[Span]:
    """The spans, perhaps with one of a recogniser's faults: a name run on, cut up or missed."""
    sure = [span for span in spans if span.score >= SURE]
    for span, following in zip(sure, [*sure[1:], None], strict=False):
        odd = _fault(text, span, following, random)
        if odd is None:
            continue
        start, end = min([span[:2], *odd])[0], max(edge for _, edge in [span[:2], *odd])
        score = random.uniform(0.55, 0.99)
        touched = [s for s in spans if s.start < end and start < s.end]
        weakened = [s._replace(score=s.score * (1 - score)) for s in touched if s[:2] not in odd]
        kept = [s for s in weakened if odd and s.score > 0.1] + [
            s for s in spans if s not in touched
        ]
        return sorted([*kept, *(span._replace(start=a, end=b, score=score) for a, b in odd)])
    return spans


def _fault(
    text: str, span: Span, following: Span | None, random: Random
) -> list[tuple[int, int]] | None:
    """The offsets that take the place of a span's, or None to leave it."""
    start, end, surface = span.start, span.end, text[span.start : span.end]
    if following and text[end : following.start] in (" ", "-") and random.random() < 0.6:
        return [(start, following.end)]
    if (compound := re.match(r"-[a-z]+", text[end : end + 30])) and random.random() < 0.5:
        return [(start, end + compound.end())]
    if surface[-2:] in ("'s", "’s") and random.random() < 0.7:
        return [(start, end - 2)]
    if random.random() > ODD:
        return None
    inner = [(a, b) for a, b in find_words(text, start, end) if text[a].isupper()]
    if len(inner) > 1:
        return inner
    if surface.islower():
        return []
    words = find_words(text, max(0, start - 20), min(len(text), end + 20))
    beside = [(a, b) for a, b in words if " " in (text[b:start], text[end:a]) and text[a].isupper()]
    return [(min(start, beside[-1][0]), max(end, beside[-1][1]))] if beside else None
