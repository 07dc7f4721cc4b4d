"""Fits one network by L-BFGS. Yes-or-no rows are fitted as choices against a row of zeros."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize

from byname.link.default.network import Network


class Example(NamedTuple):
    """Rows of evidence, which of them are right, and how much the example counts."""

    rows: ArrayLike
    right: Sequence[bool]
    weight: float


class Shape(NamedTuple):
    """A network's size, and the penalties on its squared weights."""

    hidden: int
    direct_penalty: float
    hidden_penalty: float


def fit(examples: Sequence[Example], shape: Shape, signs: Sequence[int]) -> Network:
    """The network that makes the right rows likeliest.

    Evidence with a sign can push the score only that way, through either layer. That keeps the
    model sane on bases that are richer than any it was fitted on.
    """
    table = np.vstack([example.rows for example in examples], dtype=np.float32)
    right = np.concatenate([example.right for example in examples]).astype(float)
    sizes = np.array([len(example.right) for example in examples])
    weights = np.array([example.weight for example in examples])
    firsts, width, hidden = np.cumsum(sizes) - sizes, table.shape[1], shape.hidden
    is_binary = sizes.max() == 1
    cuts = np.cumsum([width, width * hidden, hidden])
    penalties = np.repeat(
        [shape.direct_penalty, shape.hidden_penalty], [width, (width + 2) * hidden]
    )

    def network(flat: np.ndarray) -> Network:
        direct, inner, bias, output = np.split(flat.astype(np.float32), cuts)
        return Network(direct, inner.reshape(width, hidden), bias, output)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        net = network(flat)
        active = np.tanh(table @ net.hidden + net.bias)
        odds = np.exp((table @ net.direct + active @ net.output).astype(float).clip(-60, 60))
        total = np.add.reduceat(odds, firsts) + is_binary
        good = np.add.reduceat(odds * right, firsts) + is_binary * (1 - right[firsts])
        slope = odds * ((weights / total).repeat(sizes) - right * (weights / good).repeat(sizes))
        slope = slope.astype(np.float32)
        inner = np.outer(slope, net.output) * (1 - active**2)
        parts = slope @ table, (table.T @ inner).ravel(), inner.sum(0), slope @ active
        value = weights @ np.log(total / good) + penalties @ flat**2 / 2
        return value, np.concatenate(parts) + penalties * flat

    directions = np.concatenate(
        [signs, np.repeat(signs, hidden), np.zeros(hidden), np.ones(hidden)]
    )
    start = np.random.default_rng(0).normal(0, 0.15, len(directions))
    start = np.where(directions, abs(start) * directions, start)
    bounds = [(0 if sign > 0 else None, 0 if sign < 0 else None) for sign in directions]
    best = minimize(
        loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 150}
    )
    return network(best.x)
