"""The bundled recogniser: a quick scout reads everything, a transformer only what it doubts.

Nothing is padded and no scale is taken from a batch, so a text's spans depend on it alone.
"""

import json
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from byname.model import Span
from byname.recognize.decode import text_spans, word_spans
from byname.recognize.pieces import HANDLE, INSIDE, START, URL, WORD, Vocabulary, gap_before

MODEL = Path(__file__).parent / "model"

GAP = 2  # start pieces between texts: as far as one block of the scout reaches
SCOUT_REACH = 6  # of all its blocks together
ROWS = 512  # pieces a call: what stays in the processor's cache
CHARACTERS = 40_000  # read at once, which bounds memory
DOUBT = 0.2  # the scout's least chance of being wrong that calls in the student
CASELESS_DOUBT = 0.05  # in a text without capitals, where the scout misses more
CONTEXT = 7  # pieces that the student reads on either side of a doubtful word
LONGEST = 96  # window; longer stretches of doubt are cut
STUDENT_SHARE = 0.6  # of the two opinions on a doubtful word

Numbers = NDArray[np.int64]
Floats = NDArray[np.float32]


class Row(NamedTuple):
    """Texts as one row of pieces. Each text is preceded by a blank word, which is no name."""

    pieces: Numbers
    shapes: Numbers
    heads: Numbers  # each word's first piece
    offsets: list[tuple[int, int]]  # of each word in its text
    texts: Numbers  # each word's text


class BundledRecognizer:
    """Finds names in English, Dutch and Italian, in any letter case, on one core."""

    def __init__(self, folder: Path = MODEL) -> None:
        self._folder = folder

    @cached_property
    def version(self) -> str:
        return (self._folder / "version.txt").read_text().strip()

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(json.loads((self._folder / "vocabulary.json").read_bytes()))

    @cached_property
    def _scout(self) -> Any:
        return _open(self._folder / "scout.onnx")

    @cached_property
    def _student(self) -> Any:
        return _open(self._folder / "student.onnx")

    def find(self, texts: Sequence[str]) -> list[list[Span]]:
        found: list[list[Span]] = [[] for _ in texts]
        doubts = np.array([CASELESS_DOUBT if text.islower() else DOUBT for text in texts])
        for parts in _portions(texts):
            row = self._row(texts, parts)
            by_text = defaultdict(list)
            for span in word_spans(self._tag(row, doubts[row.texts])):
                by_text[row.texts[span.first]].append(span)
            for number, spans in by_text.items():
                found[number] += text_spans(texts[number], row.offsets, spans)
        return found

    def _row(self, texts: Sequence[str], parts: Sequence[tuple[int, int, int]]) -> Row:
        encode = self._vocabulary.encode
        pieces: list[int] = []
        owners: list[int] = []
        heads, shapes, offsets = [], [], []
        for number, previous_end, stop in parts:
            text = texts[number]
            heads.append(len(pieces))
            pieces += [START] * GAP
            shapes.append(INSIDE)
            offsets.append((0, 0))
            for word in WORD.finditer(text, previous_end, stop):
                start, end = offset = word.span()
                word_pieces, case = encode(word[0])
                heads.append(len(pieces))
                pieces += word_pieces
                shapes.append(case + gap_before(text, previous_end, start))
                offsets.append(offset)
                previous_end = end
            owners += [number] * (len(heads) - len(owners))
        pieces += [START] * GAP
        piece_shapes = np.full(len(pieces), INSIDE, np.int64)
        piece_shapes[heads] = shapes
        numbers, firsts, sources = (np.array(x, np.int64) for x in (pieces, heads, owners))
        return Row(numbers, piece_shapes, firsts, offsets, sources)

    def _tag(self, row: Row, doubts: Floats) -> Floats:
        """Each word's tag probabilities; `doubts` says for each when to ask the student."""
        tags, vectors = self._scouted(row)
        tags[np.isin(row.pieces, (START, URL, HANDLE))] = np.eye(1, tags.shape[1])
        outside, begin = tags[:, 0], tags[:, 1::2].sum(1)
        certainty = np.maximum(np.maximum(outside, begin), 1 - outside - begin)
        is_doubtful = np.zeros(len(tags), bool)
        is_doubtful[row.heads] = certainty[row.heads] < 1 - doubts
        for windows in _windows(row, np.flatnonzero(is_doubtful)):
            wanted = np.flatnonzero(is_doubtful[windows.pieces] & windows.own)
            feed = {"vectors": vectors[windows.pieces], "shapes": row.shapes[windows.pieces]}
            (opinion,) = self._student.run(None, feed | {"wanted": wanted})
            where = windows.pieces.ravel()[wanted]
            tags[where] += STUDENT_SHARE * (opinion - tags[where])
        return tags[row.heads]

    def _scouted(self, row: Row) -> tuple[Floats, Floats]:
        """Each piece's tag probabilities by the scout, and its vector."""
        tags, vectors = [], []
        for start in range(0, len(row.pieces) - GAP, ROWS):
            lead = min(start, SCOUT_REACH)
            read = slice(start - lead, start + ROWS + SCOUT_REACH)
            feed = {"pieces": row.pieces[read], "shapes": row.shapes[read]}
            some_tags, some_vectors = self._scout.run(None, feed)
            kept = slice(lead, lead + ROWS if start + ROWS + GAP < len(row.pieces) else None)
            tags.append(some_tags[kept])
            vectors.append(some_vectors[kept])
        return np.concatenate(tags), np.concatenate(vectors)


class Windows(NamedTuple):
    """Windows of one length, as positions in a row; each starts with the row's start piece."""

    pieces: Numbers
    own: NDArray[np.bool_]  # false for what is only context


def _windows(row: Row, doubtful: Numbers) -> Iterator[Windows]:
    """Whole words round the doubtful ones, within their texts, batched by length."""
    gaps = np.flatnonzero(row.pieces == START)
    after = np.searchsorted(gaps, doubtful)
    bounds = np.append(row.heads, len(row.pieces) - GAP)
    starts = bounds[np.searchsorted(bounds, np.maximum(doubtful - CONTEXT, gaps[after - 1] + 1))]
    stops = bounds[np.searchsorted(bounds, np.minimum(doubtful + CONTEXT + 1, gaps[after]))]
    merged: list[list[int]] = []  # start, stop, first and last doubtful piece
    for start, stop, piece in zip(starts.tolist(), stops.tolist(), doubtful.tolist(), strict=True):
        if merged and start <= merged[-1][1] and stop - merged[-1][0] <= LONGEST:
            merged[-1][1], merged[-1][3] = stop, piece
        else:
            merged.append([start, stop, piece, piece])
    by_length = defaultdict(list)
    for window in merged:
        by_length[window[1] - window[0]].append(window)
    for length, group in by_length.items():
        for table in np.array_split(np.array(group), 1 + len(group) * length // ROWS):
            pieces = table[:, :1] + np.arange(-1, length)
            pieces[:, 0] = 0
            yield Windows(pieces, (pieces >= table[:, 2:3]) & (pieces <= table[:, 3:]))


def _portions(texts: Sequence[str]) -> Iterator[list[tuple[int, int, int]]]:
    """Lists of (text number, start, stop) of bounded size. A huge text is cut between sentences."""
    portion: list[tuple[int, int, int]] = []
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
            portion.append((number, start, stop))
            size, start = size + stop - start, stop
    if portion:
        yield portion


def _open(path: Path) -> Any:
    # ONNX Runtime reports to Microsoft by default, from the moment that it is imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # cores are shared out by process
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False  # every call has another shape
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
