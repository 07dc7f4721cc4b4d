"""Fits the linker's models, and prints their accuracy on the threads that each half did not see.

    python -m training.linker SHARED [--held-out]

Each model is fitted three times: on all corpora, to ship, and without each fold. A corpus passes
through the models that did not see it, so that later models learn from honest inputs.
`--held-out` also fits them without each half of the `leaders` corpora, to measure those with.
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.common import BUILD, HELD_OUT, heading, row, stand_in_bases
from byname.corpus.pooling import Pooling
from byname.kb import Bases
from byname.link.candidates import CandidateSource
from byname.link.model import WEIGHTS, Model
from byname.link.pipeline import Pipeline
from byname.parallel import collect_rarely
from byname.recognize import open_recognizer
from training.linker.corpora import Corpus, corpora
from training.linker.gold import GoldReader
from training.linker.recognized import Remembering
from training.linker.renaming import Renamer
from training.linker.stages import STAGES, Thinned, is_right, stages
from training.linker.trees import Examples, fit


def fit_all(shared: Path, held_out: bool) -> list[tuple[Corpus, Pooling, dict[str, Any]]]:
    """Writes the weights, and returns each corpus with the models and outcome of the other fold."""
    small, large = Bases(), Bases(stand_in_bases(shared))
    sources = {
        "starter": CandidateSource(small),
        "thinned": Thinned(small),
        "stand-ins": CandidateSource(large),
    }
    recognizer = Remembering(open_recognizer(), BUILD)
    poolings = {
        (name, k): Pooling(Pipeline(source)) for name, source in sources.items() for k in (0, 1)
    }
    runs = [
        (c, poolings[c.bases, c.fold], {})
        for c in corpora(shared, GoldReader(large), Renamer(), recognizer)
    ]
    recognizer.save()
    walks = [stages(*run) for run in runs]
    for number, (name, trees, leaves) in enumerate(STAGES):
        found = [
            (corpus, x) for (corpus, *_), walk in zip(runs, walks, strict=True) for x in next(walk)
        ]
        features = _model(runs[0][1], name).features
        print(f"{time.process_time():.0f} s: {name}, {sum(len(x.right) for _, x in found):,} rows")
        for half in (0, 1):
            weights = fit(
                Examples.joined([x for c, x in found if c.fold != half]), features, trees, leaves
            )
            for (_, k), pooling in poolings.items():
                if k == half:
                    _model(pooling, name).load(weights)
        if name not in (later for later, *_ in STAGES[number + 1 :]):
            weights = fit(Examples.joined([x for _, x in found]), features, trees, leaves)
            (WEIGHTS / f"{name}.onnx").write_bytes(weights)
            for half in (0, 1) if held_out else ():
                others = [x for c, x in found if (c.source.name, c.fold) != ("leaders", half)]
                (HELD_OUT / str(half)).mkdir(parents=True, exist_ok=True)
                weights = fit(Examples.joined(others), features, trees, leaves)
                (HELD_OUT / str(half) / f"{name}.onnx").write_bytes(weights)
    return runs


def _model(pooling: Pooling, name: str) -> Model[Any]:
    models = [*vars(pooling.pipeline.models).values(), pooling.span_model, pooling.mention_model]
    return next(model for model in models if model.name == name)


def report(runs: list[tuple[Corpus, Pooling, dict[str, Any]]]) -> None:
    """Prints the F1 of spans and of triples, for threads alone and with the corpus step."""
    counts: defaultdict[tuple[str, ...], Any] = defaultdict(lambda: np.zeros((2, 3)))
    for corpus, pooling, outcome in runs:
        targets = outcome["targets"]
        labelled = sum(len(item.labels or ()) for item in corpus.items)
        name = corpus.source.name.split("_")[0]
        for i, predictions in enumerate((outcome["alone"], outcome["pooled"])):
            spans = predictions.best["span"]
            right = is_right(predictions, targets, pooling.pipeline.source).sum()
            found = targets.is_name[spans].sum(), right, labelled + targets.is_labelled[spans].sum()
            counts[
                name,
                corpus.layout,
                corpus.bases if corpus.layout == "whole" != name != "labels" else "",
            ][i] += found
    heading("Set", "Layout", "Bases", "names", "triples", "names, pooled", "triples, pooled")
    for key, table in counts.items():
        row([*key, *np.round(200 * table[:, :2] / table[:, 2:], 1).ravel()])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--held-out", action="store_true", help="for benchmarks.leaders")
    options = parser.parse_args()
    collect_rarely()
    report(fit_all(options.shared, options.held_out))


if __name__ == "__main__":
    main()
