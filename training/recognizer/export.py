"""Writes the student as the model folder that the package ships.

The ONNX graph is put together here, from fused integer operators, so that it loads without
optimising. Activations have fixed scales, measured on training text: scales taken from each
batch would let one post change another's result.
"""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from byname.recognize.bundled import REACHES
from byname.recognize.words import WordEncoder
from training.recognizer.student import Block, Network

FUSED = {"MatMulIntegerToFloat", "QGemm"}
WEIGHT_STEPS = 63  # seven bits: AVX2 adds two products in sixteen
VECTOR_STEP, ZERO = 1 / 8, np.uint8(128)  # coarse, so that the table compresses

Sizes = dict[nn.Module, Tensor]


class Bytes(NamedTuple):
    """A quantised value in the graph."""

    name: str
    steps: Tensor  # of each channel
    zero: np.uint8


def measure(network: Network, *inputs: Tensor) -> Sizes:
    """The greatest size of each input channel of each linear layer."""
    sizes: Sizes = {}

    def note(layer: nn.Module, values: tuple[Tensor]) -> None:
        sizes[layer] = values[0].abs().amax(0).clamp(min=1e-3)

    layers = [layer for layer in network.modules() if isinstance(layer, nn.Linear)]
    hooks = [layer.register_forward_pre_hook(note) for layer in layers]
    network(*inputs)
    for hook in hooks:
        hook.remove()
    return sizes


def _whole_weights(weight: Tensor) -> tuple[Tensor, Tensor]:
    scales = weight.abs().amax(1).clamp(min=1e-8) / WEIGHT_STEPS
    return (weight / scales[:, None]).round().to(torch.int8).T.contiguous(), scales


class Graph:
    """An ONNX graph under construction. Values go by name; arrays become constants."""

    def __init__(self, sizes: Sizes) -> None:
        self.sizes = sizes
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

    def norm(self, x: str, layer: nn.LayerNorm, sizes: Tensor) -> Bytes:
        """Normalises and quantises, with each channel's step folded into the layer's weights."""
        steps = sizes / 127
        x = self.op("LayerNormalization", x, layer.weight / steps, layer.bias / steps)
        return Bytes(self.op("QuantizeLinear", x, np.float32(1), ZERO), steps, ZERO)

    def linear(self, x: Bytes, layer: nn.Linear) -> str:
        whole, scales = _whole_weights(layer.weight * x.steps)
        one = np.float32(1)
        return self.op("MatMulIntegerToFloat", x.name, whole, one, scales, x.zero, "", layer.bias)

    def block(self, x: str, block: Block) -> str:
        own = self.norm(x, block.norm, self.sizes[block.up].view(3, -1).amax(0))
        padded = self.op("Pad", own.name, [0, 0, 1, 0], ZERO)
        around = self.op("Flatten", self.op("Gather", padded, f"neighbours{block.reach}"))
        steps = self.sizes[block.down] / 255
        whole, scales = _whole_weights(block.up.weight * own.steps.repeat(3) / steps[:, None])
        bias = (block.up.bias / steps / scales).round().clamp(-1e9, 1e9).int()
        one, zero = np.float32(1), np.uint8(0)  # quantising from zero upwards is the ReLU
        zeros = np.zeros(len(scales), np.int8)
        inner = self.op("QGemm", around, one, ZERO, whole, scales, zeros, bias, one, zero)
        return self.op("Add", x, self.linear(Bytes(inner, steps, zero), block.down))


def _write_network(network: Network, sizes: Sizes, path: Path) -> None:
    g = Graph(sizes)
    vectors = Bytes(g.op("Flatten", "vectors"), torch.tensor(VECTOR_STEP), ZERO)
    x = g.linear(vectors, network.project)
    x = g.op("Add", x, g.op("Gather", network.shapes, "shapes"))
    x = g.op("Add", x, g.op("Gather", network.styles, "styles"))
    for block in network.blocks:
        x = g.block(x, block)
    g.op(
        "Softmax", g.linear(g.norm(x, network.norm, sizes[network.tags]), network.tags), name="tags"
    )

    info = helper.make_tensor_value_info
    numbers = ["shapes", "styles", *(f"neighbours{reach}" for reach in sorted(set(REACHES)))]
    inputs = [info("vectors", TensorProto.UINT8, None)]
    inputs += [info(name, TensorProto.INT64, None) for name in numbers]
    outputs = [info("tags", TensorProto.FLOAT, None)]
    graph = helper.make_graph(g.nodes, path.stem, inputs, outputs, g.constants)
    versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    onnx.save(helper.make_model(graph, opset_imports=versions, ir_version=9), path)


@torch.no_grad()
def export(
    vectors: Tensor, network: Network, entries: Sequence[str], texts: Sequence[str], folder: Path
) -> None:
    """Writes the model into `folder`; the activations' scales are measured on `texts`."""
    folder.mkdir(parents=True, exist_ok=True)
    _, shapes, numbers, owners = map(torch.tensor, WordEncoder(entries).read(texts))
    sizes = measure(network, vectors[numbers], shapes, owners)
    _write_network(network, sizes, folder / "network.onnx")
    np.save(folder / "vectors.npy", (vectors / VECTOR_STEP + int(ZERO)).round().byte().numpy())
    (folder / "vocabulary.txt").write_bytes("".join(f"{entry}\n" for entry in entries).encode())
    weights = b"".join((folder / name).read_bytes() for name in ("network.onnx", "vectors.npy"))
    (folder / "version.txt").write_text(hashlib.sha256(weights).hexdigest()[:12] + "\n")
