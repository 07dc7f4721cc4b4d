"""Features, and the boosted trees that turn them into scores."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from byname.arrays import Array
from byname.errors import BynameError
from byname.runtime import open_session

WEIGHTS = Path(__file__).parent / "weights"
FOR, AGAINST, CONTEXT = 1, -1, 0  # a feature's sign: what more of it can do to a score
ROWS = 20_000  # that are scored at once

Context = TypeVar("Context", contravariant=True)


class Feature(NamedTuple, Generic[Context]):
    """One column of a model's input. `label` is what `--explain` calls it, if it is evidence."""

    name: str
    sign: int
    label: str
    compute: Callable[[Context], Any]


class Model(Generic[Context]):
    """Scores the rows of a context by its `features`, with the shipped weights of this `name`."""

    def __init__(self, name: str, features: Sequence[Feature[Context]]) -> None:
        self.name, self.features = name, features
        self._session: Any = None

    def load(self, weights: Path | bytes) -> None:
        """Takes these weights. Raises `BynameError` if they were fitted for other features."""
        session = open_session(weights)
        fitted = session.get_modelmeta().custom_metadata_map["features"].split()
        if fitted != [feature.name for feature in self.features]:
            raise BynameError(
                f"the weights of the {self.name} model are for other features; refit it"
            )
        self._session = session

    def matrix(self, context: Context, rows: Array) -> Array:
        """Returns the features of the given rows of `context`, one column for each."""
        matrix = np.empty((len(self.features), len(rows)), np.float32)
        for column, feature in zip(matrix, self.features, strict=True):
            column[:] = feature.compute(context)[rows]
        return matrix.T

    def predict(self, matrix: Array) -> Array:
        """Returns a score, as log-odds, for each row of features."""
        if self._session is None:
            self.load(WEIGHTS / f"{self.name}.onnx")
        parts = (np.ascontiguousarray(matrix[i : i + ROWS]) for i in range(0, len(matrix), ROWS))
        scores = [self._session.run(None, {"features": part})[0][:, 0] for part in parts]
        return np.concatenate([np.zeros(0), *scores])

    def scores(self, context: Context, wanted: Array) -> Array:
        """Returns the score of each row of `context` where `wanted` is true, and 0 elsewhere."""
        scores, rows = np.zeros(len(wanted)), np.flatnonzero(wanted)
        if len(rows):
            scores[rows] = self.predict(self.matrix(context, rows))
        return scores


def sigmoid(scores: Array) -> Array:
    """Returns the probabilities for these log-odds."""
    probabilities: Array = 1 / (1 + np.exp(-scores))
    return probabilities


def logit(probabilities: Array) -> Array:
    """Returns the log-odds of these probabilities, within about 9 of 0."""
    bounded = np.clip(probabilities.astype(np.float64), 1e-4, 1 - 1e-4)
    odds: Array = np.log(bounded / (1 - bounded))
    return odds
