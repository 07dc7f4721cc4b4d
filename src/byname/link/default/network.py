"""The learned part: four small networks, whose weights `training/linker` fits."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

WEIGHTS = Path(__file__).parent / "weights.json"

Floats = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Network:
    """A weighted sum of the evidence, corrected by one hidden layer."""

    direct: Floats
    hidden: Floats
    bias: Floats
    output: Floats

    def __call__(self, rows: ArrayLike) -> Floats:
        """The score of each row of evidence."""
        table = np.asarray(rows, np.float32).reshape(-1, len(self.direct))
        return table @ self.direct + np.tanh(table @ self.hidden + self.bias) @ self.output

    def chances(self, rows: ArrayLike) -> list[float]:
        """The chance of yes, for each row by itself."""
        return (0.5 + 0.5 * np.tanh(self(rows) / 2)).tolist()  # type: ignore[no-any-return]

    def choices(self, rows: ArrayLike, sizes: Sequence[int]) -> list[list[float]]:
        """The chances within each group of rows, of which one is right."""
        odds = iter(np.exp(self(rows), dtype=float).tolist())
        groups = [list(islice(odds, size)) for size in sizes]
        return [[one / total for one in group] for group in groups for total in [sum(group)]]


class Model(NamedTuple):
    """The networks in the order in which a thread meets them."""

    prior: Network  # what a name means without its context
    judge: Network  # whether a stretch of text is a name
    ranker: Network  # what a mention means in its thread
    trust: Network  # whether the result is right


@cache
def bundled_model() -> Model:
    """The model that ships with the package."""
    stored = json.loads(WEIGHTS.read_bytes())

    def network(name: str) -> Network:
        weights = np.array(list(stored[name]["evidence"].values()), np.float32)
        bias, output = (np.array(stored[name][part], np.float32) for part in ("bias", "output"))
        return Network(weights[:, 0].copy(), weights[:, 1:].copy(), bias, output)

    return Model(*map(network, Model._fields))


def log_odds(chance: float) -> float:
    """A chance on the scale of scores, held between about -5 and 5."""
    return math.log((chance + 0.005) / (1.005 - chance))
