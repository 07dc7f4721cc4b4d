"""Fits boosted trees with LightGBM, and writes them as ONNX."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import lightgbm
import numpy as np
from onnx import TensorProto, helper

from byname.arrays import Array, softmax, sums
from byname.link.model import Feature


class Examples(NamedTuple):
    """Rows to learn from. With `sets`, the rows of a set are rivals; without, each stands alone."""

    matrix: Array
    right: Array
    weights: Array
    start: Array  # the scores that the trees correct
    sets: Array | None = None

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        columns = [np.concatenate([part[i] for part in parts]) for i in range(4)]
        if parts[0].sets is None:
            return cls(*columns)
        sets = np.concatenate([number << 32 | part.sets for number, part in enumerate(parts)])
        return cls(*columns, np.unique(sets, return_inverse=True)[1])


def fit(examples: Examples, features: Sequence[Feature[Any]], trees: int, leaves: int) -> bytes:
    """Returns an ONNX model in which each feature keeps to its sign."""
    settings = {
        "objective": "binary" if examples.sets is None else _softmax_loss(examples),
        "monotone_constraints": [feature.sign for feature in features],
        "monotone_constraints_method": "intermediate",
        "num_leaves": leaves, "max_depth": 6, "learning_rate": min(0.25, 16 / trees), "max_bin": 63,
        "min_sum_hessian_in_leaf": 8, "lambda_l2": 20, "feature_fraction": 0.6, "max_delta_step": 2,
        "boost_from_average": False, "seed": 0, "deterministic": True, "force_col_wise": True,
        "num_threads": 1, "verbose": -1,
    }  # fmt: skip
    weights = examples.weights if examples.sets is None else None
    data = lightgbm.Dataset(
        examples.matrix, examples.right, weight=weights, init_score=examples.start
    )
    return _as_onnx(lightgbm.train(settings, data, trees), [feature.name for feature in features])


def _softmax_loss(examples: Examples) -> Any:
    """The gradient of minus the log of the probability that each set gives its right rows."""
    sets, size = examples.sets, examples.sets.max() + 1

    def loss(scores: Array, _: object) -> tuple[Array, Array]:
        p = softmax(sets, scores, size)
        right = (p + 1e-12) * examples.right
        gradient = p - right / sums(sets, right, size)[sets]
        return gradient * examples.weights, np.maximum(1.5 * p * (1 - p), 1e-6) * examples.weights

    return loss


def _as_onnx(booster: lightgbm.Booster, names: list[str]) -> bytes:
    nodes, leaves = [], []
    for tree, dumped in enumerate(booster.dump_model()["tree_info"]):
        waiting = [dumped["tree_structure"]]
        for number, node in enumerate(waiting):
            if "leaf_value" in node:
                nodes.append((tree, number, 0, 0.0, "LEAF", 0, 0))
                leaves.append((tree, number, 0, float(node["leaf_value"])))
            else:
                split = node["split_feature"], float(node["threshold"]), "BRANCH_LEQ"
                nodes.append((tree, number, *split, len(waiting), len(waiting) + 1))
                waiting += [node["left_child"], node["right_child"]]
    fields = ("treeids", "nodeids", "featureids", "values", "modes", "truenodeids", "falsenodeids")
    columns = {f"nodes_{name}": c for name, c in zip(fields, zip(*nodes, strict=True), strict=True)}
    fields = ("treeids", "nodeids", "ids", "weights")
    columns |= {
        f"target_{name}": c for name, c in zip(fields, zip(*leaves, strict=True), strict=True)
    }
    ensemble = helper.make_node(
        "TreeEnsembleRegressor",
        ["features"],
        ["scores"],
        domain="ai.onnx.ml",
        n_targets=1,
        **columns,
    )
    given = helper.make_tensor_value_info("features", TensorProto.FLOAT, [None, len(names)])
    scores = helper.make_tensor_value_info("scores", TensorProto.FLOAT, [None, 1])
    versions = [helper.make_opsetid("", 17), helper.make_opsetid("ai.onnx.ml", 3)]
    graph = helper.make_graph([ensemble], "trees", [given], [scores])
    model = helper.make_model(graph, opset_imports=versions, ir_version=8)
    helper.set_model_props(model, {"features": " ".join(names)})
    return model.SerializeToString()
