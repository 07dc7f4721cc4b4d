"""Fits the model of the default method, and writes its weights.

python -m training.people.fit SHARED_PATH     (needs the `train` extra)
"""

import json
import random
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from byname.people.default import pairs
from byname.people.default.groups import group_inputs
from byname.people.default.linkage import SEEDS, average_linkage
from byname.people.default.model import WEIGHTS, NamesakeModel
from byname.people.default.pairs import PairChances, PairFeatures, as_table
from byname.people.features.matrices import indicator, products
from byname.people.features.table import TermTable
from training.people import news
from training.people.cases import DAMAGES, WEPS, Case, damaged, generated, mixed, weps
from training.people.perceptron import Sample, fit_perceptron

PAIRS = 600  # drawn from each case, and from each of its groupings
CUTS = (SEEDS, 0.65, 0.5, 0.35)  # at which its documents are grouped for the third perceptron
WEPS_WEIGHT = defaultdict(  # of a case, by its damage: the less natural, the less it counts
    lambda: 0.15,
    {
        "none": 1.5,
        "few documents": 0.4,
        "crowd": 0.4,
        "wrong rarity": 0.5,
        "passages": 0.3,
        "boilerplate": 0.3,
        "name removed": 0.25,
    },
)
GENERATED_WEIGHT = 0.4
NEWS_WEIGHT = 0.2
UNAMBIGUOUS = 1.6  # times that, for news on one person: a wrong split is the worse error


class Example(NamedTuple):
    """A case with its features, and a table of which two documents are about one person."""

    case: Case
    features: PairFeatures
    same: np.ndarray

    @property
    def weight(self) -> float:
        """How much the case counts."""
        case = self.case
        if case.source in WEPS:
            share = WEPS_WEIGHT[case.damage]
        elif case.source == "generated":
            share = GENERATED_WEIGHT
        else:
            share = NEWS_WEIGHT * (UNAMBIGUOUS if self.same.all() else 1)
        return share * min(1, self.same.trace() / 8)


def training_cases(shared: Path) -> Iterator[Case]:
    """Yields WePS-1 whole, mixed and damaged, the constructed news, and generated text."""
    cases = weps(shared)
    for number, case in enumerate(cases):
        yield case
        others = [c for c in cases if (c.fold, c.source) == (case.fold, case.source) and c != case]
        for seed in range(2):
            yield mixed([case, *random.Random(3 * number + seed).sample(others, 3)], seed)
        yield from (damaged(case, damage) for damage in DAMAGES)
    yield from news.training(shared)
    yield from map(generated, range(180))


def examples(cases: Iterable[Case]) -> list[Example]:
    """Returns the cases of two or more documents, with their features."""
    return [
        Example(
            case,
            PairFeatures.of(TermTable(case.name, case.texts, [case.lang]), case.bearers),
            products(indicator(case.persons)[0]) > 0,
        )
        for case in cases
        if len(case.texts) > 1
    ]


def fit(given: list[Example]) -> NamesakeModel:
    """Returns the three perceptrons, each fitted on the output of those before it."""
    inputs = (pairs.pair_inputs(example.features) for example in given)
    pair = fit_perceptron(map(_pair_sample, given, inputs))
    alone = [as_table(pair.chances(pairs.pair_inputs(example.features))) for example in given]

    def context_inputs() -> Iterator[np.ndarray]:
        return map(pairs.context_inputs, (example.features for example in given), alone)

    context = fit_perceptron(map(_pair_sample, given, context_inputs()))
    chances = map(PairChances, alone, (as_table(context.chances(x)) for x in context_inputs()))
    samples = (sample for both in zip(given, chances, strict=True) for sample in _groupings(*both))
    return NamesakeModel(pair, context, fit_perceptron(samples))


def _pair_sample(example: Example, inputs: np.ndarray) -> Sample:
    """As in B-cubed, a pair counts for more the smaller its persons are, and names count alike."""
    sizes = example.same.sum(1)
    left, right = np.triu_indices(len(sizes), 1)
    inverse = 1 / np.maximum(sizes, 1)
    weights = np.sqrt(inverse[left] + inverse[right]) * (sizes[left] * sizes[right] > 0)
    weights *= example.weight / (weights.sum() or 1)
    return _drawn(Sample(inputs, example.same[left, right], weights))


def _groupings(example: Example, chances: PairChances) -> Iterator[Sample]:
    """A pair of groups counts by what joining them changes in B-cubed."""
    for cut in CUTS:
        groups = average_linkage(chances.in_context, cut)
        if not groups.any():
            break
        members = (groups == np.arange(groups.max() + 1)[:, None]) * example.same.diagonal()
        members, sizes = members.astype(np.float32), members.sum(1)
        left, right = np.triu_indices(len(sizes), 1)
        both = sizes[left] * sizes[right]
        same = (members @ example.same @ members.T)[left, right] / np.maximum(both, 1)
        weights = both / np.maximum(sizes[left] + sizes[right], 1) / sizes.sum()
        weights *= example.weight / np.sqrt(max(weights.sum(), 0.3))
        yield _drawn(Sample(group_inputs(example.features, chances, groups), same, weights))


def _drawn(sample: Sample) -> Sample:
    """At most `PAIRS` of the pairs, with the weight of all."""
    total = sample.weights.sum()
    if len(sample.weights) <= PAIRS or not total:
        return sample
    kept = np.random.default_rng(0).choice(len(sample.weights), PAIRS, p=sample.weights / total)
    return Sample(sample.inputs[:, kept], sample.same[kept], np.full(PAIRS, total / PAIRS))


def save(model: NamesakeModel) -> None:
    """Writes the model where the package reads it."""
    stored = {
        step: {name: np.round(x.astype(float), 4).tolist() for name, x in each._asdict().items()}
        for step, each in model._asdict().items()
    }
    WEIGHTS.write_text(json.dumps(stored) + "\n", encoding="utf-8")


if __name__ == "__main__":
    save(fit(examples(training_cases(Path(sys.argv[1])))))
