"""Fits several small perceptrons side by side, and joins them into one."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import torch

from byname.people.default.model import Perceptron

HIDDEN, MEMBERS = 8, 6  # units in each of the perceptrons whose odds are averaged
STEPS, BATCH = 700, 1024
RATE, PENALTY = 0.02, 5e-3


class Sample(NamedTuple):
    """Inputs with a column for each pair, the share of each that is one person, and weights."""

    inputs: np.ndarray
    same: np.ndarray
    weights: np.ndarray


def fit_perceptron(samples: Iterable[Sample]) -> Perceptron:
    """Returns the members as one perceptron, with the inputs' scaling folded in."""
    inputs, same, weights = map(np.hstack, zip(*samples, strict=True))
    mean, spread = inputs.mean(1), inputs.std(1) + 1e-3
    scaled = torch.tensor(np.ascontiguousarray((inputs.T - mean) / spread))
    labels = torch.tensor(same, dtype=torch.float32)
    batches = np.random.default_rng(0).choice(len(same), (STEPS, BATCH), p=weights / weights.sum())
    torch.manual_seed(0)
    hidden = torch.nn.Linear(len(mean), HIDDEN * MEMBERS)
    output = torch.nn.Parameter(torch.randn(MEMBERS, HIDDEN) / HIDDEN**0.5)
    bias = torch.nn.Parameter(torch.zeros(MEMBERS))
    optimizer = torch.optim.Adam([*hidden.parameters(), output, bias], RATE, weight_decay=PENALTY)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, STEPS)
    for batch in torch.tensor(batches):
        odds = (hidden(scaled[batch]).relu().view(BATCH, MEMBERS, HIDDEN) * output).sum(2) + bias
        wanted = labels[batch, None].expand_as(odds)
        optimizer.zero_grad()
        (MEMBERS * torch.nn.functional.binary_cross_entropy_with_logits(odds, wanted)).backward()
        optimizer.step()
        schedule.step()
    unscaled = hidden.weight.detach().numpy() / spread
    return Perceptron(
        unscaled,
        hidden.bias.detach().numpy() - unscaled @ mean,
        output.detach().numpy().ravel() / MEMBERS,
        bias.detach().numpy().mean(),
    )
