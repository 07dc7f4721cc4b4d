"""Writes the scout and the student as int8 ONNX graphs.

The graphs are put together here, from fused operators, so that they load without optimising.
Activations have fixed scales, measured on training text: scales taken from each batch would
let one post change another's result.
"""

import hashlib
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from byname.recognize.pieces import START
from training.recognizer.batches import Batch
from training.recognizer.network import Tagger
from training.recognizer.scout import GAIN, Scout

FUSED = {"MatMulIntegerToFloat", "MultiHeadAttention", "Gelu"}
WEIGHT_STEPS = 63  # seven bits: AVX2 adds two products in sixteen

Ranges = dict[nn.Module, tuple[Tensor, Tensor]]


def measure(model: nn.Module, batches: Iterable[Batch]) -> Ranges:
    """The lowest and highest value of each input channel of each linear layer."""
    ranges: Ranges = {}

    def note(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        low, high = inputs[0].flatten(0, -2).aminmax(dim=0)
        before = ranges.get(layer, (low, high))
        ranges[layer] = torch.minimum(low, before[0]), torch.maximum(high, before[1])

    layers = [layer for layer in model.modules() if isinstance(layer, nn.Linear)]
    hooks = [layer.register_forward_pre_hook(note) for layer in layers]
    for batch in batches:
        model(batch.pieces, batch.shapes, batch.present)
    for hook in hooks:
        hook.remove()
    return ranges


class Graph:
    """An ONNX graph under construction. Values go by name; arrays become constants."""

    def __init__(self, ranges: Ranges) -> None:
        self.ranges = ranges
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        self.constants.append(numpy_helper.from_array(np.asarray(value), f"c{len(self.constants)}"))
        return self.constants[-1].name

    def op(self, kind: str, *inputs: Any, name: str = "", **attributes: Any) -> str:
        name = name or f"v{len(self.nodes)}"
        domain = "com.microsoft" if kind in FUSED else None
        names = [self.constant(value) for value in inputs]
        self.nodes.append(helper.make_node(kind, names, [name], domain=domain, **attributes))
        return name

    def quantize(self, x: str, layer: nn.Linear, *, level: bool) -> tuple[str, Tensor, Any]:
        """`x` as bytes, with each channel's step and the zero point.

        `level` evens out the channels first, at the cost of a pass over the values.
        """
        low, high = self.ranges[layer]
        spread = torch.ones_like(low)
        if level:
            size = torch.maximum(-low, high).clamp(min=1e-3)
            spread = (size / layer.weight.abs().amax(0)).sqrt()
            x = self.op("Mul", x, 1 / spread)
        least, most = (low / spread).min().clamp(max=0), (high / spread).max()
        step = (most - least) / 255
        zero = np.uint8((-least / step).round())
        return self.op("QuantizeLinear", x, step, zero), step * spread, zero

    def product(self, x: str, steps: Tensor, zero: Any, weight: Tensor, bias: Tensor) -> str:
        weight = weight * steps
        scales = weight.abs().amax(1) / WEIGHT_STEPS
        whole = (weight / scales[:, None]).round().to(torch.int8).T.contiguous()
        return self.op("MatMulIntegerToFloat", x, whole, np.float32(1), scales, zero, "", bias)

    def linear(self, x: str, layer: nn.Linear, *, level: bool = True) -> str:
        return self.product(*self.quantize(x, layer, level=level), layer.weight, layer.bias)

    def norm(self, x: str, layer: nn.LayerNorm) -> str:
        return self.op("LayerNormalization", x, layer.weight, layer.bias, epsilon=layer.eps)

    def add_norm(self, x: str, skip: str, layer: nn.LayerNorm) -> str:
        """In two operators, which are quicker than the fused SkipLayerNormalization."""
        return self.norm(self.op("Add", x, skip), layer)

    def save(self, path: Path, inputs: dict[str, tuple[int, int]], outputs: Sequence[str]) -> None:
        """`inputs` gives each input's element type and number of axes."""
        info = helper.make_tensor_value_info
        graph = helper.make_graph(
            self.nodes,
            path.stem,
            [info(name, kind, [None] * axes) for name, (kind, axes) in inputs.items()],
            [info(name, TensorProto.FLOAT, None) for name in outputs],
            self.constants,
        )
        versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        onnx.save(helper.make_model(graph, opset_imports=versions, ir_version=9), path)


def write_scout(scout: Scout, ranges: Ranges, path: Path) -> None:
    """Texts in one row, parted by start pieces, to tag probabilities and the pieces' vectors."""
    g = Graph(ranges)
    scales = scout.vectors.abs().amax(1, keepdim=True) / 127
    table = (scout.vectors / scales).round().to(torch.int8)
    rows = g.op("Cast", g.op("Gather", table, "pieces"), to=TensorProto.FLOAT)
    vectors = g.op("Mul", rows, g.op("Gather", scales, "pieces"), name="vectors")
    masks = (torch.arange(len(table)) != START).float()[:, None]
    mask = g.op("Gather", masks, "pieces")
    quantized, steps, zero = g.quantize(
        g.op("Mul", vectors, np.float32(GAIN)), scout.project, level=False
    )
    x = g.product(quantized, steps, zero, scout.project.weight, scout.project.bias)
    x = g.op("Add", x, g.op("Gather", scout.shapes.weight, "shapes"))
    for block in scout.blocks:
        own, steps, zero = g.quantize(
            g.op("Mul", g.norm(x, block.norm), mask), block.up, level=False
        )
        before = g.op("Pad", own, [block.reach, 0, -block.reach, 0], zero)
        after = g.op("Pad", own, [-block.reach, 0, block.reach, 0], zero)
        around = g.op("Concat", before, own, after, axis=1)
        inner = g.product(around, steps, zero, block.up.weight, block.up.bias)
        # Quantising from zero upwards is the ReLU.
        x = g.op("Add", x, g.linear(inner, block.down, level=False))
    g.op("Softmax", g.linear(g.norm(x, scout.norm), scout.tags), name="tags")
    numbers = TensorProto.INT64, 1
    g.save(path, {"pieces": numbers, "shapes": numbers}, ["tags", "vectors"])


def write_student(student: Tagger, ranges: Ranges, path: Path) -> None:
    """Windows of one length to the tag probabilities of the `wanted` pieces, counted flat."""
    g = Graph(ranges)
    length = g.op("Shape", "shapes", start=1)
    positions = g.op("Slice", student.positions.weight, [0], length, [0])
    x = g.op("Add", "vectors", g.op("Gather", student.shapes.weight, "shapes"))
    x = g.norm(g.op("Add", x, positions), student.norm)
    for layer in student.layers:
        quantized = g.quantize(x, layer.qkv, level=True)
        parts = zip(layer.qkv.weight.chunk(3), layer.qkv.bias.chunk(3), strict=True)
        q, k, v = (g.product(*quantized, weight, bias) for weight, bias in parts)
        attended = g.op("MultiHeadAttention", q, k, v, num_heads=layer.heads)
        if layer is student.layers[-1]:
            flat = [1, -1, layer.mix.in_features]
            x, attended = (
                g.op("Gather", g.op("Reshape", value, flat), "wanted", axis=1)
                for value in (x, attended)
            )
        x = g.add_norm(g.linear(attended, layer.mix), x, layer.mix_norm)
        inner = g.op("Gelu", g.linear(x, layer.up))
        x = g.add_norm(g.linear(inner, layer.down), x, layer.down_norm)
    g.op("Softmax", g.op("Squeeze", g.linear(x, student.tags), [0]), name="tags")
    inputs = {
        "vectors": (TensorProto.FLOAT, 3),
        "shapes": (TensorProto.INT64, 2),
        "wanted": (TensorProto.INT64, 1),
    }
    g.save(path, inputs, ["tags"])


@torch.no_grad()
def export(
    student: Tagger,
    scout: Scout,
    pieces: Sequence[tuple[str, float]],
    batches: Sequence[Batch],
    folder: Path,
) -> None:
    """Writes the model folder that the package ships."""
    folder.mkdir(parents=True, exist_ok=True)
    for model in (student, scout):
        model.cpu().eval().requires_grad_(False)
    write_scout(scout, measure(scout, batches), folder / "scout.onnx")
    write_student(student, measure(student, batches), folder / "student.onnx")
    text = json.dumps(pieces, ensure_ascii=False, separators=(",", ":"))
    (folder / "vocabulary.json").write_text(text, encoding="utf-8")
    weights = b"".join((folder / f"{name}.onnx").read_bytes() for name in ("scout", "student"))
    (folder / "version.txt").write_text(hashlib.sha256(weights).hexdigest()[:12] + "\n")
