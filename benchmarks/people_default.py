"""The default method, cross-validated by name, on WePS-1, damaged copies of it and news.

python -m benchmarks.people_default SHARED_PATH     (needs the `train` extra)
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.common import heading, row
from byname.evaluate.b_cubed import b_cubed
from byname.people.linkage import average_linkage
from byname.people.similarity import same_person
from training.people import fit, news
from training.people.cases import WEPS, Case
from training.people.fit import FOLDS

COSINES = (0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3)  # thresholds for the baseline


def cross_validated(shared: Path) -> Iterator[tuple[Case, list[int]]]:
    """A name's copies all lie in one fold. The news articles are never trained on."""
    trained, checked = (
        fit.examples(fit.training_cases(shared)),
        fit.examples(news.articles(shared, 40)),
    )
    names = list(dict.fromkeys(example.case.name for example in trained))
    folds = [
        (names.index(example.case.name) if example.case.source in WEPS else number) % FOLDS
        for number, example in enumerate(trained + checked)
    ]
    for fold in range(FOLDS):
        networks = fit.fit([e for e, its in zip(trained, folds, strict=False) if its != fold])
        for example, its in zip(trained + checked, folds, strict=True):
            if its == fold:
                yield example.case, average_linkage(same_person(example.evidence, networks))


def tf_idf(case: Case) -> list[float]:
    """F1 of average linkage on the cosine of words, at each threshold."""
    vectors = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(case.texts)
    cosines = (vectors @ vectors.T).toarray()[np.triu_indices(len(case.texts), 1)].clip(0, 1)
    return [b_cubed(case.persons, average_linkage(cosines, least)).f1 for least in COSINES]


def main(shared: Path) -> None:
    scores, baseline = defaultdict(list), defaultdict(list)
    for case, clusters in cross_validated(shared):
        runs = ([0] * len(clusters), range(len(clusters)), clusters)
        scores[case.source, case.damage].append([b_cubed(case.persons, run).f1 for run in runs])
        baseline[case.source, case.damage].append(tf_idf(case))
    best = np.mean(baseline["weps1", "none"], axis=0).argmax()
    heading("set", "damage", "all in one", "one in one", "TF-IDF, tuned on weps1", "default")
    for key in sorted(scores):
        merged, apart, default = (fmean(column) for column in zip(*scores[key], strict=True))
        figures = merged, apart, np.mean(baseline[key], axis=0)[best], default
        row([*key, *(f"{100 * figure:.1f}" for figure in figures)])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
