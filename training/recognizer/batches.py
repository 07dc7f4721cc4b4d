"""Turns examples into batches of tensors, mixed from several sources."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import torch

from byname.model import TYPES
from byname.recognize.pieces import INSIDE, START, SYMBOL, WORD, Vocabulary, gap_before
from training.recognizer import augment
from training.recognizer.corpus import Example

MAX_LENGTH = 126
LOOSE = -1  # in place of a tag: O and MISC are both right


class Row(NamedTuple):
    """One piece. Only a word's first piece is tagged."""

    piece: int
    shape: int
    tag: int = 0
    probability: float = 1.0


class Batch(NamedTuple):
    pieces: torch.Tensor
    shapes: torch.Tensor
    tags: torch.Tensor
    probabilities: torch.Tensor
    present: torch.Tensor  # false for padding


class Source:
    """Deals out examples in shuffled passes, changed anew at each deal."""

    def __init__(self, examples: Sequence[Example], share: float, *, swap: float = 0.0) -> None:
        self.examples, self.share, self.swap = examples, share, swap
        self._deck: list[Example] = []

    def deal(self, names: augment.Names, random: Random) -> Example:
        if not self._deck:
            self._deck = random.sample(self.examples, len(self.examples))
        return augment.swap_names(self._deck.pop(), names, self.swap, random)


def rows_of(example: Example, vocabulary: Vocabulary) -> list[Row]:
    """The example's pieces with their shapes and soft tags."""
    rows, previous_end, previous_label = [], 0, None
    for word in WORD.finditer(example.text):
        start, end = word.span()
        pieces, case = vocabulary.encode(word[0])
        label = next((x for x in example.labels if x.start < end and start < x.end), None)
        if label and (word[0][0] in "@#" or example.text[label.start] == "@"):
            label = None
        tag, probability = LOOSE if example.loose else 0, 1.0
        if label:
            tag = 1 + 2 * TYPES.index(label.type) + (label is previous_label)
            probability = label.probability
        shape = case + gap_before(example.text, previous_end, start)
        rows.append(Row(pieces[0], shape, tag, probability))
        rows += [Row(piece, INSIDE) for piece in pieces[1:]]
        previous_end, previous_label = end, label
    return rows


def crop(rows: list[Row], random: Random) -> list[Row]:
    """Sometimes a window of the text, since recognition reads windows too."""
    if len(rows) > 24 and random.random() < 0.2:
        cuts = [i for i, row in enumerate(rows) if row.shape != INSIDE and row.tag <= 0]
        start = random.choice([0, *(i for i in cuts if i < len(rows) - 12)])
        length = random.randint(12, 40)
        rows = rows[start : next((i for i in cuts if i >= start + length), None)]
    return rows[:MAX_LENGTH]


def pack(sequences: Sequence[list[Row]]) -> Batch:
    """Pads sequences to one length, each behind the start piece."""
    width = max(map(len, sequences))
    head, pad = Row(START, INSIDE), Row(-1, INSIDE)
    table = torch.tensor([[head, *rows, *[pad] * (width - len(rows))] for rows in sequences])
    pieces, shapes, tags = table[..., :3].long().unbind(-1)
    return Batch(pieces.clamp(min=0), shapes, tags, table[..., 3], pieces >= 0)


def draw(
    sources: Sequence[Source],
    names: augment.Names,
    vocabulary: Vocabulary,
    random: Random,
    *,
    batches: int,
    batch_pieces: int,
) -> Iterator[Batch]:
    """Batches of like length, with each source holding its share of the pieces."""
    sequences = []
    for source in sources:
        wanted = batches * batch_pieces * source.share / sum(s.share for s in sources)
        while wanted > 0:
            example = source.deal(names, random)
            while random.random() < 0.15:
                other = source.deal(names, random)
                if (other.lang, other.loose) == (example.lang, example.loose):
                    example = augment.join(example, other, random)
            example = augment.wrap(augment.change_case(example, random), random)
            rows = crop(rows_of(example, vocabulary), random)
            if any(row.shape % 8 != SYMBOL for row in rows):
                sequences.append(rows)
                wanted -= len(rows) + 1
    random.shuffle(sequences)
    groups: list[list[list[Row]]] = [[]]
    for rows in sorted(sequences, key=len):
        if (len(groups[-1]) + 1) * (len(rows) + 1) > batch_pieces:
            groups.append([])
        groups[-1].append(rows)
    random.shuffle(groups)
    return map(pack, groups)
