"""The fitted weights of the default method: three small perceptrons."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from byname.people.features.matrices import Array

WEIGHTS = Path(__file__).parent / "weights.json"


class Perceptron(NamedTuple):
    """A classifier with one hidden layer."""

    hidden: Array
    hidden_bias: Array
    output: Array
    output_bias: Array

    def chances(self, inputs: Array) -> Array:
        """Returns a probability for each column of `inputs`, which has a row for each feature."""
        layer = np.maximum(self.hidden @ inputs + self.hidden_bias[:, None], 0)
        chances: Array = expit(self.output @ layer + self.output_bias)
        return chances


class NamesakeModel(NamedTuple):
    """Says whether two things are about one person."""

    pair: Perceptron  # two documents alone
    context: Perceptron  # two documents among the others
    group: Perceptron  # two groups of documents


@cache
def bundled_model() -> NamesakeModel:
    """Returns the model that comes with byname."""
    stored = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return NamesakeModel(
        **{
            step: Perceptron(**{name: np.array(x, np.float32) for name, x in weights.items()})
            for step, weights in stored.items()
        }
    )


def log_odds(chances: Array) -> Array:
    """Returns probabilities as bounded log-odds."""
    odds: Array = logit(np.clip(chances, 0.005, 0.995))
    return odds
