"""The default linker against the paper and the peers: `python -m benchmarks.linking SHARED`.

Name parts after SHARED to run only those: test, folds (which refits the linker three times), speed.
Predictions are left in `build/linking/` for any other scorer.
"""

import sys
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from byname.link.default.method import link_with
from training.linker.data import SOURCES, Remembering, load
from training.linker.fit import Trainer

from benchmarks import comments
from benchmarks.common import BUILD, LANGUAGES, gold, heading, row, stand_in_bases, write_lines
from byname import Linker, Thread
from byname.evaluate.forms import Place, Record, scored
from byname.evaluate.links import errors, report
from byname.kb import Bases
from byname.read import json_lines, parse_thread
from byname.recognize import open_recognizer

FOLDS, BINS = 3, 10
THREADS = [f"threads_{lang}.dev" for lang in LANGUAGES]
HELD_OUT = [*THREADS, "neel_it.dev", "mena.dev"]
TESTS = {
    "msnbc.test": "links", "kore50.test": "links", "neel2016.test": "links",
    "reddit.test": "accuracy", "cases.dev": "triples",
}  # fmt: skip


class Bench:
    """Runs and scores methods on the gold sets, recognising each text once."""

    def __init__(self, shared: Path) -> None:
        self.shared, self.kb = shared, stand_in_bases(shared)
        self.recognizer = Remembering(open_recognizer(None), BUILD)
        self._judge = Bases(self.kb, starter=False)
        (BUILD / "linking").mkdir(exist_ok=True)

    def gold(self, names: Iterable[str]) -> list[Record]:
        return [record for name in names for record in gold(self.shared, name)]

    def link(self, records: list[Record], **options: Any) -> list[Record]:
        linker = Linker(**{"kb": self.kb, "recognizer": self.recognizer} | options)
        threads = [parse_thread(r, mentions=linker.given_mentions) for r in records]
        return [thread.to_dict() for thread in linker.link_batch(threads)]

    def measure(self, records: list[Record], predicted: list[Record]) -> dict[str, Any]:
        """The usual measures, and the calibration error of the scores."""
        wanted = scored(records, self._judge, gold=True)
        found = scored(predicted, self._judge, gold=False)
        wrong = {error.place for error in errors(wanted, found)}
        scores = {
            Place(str(thread["id"]), str(post["id"]), m["start"], m["end"]): m.get("score") or 0
            for thread in predicted
            for post in thread["posts"]
            for m in post["mentions"]
        }
        outcomes = [(scores.get(p, 0), p in wanted and p not in wrong) for p in found]
        return report(wanted, found) | {"calibration": calibration_error(outcomes)}


def calibration_error(outcomes: list[tuple[float, bool]]) -> float:
    """The mean gap between score and share right, over bins of equal width."""
    gaps: defaultdict[int, float] = defaultdict(float)
    for score, is_right in outcomes:
        gaps[min(BINS - 1, int(score * BINS))] += score - is_right
    return round(sum(map(abs, gaps.values())) / max(1, len(outcomes)), 3)


def figure(measures: dict[str, Any], name: str) -> float:
    return measures[name]["f1"] if isinstance(measures[name], dict) else measures[name]


def test(bench: Bench) -> None:
    """The bundled weights on the sets that they were not fitted on."""
    cells: defaultdict[str, dict[str, object]] = defaultdict(dict)
    for name, measure in TESTS.items():
        records, given = bench.gold([name]), name == "reddit.test"
        for method in ("default", "paper", "paper-baseline"):
            predicted = bench.link(records, method=method, given_mentions=given)
            write_lines(BUILD / "linking" / f"{name}.{method}.jsonl", predicted)
            measures = bench.measure(records, predicted)
            cells[f"`{method}`"][name] = figure(measures, measure)
            if method == "default":
                cells["calibration error of `default`"][name] = measures["calibration"]
        predicted = bench.link(records, kb=(), given_mentions=given)
        cells["`default`, starter base"][name] = figure(bench.measure(records, predicted), measure)
        for path in sorted((bench.shared / "data/peers").glob(f"{name.split('.')[0]}.*")):
            predicted = [record for _, record in json_lines(path)]
            cells[path.name.split(".")[1]][name] = figure(
                bench.measure(records, predicted), measure
            )
    heading("", *(f"`{name}`, {measure}" for name, measure in TESTS.items()))
    for system, figures in cells.items():
        row([system, *(figures.get(name, "") for name in TESTS)])


def folds(bench: Bench) -> None:
    """Each development thread, linked by a model that was fitted without it."""
    cases = load(bench.shared, SOURCES, bench.recognizer)
    trainer = Trainer(bench.kb)
    trials = trainer.trials(cases)
    held = [case for case in cases if case.source.name in HELD_OUT]
    linked: defaultdict[tuple[str, str], list[Record]] = defaultdict(list)
    for fold in range(FOLDS):
        out = {id(case) for case in held[fold::FOLDS]}
        model = trainer.fit([trial for trial in trials if id(trial.case) not in out])
        for source, thread, _, spans, _ in held[fold::FOLDS]:
            for setting in ("all", "starter"):
                lexicon = trainer.lexicon(setting, thread.lang).use(model.prior)
                mentions = link_with(model, lexicon, thread, spans, given=False, explain=False)
                linked[source.name, setting].append(thread.with_mentions(mentions).to_dict())
    heading("Set", "Method", "names", "links", "triples", "P / R", "accuracy", "calibration error")
    for label, names in {"threads together": THREADS, **{n: [n] for n in HELD_OUT}}.items():
        records = bench.gold(names)
        runs = {
            "default": [thread for name in names for thread in linked[name, "all"]],
            "default, starter base": [t for name in names for t in linked[name, "starter"]],
            **{m: bench.link(records, method=m) for m in ("paper", "paper-baseline")},
        }
        for method, predicted in runs.items():
            write_lines(BUILD / "linking" / f"{label}.{method}.jsonl".replace(" ", "_"), predicted)
            found = bench.measure(records, predicted)
            f1s = (figure(found, measure) for measure in ("names", "links", "triples"))
            balance = f"{found['triples']['p']} / {found['triples']['r']}"
            calibration = found["calibration"] if method.startswith("default") else ""
            row([label, method, *f1s, balance, found["accuracy"], calibration])


def speed(bench: Bench) -> None:
    """Linking's processor time as a share of the recogniser's, on real comments."""
    english, dutch = (comments.real(bench.shared, n) for n in (comments.ENGLISH, comments.DUTCH))
    threads: list[Thread] = [replace(thread, lang="en") for thread in english[:4]]
    threads += [replace(thread, lang="nl", posts=thread.posts[:100]) for thread in dutch[:4]]
    Linker().link("This loads the word lists of Rome.")
    heading("Bases", "Words", "Recognising", "Linking, new names", "Linking, names met before")
    for label, kb in (("starter", []), ("stand-ins", bench.kb)):
        linker = Linker(kb)
        linker.link("This opens the bases of Rome.")
        moments = [time.process_time()]
        spans = linker.recognize(threads)
        for _ in range(2):
            moments.append(time.process_time())
            list(map(linker.resolve, threads, spans))
        recognising, *linking = (b - a for a, b in pairwise([*moments, time.process_time()]))
        shares = (f"{seconds / recognising:.0%}" for seconds in linking)
        row([label, f"{comments.words(threads):,}", f"{recognising:.1f} s", *shares])


def main(shared: Path, names: list[str]) -> None:
    bench, parts = Bench(shared), {"test": test, "folds": folds, "speed": speed}
    for name in names or parts:
        parts[name](bench)
        bench.recognizer.save()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
