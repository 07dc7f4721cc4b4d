"""The default method by nested cross-validation, on WePS-1 and damaged copies of it.

python -m benchmarks.people_default SHARED_PATH     (needs the `train` extra)

For each of three folds, the features and the threshold are chosen on the other two, each scored by
a model that was fitted on the other alone. A model is then fitted on both, and scored on the fold.
"""

import sys
from collections import defaultdict
from itertools import permutations, product
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks.common import heading, row
from byname.evaluate.b_cubed import b_cubed
from byname.people.default.linkage import agglomerate
from byname.people.default.model import NamesakeModel
from byname.people.default.pairs import pair_chances
from training.people import fit
from training.people.cases import FOLDS, WEPS
from training.people.fit import Example

THRESHOLDS = (0.3, 0.35, 0.4, 0.5)
FEATURES = {  # each choice, and the likenesses that it leaves out by a word of their name
    "all": (),
    "no word vectors": ("meaning",),
    "no names or eras": ("names", "era"),
    "no professions or topics": ("field", "topic"),
}


def restricted(example: Example, choice: str) -> Example:
    """Returns the example with zeros for the likenesses that a choice of features leaves out."""
    tables = {
        name: np.zeros_like(table) if set(name.split()) & set(FEATURES[choice]) else table
        for name, table in example.features.likenesses.items()
    }
    return example._replace(features=example.features._replace(likenesses=tables))


def scores(example: Example, model: NamesakeModel, thresholds: tuple[float, ...]) -> list[float]:
    """Returns a case's B-cubed F1 at each threshold."""
    chances = pair_chances(example.features, model)
    found = (agglomerate(example.features, chances, model, threshold=t) for t in thresholds)
    return [b_cubed(example.case.persons, each.persons.tolist()).f1 for each in found]


def inner_scores(folds: list[list[Example]]) -> dict[tuple[str, int, int], np.ndarray]:
    """Returns the weighted F1 at each threshold, by features, fold fitted and fold scored."""
    found = {}
    for choice in FEATURES:
        chosen = [[restricted(example, choice) for example in fold] for fold in folds]
        models = [fit.fit(fold) for fold in chosen]
        for fitted, scored in permutations(range(FOLDS), 2):
            whole = [e for e in chosen[scored] if e.case.damage in ("none", "crowd")]
            f1 = [scores(example, models[fitted], THRESHOLDS) for example in whole]
            found[choice, fitted, scored] = np.average(f1, 0, [e.weight for e in whole])
    return found


def main(shared: Path) -> None:
    examples = fit.examples(fit.training_cases(shared))
    folds = [[e for e in examples if e.case.fold == fold] for fold in range(FOLDS)]
    inner, results = inner_scores(folds), defaultdict(list)
    heading("fold", "features chosen", "threshold chosen", *(f"inner: {c}" for c in FEATURES))
    for fold in range(FOLDS):
        a, b = (other for other in range(FOLDS) if other != fold)
        f1 = np.array([inner[choice, a, b] + inner[choice, b, a] for choice in FEATURES]) / 2
        choice, threshold = list(product(FEATURES, THRESHOLDS))[f1.argmax()]
        row([fold, choice, threshold, *(f"{100 * best:.1f}" for best in f1.max(1))])
        model = fit.fit([restricted(example, choice) for example in folds[a] + folds[b]])
        for example in folds[fold]:
            if (case := example.case).source in WEPS:
                baselines = ([0] * len(case.texts), range(len(case.texts)))
                results[case.source, case.damage].append(
                    [b_cubed(case.persons, run).f1 for run in baselines]
                    + scores(restricted(example, choice), model, (threshold,))
                )
    heading("set", "damage", "all in one", "one in one", "default")
    for key, rows in sorted(results.items()):
        row([*key, *(f"{100 * fmean(column):.1f}" for column in zip(*rows, strict=True))])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
