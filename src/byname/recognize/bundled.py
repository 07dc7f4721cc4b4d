"""The bundled recogniser: a table of word vectors and a convolutional network that tags them.

Nothing is padded and no scale is taken from a batch, so a text's spans depend on it alone.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from byname.model import Span
from byname.recognize.decode import text_spans, word_spans
from byname.recognize.words import (
    CASES,
    HANDLE,
    LOWER,
    MIXED,
    STYLE_BOUNDS,
    URL,
    EncodedWords,
    Numbers,
    WordEncoder,
)
from byname.runtime import open_session

MODEL = Path(__file__).parent / "model"

REACHES = (1, 2, 1, 4, 1, 2, 1)  # how far off each block of the network reads a neighbour
ROWS = 384  # words a call: what stays in the processor's cache
CHARACTERS = 40_000  # read at once, which bounds memory


class _Part(NamedTuple):
    """A text, or a part of a huge one."""

    number: int
    start: int
    text: str


class BundledRecognizer:
    """Finds names in English, Dutch and Italian, in any letter case, on one core.

    The model in `folder` is loaded on first use.
    """

    def __init__(self, folder: Path = MODEL) -> None:
        self._folder = folder

    @cached_property
    def version(self) -> str:
        """A digest of the weights."""
        return (self._folder / "version.txt").read_text().strip()

    @cached_property
    def _encoder(self) -> WordEncoder:
        return WordEncoder((self._folder / "vocabulary.txt").read_text(encoding="utf-8").split())

    @cached_property
    def _vectors(self) -> NDArray[np.uint8]:
        return np.asarray(np.load(self._folder / "vectors.npy", mmap_mode="r"))

    @cached_property
    def _network(self) -> Any:
        return open_session(self._folder / "network.onnx")

    def find(self, texts: Sequence[str]) -> list[list[Span]]:
        """Returns each text's scored spans, sorted. Only those that score under `SURE` overlap."""
        found: list[list[Span]] = [[] for _ in texts]
        for parts in _portions(texts):
            words = self._encoder.read([part.text for part in parts])
            if not len(words.texts):
                continue
            by_part = defaultdict(list)
            for span in word_spans(self._tag(words), words.texts):
                by_part[words.texts[span.first]].append(span)
            starts = np.array([part.start for part in parts])
            offsets = words.offsets + starts[words.texts, None]
            for part, spans in by_part.items():
                number = parts[part].number
                found[number] += text_spans(texts[number], offsets, spans)
        return found

    def _tag(self, words: EncodedWords) -> NDArray[np.float32]:
        """Each word's tag probabilities."""
        _, firsts, texts, sizes = np.unique(words.texts, True, True, True)
        vectors = self._vectors[words.entries]
        topics = np.add.reduceat(vectors[:, 0], firsts, dtype=np.int32) / sizes[:, None]
        vectors = np.concatenate([vectors, topics.round().astype(np.uint8)[texts, None]], 1)
        styles = _styles(words.shapes % CASES, firsts)[texts]
        tags, margin = [], sum(REACHES)
        for start in range(0, len(texts), ROWS):
            stop = min(start + ROWS, len(texts))
            first, last = texts[start], texts[stop - 1]
            lead = min(margin, start - firsts[first])
            read = slice(start - lead, min(stop + margin, firsts[last] + sizes[last]))
            feed = {"vectors": vectors[read], "shapes": words.shapes[read], "styles": styles[read]}
            (some,) = self._network.run(None, feed | _neighbours(texts[read]))
            tags.append(some[lead : lead + stop - start])
        joined = np.concatenate(tags)
        joined[np.isin(words.entries[:, 0], (URL, HANDLE))] = np.eye(1, joined.shape[1])
        return joined


def _styles(cases: Numbers, firsts: Numbers) -> Numbers:
    """How freely each text uses capitals; `firsts` gives the texts' first words."""
    lettered = np.add.reduceat(cases <= MIXED, firsts, dtype=np.int64)
    lower = np.add.reduceat(cases == LOWER, firsts, dtype=np.int64)
    return np.asarray(np.searchsorted(STYLE_BOUNDS, (lettered - lower) / lettered.clip(min=1)))


def _neighbours(texts: Numbers) -> dict[str, Numbers]:
    """For each reach, the rows that each word reads. Outside its text that is a last, blank row."""
    found = {}
    for reach in set(REACHES):
        rows = np.arange(len(texts))[:, None] + np.array([-reach, 0, reach])
        apart = np.flatnonzero(texts[reach:] != texts[:-reach])
        rows[:reach, 0] = rows[-reach:, 2] = rows[apart + reach, 0] = rows[apart, 2] = len(texts)
        found[f"neighbours{reach}"] = rows
    return found


def _portions(texts: Sequence[str]) -> Iterator[list[_Part]]:
    """The texts in lists of bounded size. A huge text is cut between sentences."""
    portion: list[_Part] = []
    size = 0
    for number, text in enumerate(texts):
        start = 0
        while start < len(text):
            stop = min(start + CHARACTERS, len(text))
            if stop < len(text):
                cuts = (
                    text.rfind(mark, stop - CHARACTERS // 2, stop) for mark in (". ", "\n", " ")
                )
                stop = next((cut + 1 for cut in cuts if cut > 0), stop)
            if size + stop - start > CHARACTERS:
                yield portion
                portion, size = [], 0
            portion.append(_Part(number, start, text[start:stop]))
            size, start = size + stop - start, stop
    if portion:
        yield portion
