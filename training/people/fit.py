"""Fits the two networks of `byname.people.similarity`, and writes their weights.

python -m training.people.fit SHARED_PATH
"""

import json
import random
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from byname.people import similarity
from byname.people.pairs import Corpus, indicator
from byname.people.similarity import Evidence, Network
from training.people import news
from training.people.cases import DAMAGES, Case, damaged, mixed, weps

PAIRS = 800  # drawn from each case
HIDDEN, MEMBERS = 8, 6  # units in each of the networks whose odds are averaged
PENALTY = 0.3
WEIGHT = defaultdict(  # of a case, by its damage: the less natural, the less it counts
    lambda: 0.15,
    {"none": 1.3, "few documents": 0.5, "passages": 0.35, "name removed": 0.35, "boilerplate": 0.3},
)
FOLDS = 3  # in cross-validation; only names of one fold are mixed
STITCHED_WEIGHT = 0.4


class Example(NamedTuple):
    """A case with its evidence, and the pairs drawn from it for training."""

    case: Case
    evidence: Evidence
    pairs: np.ndarray
    same: np.ndarray
    weights: np.ndarray


def training_cases(shared: Path) -> Iterator[Case]:
    cases = weps(shared)
    for number, case in enumerate(cases):
        yield case
        fold = [c for c in cases[number % FOLDS :: FOLDS] if c.source == case.source and c != case]
        for seed in range(3):
            yield mixed([case, *random.Random(3 * number + seed).sample(fold, 3)], seed)
        yield from (damaged(case, damage) for damage in DAMAGES)
    for lang, count in (("en", 50), ("it", 30)):
        for number, case in enumerate(news.stitched(shared, lang, count)):
            yield case if number % 3 else damaged(case, "boilerplate", number)


def examples(cases: Iterable[Case]) -> list[Example]:
    return [_example(case) for case in cases if len(case.texts) > 1]


def fit(examples: list[Example]) -> tuple[Network, Network]:
    same = np.concatenate([example.same for example in examples])
    weights = np.concatenate([example.weights for example in examples])
    alone_inputs, together_inputs = [], []
    for example in examples:
        alone_inputs.append(similarity.pair_inputs(example.evidence)[:, example.pairs])
    alone = _network(np.hstack(alone_inputs).T, same, weights)
    for example in examples:
        guess = alone.chances(similarity.pair_inputs(example.evidence))
        together_inputs.append(similarity.context_inputs(example.evidence, guess)[:, example.pairs])
    return alone, _network(np.hstack(together_inputs).T, same, weights)


def _example(case: Case) -> Example:
    """As in B-cubed, a pair counts for more the smaller its persons are, and names count alike."""
    evidence = Evidence.of(Corpus(case.name, case.texts, [case.lang]), case.bearers)
    members, _ = indicator(case.persons)
    same = (members @ members.T).toarray() > 0
    sizes = same.sum(1)
    left, right = np.triu_indices(len(sizes), 1)
    labelled = np.flatnonzero((sizes[left] > 0) & (sizes[right] > 0))
    pairs = np.random.default_rng(0).permutation(labelled)[:PAIRS]
    left, right = left[pairs], right[pairs]
    weights = np.sqrt(1 / sizes[left] + 1 / sizes[right])
    share = STITCHED_WEIGHT if case.source.startswith("stitched") else WEIGHT[case.damage]
    weights *= share * min(1, np.count_nonzero(sizes) / 10) / (weights.sum() or 1)
    return Example(case, evidence, pairs, same[left, right], weights)


def _network(inputs: np.ndarray, same: np.ndarray, weights: np.ndarray) -> Network:
    """Several small networks side by side as one, with the inputs' scaling folded in."""
    mean, spread = inputs.mean(0), inputs.std(0) + 1e-6
    members = []
    for seed in range(MEMBERS):
        drawn = np.random.default_rng(seed).choice(len(same), 250_000, p=weights / weights.sum())
        model = MLPClassifier((HIDDEN,), alpha=PENALTY, batch_size=1000, max_iter=3,
                              learning_rate_init=0.01, random_state=seed)  # fmt: skip
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            members.append(model.fit((inputs[drawn] - mean) / spread, same[drawn]))
    hidden = np.vstack([model.coefs_[0].T for model in members]) / spread
    return Network(
        hidden,
        np.concatenate([model.intercepts_[0] for model in members]) - hidden @ mean,
        np.concatenate([model.coefs_[1][:, 0] for model in members]) / MEMBERS,
        np.mean([model.intercepts_[1][0] for model in members]),
    )


def main(shared: Path) -> None:
    stored = [
        {name: np.round(values.astype(float), 4).tolist() for name, values in net._asdict().items()}
        for net in fit(examples(training_cases(shared)))
    ]
    similarity.WEIGHTS.write_text(json.dumps(stored) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
