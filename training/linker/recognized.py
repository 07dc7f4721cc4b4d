"""The recogniser's spans for the training threads, by models that did not learn from them."""

import pickle
from collections.abc import Sequence
from pathlib import Path
from random import Random

from byname.model import SURE, Span
from byname.recognize import Recognizer
from byname.text.words import find_words

ODD = 0.03  # the share of names that `with_odd_spans` spoils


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


def with_odd_spans(text: str, spans: list[Span], random: Random) -> list[Span]:
    """The spans, a few of them run together with the next name or with a capitalised neighbour."""
    sure = [span for span in spans if span.score >= SURE]
    for span, following in zip(sure, [*sure[1:], None], strict=False):
        start, end = span[:2]
        if following and text[end : following.start] in (" ", "-") and random.random() < 0.4:
            end = following.end
        elif random.random() < 10 * ODD:
            words = find_words(text, max(0, start - 20), min(len(text), end + 20))
            beside = [(a, b) for a, b in words if " " in (text[b:start], text[end:a])]
            if not (capitalised := [word for word in beside if text[word[0]].isupper()]):
                continue
            start, end = min(start, capitalised[-1][0]), max(end, capitalised[-1][1])
        else:
            continue
        score = random.uniform(0.55, 0.98)
        inside = [s for s in spans if s.start < end and start < s.end]
        weakened = [
            s._replace(score=s.score * (1 - score)) for s in inside if s.score * (1 - score) > 0.05
        ]
        odd = span._replace(start=start, end=end, score=score)
        return sorted([*(s for s in spans if s not in inside), *weakened, odd])
    return spans
