"""Examples as the teacher reads them: pieces, in batches of like length."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor

from byname.model import TYPES
from byname.recognize.words import (
    CASES,
    HANDLE,
    NEW_LINE,
    SPACED,
    URL,
    EncodedWords,
    WordEncoder,
    plain,
)  # fmt: skip
from training.recognizer.corpus import Example

START, PADDING, END = range(3)  # XLM-R's special pieces; END also stands for a line break
MOST_PIECES, MOST_IN_A_WORD = 510, 8
STAND_INS = {URL: "http", HANDLE: "@user"}


class Batch(NamedTuple):
    """Padded texts, and where the words stand in them."""

    pieces: Tensor
    texts: Tensor  # the numbers of its texts in the shard
    heads: Tensor  # each word's first piece, counted through the whole batch
    words: Tensor  # the numbers of those words in the shard


class Shard(NamedTuple):
    """Examples, encoded for both models."""

    words: EncodedWords
    tags: Tensor
    certain: Tensor  # whether a word is in a name that did not come from the teacher
    batches: list[Batch]


class Encoder:
    """Encodes examples with the student's vocabulary and the teacher's tokenizer."""

    def __init__(self, vocabulary: WordEncoder, tokenizer: Tokenizer) -> None:
        self._vocabulary, self._model = vocabulary, tokenizer.model
        self._pieces = lru_cache(maxsize=500_000)(self._tokenize)

    def _tokenize(self, word: str, is_spaced: bool) -> list[int]:
        word = plain(word[:40]).encode(errors="replace").decode()
        return [token.id for token in self._model.tokenize("▁" * is_spaced + word)][:MOST_IN_A_WORD]

    def encode(self, examples: Sequence[Example], batch_pieces: int) -> Shard:
        """The examples in batches of at most `batch_pieces`, padding included.

        The words of a text past the teacher's length are in no batch.
        """
        texts = [example.text for example in examples]
        words = self._vocabulary.read(texts)
        bounds = np.searchsorted(words.texts, np.arange(len(texts) + 1)).tolist()
        tags, certain = torch.zeros(bounds[-1], dtype=torch.long), np.zeros(bounds[-1], bool)
        gaps, entries = (words.shapes // CASES * CASES).tolist(), words.entries[:, 0].tolist()
        starts, ends = words.offsets.T.tolist()
        rows = []
        for number, (example, text) in enumerate(zip(examples, texts, strict=True)):
            own = range(bounds[number], bounds[number + 1])
            for start, end, name in example.names():
                inside = [i for i in own if starts[i] < end and start < ends[i]]
                tags.numpy()[inside] = 2 + 2 * TYPES.index(name.type)
                tags.numpy()[inside[:1]] -= 1
                certain[inside] = name.certain
            pieces, heads = [START], []
            for i in own:
                if len(pieces) + MOST_IN_A_WORD + 2 > MOST_PIECES:
                    break
                if gaps[i] == NEW_LINE and heads:
                    pieces.append(END)
                heads.append(len(pieces))
                word = STAND_INS.get(entries[i]) or text[starts[i] : ends[i]]
                pieces += self._pieces(word, gaps[i] in (SPACED, NEW_LINE))
            rows.append(_Row([*pieces, END], number, heads, own.start))
        return Shard(words, tags, torch.from_numpy(certain), list(_batches(rows, batch_pieces)))


class _Row(NamedTuple):
    pieces: list[int]
    text: int
    heads: list[int]
    first_word: int


def _batches(rows: list[_Row], batch_pieces: int) -> Iterator[Batch]:
    rows = sorted((row for row in rows if row.heads), key=lambda row: len(row.pieces))
    while rows:
        width = len(rows[-1].pieces)
        group = rows[-max(1, batch_pieces // width) :]
        del rows[-len(group) :]
        yield Batch(
            torch.tensor([row.pieces + [PADDING] * (width - len(row.pieces)) for row in group]),
            torch.tensor([row.text for row in group]),
            torch.tensor([n * width + head for n, row in enumerate(group) for head in row.heads]),
            torch.tensor([row.first_word + i for row in group for i in range(len(row.heads))]),
        )
