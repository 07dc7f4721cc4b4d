"""A thread's spans, words and predictions as bytes, from which the corpus step works."""

import json
import struct
from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np

from byname.arrays import Array
from byname.link.discussion import SPAN, Discussion
from byname.link.groups import Groups
from byname.link.predictions import PREDICTION, Predictions
from byname.link.words import WORD

_PARTS = (SPAN, np.dtype("<f4"), WORD, PREDICTION)
_HEADER = struct.Struct("<5I")  # the number of posts, and of rows in each part


def summarize(predictions: Predictions, sizes: Sequence[int]) -> list[bytes]:
    """Returns a summary of each thread of a batch, given how many posts each has."""
    discussion, rows = predictions.groups.discussion, predictions.rows.copy()
    spans, words, threads = (
        discussion.spans.copy(),
        discussion.words.copy(),
        np.arange(len(sizes) + 1),
    )
    span_edges = np.searchsorted(spans["scope"], threads)
    row_edges = np.searchsorted(rows["span"], span_edges)
    edges = (span_edges, span_edges, np.searchsorted(words["scope"], threads), row_edges)
    rows["span"] -= span_edges[spans["scope"][rows["span"]]]
    spans["post"] -= np.cumsum([0, *sizes])[spans["scope"]]
    spans["scope"] = words["scope"] = 0
    parts = (spans, predictions.is_name.astype("<f4"), words, rows)
    pieces = [_cut(part, cuts) for part, cuts in zip(parts, edges, strict=True)]
    counts = np.diff(edges).T.tolist()
    summaries = []
    for thread, (start, stop) in enumerate(pairwise(span_edges.tolist())):
        texts = (
            discussion.langs[thread],
            discussion.surfaces[start:stop],
            discussion.keys[start:stop],
        )
        header = _HEADER.pack(sizes[thread], *counts[thread])
        summaries.append(
            b"".join([header, *(p[thread] for p in pieces), json.dumps(texts).encode()])
        )
    return summaries


def _cut(rows: Array, edges: Array) -> list[bytes]:
    packed = rows.tobytes()
    return [packed[start:stop] for start, stop in pairwise((edges * rows.itemsize).tolist())]


def gather(summaries: Sequence[bytes]) -> tuple[Predictions, Array]:
    """Returns the summarised threads as one batch, and the number of each one's first post.

    No span is yet `kept`.
    """
    headers = np.array([_HEADER.unpack_from(s) for s in summaries], np.int64).reshape(-1, 5)
    counts = headers[:, 1:]
    ends = _HEADER.size + np.cumsum(counts * [part.itemsize for part in _PARTS], 1)
    cuts = [[_HEADER.size] * len(summaries), *ends.T.tolist()]
    spans, is_name, words, rows = (
        np.frombuffer(
            bytearray().join(s[a:b] for s, a, b in zip(summaries, *edges, strict=True)), part
        )
        for part, edges in zip(_PARTS, pairwise(cuts), strict=True)
    )
    tails = (summary[start:] for summary, start in zip(summaries, cuts[-1], strict=True))
    texts = json.loads(b"[" + b",".join(tails) + b"]")
    threads, first_posts = np.arange(len(summaries)), np.cumsum([0, *headers[:, 0]])
    spans["scope"], words["scope"] = (
        np.repeat(threads, counts[:, 0]),
        np.repeat(threads, counts[:, 2]),
    )
    spans["post"] += first_posts[spans["scope"]]
    rows["span"] += np.repeat(np.cumsum(counts[:, 0]) - counts[:, 0], counts[:, 3])
    surfaces, keys = (list(chain.from_iterable(text[i] for text in texts)) for i in (1, 2))
    discussion = Discussion(spans, surfaces, keys, words, [text[0] for text in texts])
    return Predictions(Groups(discussion), is_name, np.zeros(len(spans), bool), rows), first_posts
