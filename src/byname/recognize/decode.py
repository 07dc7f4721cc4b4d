"""Tag probabilities of words to spans of text."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from byname.model import SURE, TYPES, Span

HINT = 0.12  # the least probability worth a linker's look
_CLOSERS = {")": "(", "]": "["}


def runs(tags: NDArray[np.float32]) -> Iterator[tuple[int, int, str, float]]:
    """The first and last word, type and probability of each name. Rows are words."""
    inside = 1 - tags[:, 0]
    words = np.flatnonzero(inside >= HINT)
    if not len(words):
        return
    inside, tags = inside[words], tags[words]
    sure = inside >= SURE
    begins = tags[:, 1::2].sum(1) > tags[:, 2::2].sum(1)
    begins[1:] |= (np.diff(words) > 1) | (sure[1:] != sure[:-1])
    begins[0] = True
    firsts = np.flatnonzero(begins)
    sizes = np.diff(firsts, append=len(words))
    types = np.add.reduceat(tags[:, 1::2] + tags[:, 2::2], firsts).argmax(1)
    scores = np.add.reduceat(inside, firsts) / sizes
    columns = words[firsts].tolist(), sizes.tolist(), types.tolist(), scores.tolist()
    for first, size, kind, score in zip(*columns, strict=True):
        yield first, first + size - 1, TYPES[kind], round(score, 3)


def trim(text: str, words: Sequence[tuple[int, int]], kind: str, score: float) -> Span | None:
    """The span of these words without the punctuation round them, if anything is left."""
    solid = [(start, end) for start, end in words if any(map(str.isalnum, text[start:end]))]
    if not solid:
        return None
    start, end = solid[0][0], solid[-1][1]
    if end - start > 4 and text.startswith("the ", start):
        start = solid[1][0]
    name, following = text[start:end], text[end : end + 1]
    dotted = following == "." and name[-2:-1] == "." and name[-1].isalpha()  # U.S.
    closing = following in _CLOSERS and name.count(_CLOSERS[following]) > name.count(following)
    if dotted or closing:
        end += 1
    elif following == "+" and end < words[-1][1]:  # Disney+, C++
        end += len(text[end : end + 2]) - len(text[end : end + 2].lstrip("+"))
    return Span(start, end, kind, score)
