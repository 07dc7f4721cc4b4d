"""The tagger: the first layers of a pretrained encoder, with word shapes added to its input."""

import json
from collections.abc import Sequence
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from byname.recognize.pieces import SHAPES, TAGS
from training.recognizer import vocabulary

POSITIONS = 128


class Layer(nn.Module):
    """A BERT layer without dropout: training never passes over a text more than a few times."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.qkv, self.mix = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.up, self.down = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)
        self.mix_norm, self.down_norm = nn.LayerNorm(width), nn.LayerNorm(width)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        q, k, v = self.qkv(x).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        attended = functional.scaled_dot_product_attention(q, k, v, mask)
        x = self.mix_norm(x + self.mix(attended.transpose(1, 2).flatten(2)))
        return self.down_norm(x + self.down(functional.gelu(self.up(x))))


class Tagger(nn.Module):
    """Tags each piece. `hints` are XLM-R's own piece vectors, which know more about rare names
    than the student's; they are projected onto the student's and folded in at export."""

    hints: Tensor

    def __init__(self, pieces: int, width: int, heads: int, layers: int, hint_width: int) -> None:
        super().__init__()
        self.pieces = nn.Embedding(pieces, width, sparse=True)
        self.register_buffer("hints", torch.zeros(pieces, hint_width))
        self.hint = nn.Linear(hint_width, width, bias=False)
        self.shapes, self.positions = nn.Embedding(SHAPES, width), nn.Embedding(POSITIONS, width)
        self.norm = nn.LayerNorm(width)
        self.layers = nn.ModuleList(Layer(width, heads) for _ in range(layers))
        self.tags = nn.Linear(width, TAGS)

    def embed(self, pieces: Tensor) -> Tensor:
        distinct, where = pieces.unique(return_inverse=True)
        return functional.embedding(where, self.pieces(distinct) + self.hint(self.hints[distinct]))

    def forward(self, pieces: Tensor, shapes: Tensor, present: Tensor) -> Tensor:
        positions = self.positions.weight[: pieces.shape[1]]
        x = self.norm(self.embed(pieces) + self.shapes(shapes) + positions)
        for layer in self.layers:
            x = layer(x, present[:, None, None, :])
        return self.tags(x)


def _weights(name: str) -> dict[str, Tensor]:
    weights = load_file(hf_hub_download(name, "model.safetensors"))
    return {key.removeprefix("roberta."): value for key, value in weights.items()}


def pretrained(name: str, layers: int, pieces: Sequence[tuple[str, float]]) -> Tagger:
    """A tagger from the first layers of a model that uses the XLM-R vocabulary."""
    config = json.loads(Path(hf_hub_download(name, "config.json")).read_text())
    numbers = {piece: number for number, (piece, _) in enumerate(vocabulary.source_pieces())}
    kept = torch.tensor([numbers[piece] for piece, _ in pieces])
    table = "embeddings.word_embeddings.weight"
    hints = _weights(vocabulary.SOURCE)[table][kept]
    hints = hints - hints.mean(0)
    source = _weights(name)
    first = 2 if config["model_type"] == "xlm-roberta" else 0
    width = config["hidden_size"]
    model = Tagger(len(kept), width, config["num_attention_heads"], layers, hints.shape[1])
    state = model.state_dict() | {
        "pieces.weight": source[table][kept],
        "hints": 0.1 * hints / hints.std(),
        "hint.weight": torch.zeros_like(model.hint.weight),
        "shapes.weight": source["embeddings.token_type_embeddings.weight"][0].repeat(SHAPES, 1),
        "positions.weight": source["embeddings.position_embeddings.weight"][first:][:POSITIONS],
    }
    parts = {
        "qkv": ["attention.self.query", "attention.self.key", "attention.self.value"],
        "mix": ["attention.output.dense"],
        "mix_norm": ["attention.output.LayerNorm"],
        "up": ["intermediate.dense"],
        "down": ["output.dense"],
        "down_norm": ["output.LayerNorm"],
    }
    for kind in ("weight", "bias"):
        state[f"norm.{kind}"] = source[f"embeddings.LayerNorm.{kind}"]
        for i in range(layers):
            for ours, theirs in parts.items():
                found = [source[f"encoder.layer.{i}.{part}.{kind}"] for part in theirs]
                state[f"layers.{i}.{ours}.{kind}"] = torch.cat(found)
    model.load_state_dict(state)
    return model
