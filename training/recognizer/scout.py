"""The scout: a small convolutional tagger on the student's frozen piece vectors.

It costs a twentieth of the student and is sure of most words, so that the student need only
read round the others.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from byname.recognize.pieces import SHAPES, START, TAGS
from training.recognizer.network import Tagger

WIDTH, INNER = 128, 192
GAIN = 8.0  # the student's vectors are short
HIDDEN = 0.04  # of the pieces in training, so that it learns from context too
REACHES = (1, 2, 1, 2)  # no block may reach across the gap between two texts


class Block(nn.Module):
    def __init__(self, reach: int) -> None:
        super().__init__()
        self.reach = reach
        self.norm = nn.LayerNorm(WIDTH)
        self.up, self.down = nn.Linear(3 * WIDTH, INNER), nn.Linear(INNER, WIDTH)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        own = self.norm(x) * mask
        padded = functional.pad(own, (0, 0, self.reach, self.reach))
        around = torch.cat([padded[:, : -2 * self.reach], own, padded[:, 2 * self.reach :]], -1)
        return x + self.down(self.up(around).relu())


class Scout(nn.Module):
    vectors: Tensor

    def __init__(self, student: Tagger) -> None:
        super().__init__()
        with torch.no_grad():
            vectors = student.embed(torch.arange(len(student.hints)))
        self.register_buffer("vectors", vectors, persistent=False)
        self.project = nn.Linear(vectors.shape[1], WIDTH)
        self.shapes = nn.Embedding(SHAPES, WIDTH)
        nn.init.normal_(self.shapes.weight, std=0.3)
        self.blocks = nn.ModuleList(Block(reach) for reach in REACHES)
        self.norm, self.tags = nn.LayerNorm(WIDTH), nn.Linear(WIDTH, TAGS)

    def forward(self, pieces: Tensor, shapes: Tensor, present: Tensor) -> Tensor:
        mask = (present & (pieces != START))[..., None]
        vectors = GAIN * self.vectors[pieces]
        if self.training:
            vectors *= torch.rand_like(vectors[..., :1]) > HIDDEN
        x = self.project(vectors) + self.shapes(shapes)
        for block in self.blocks:
            x = block(x, mask)
        return self.tags(self.norm(x))
