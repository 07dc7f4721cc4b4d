"""The default linker against the paper and the peers: `python -m benchmarks.linking SHARED`.

Predictions are left in `build/linking/` for any other scorer.
"""

import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from benchmarks.common import BUILD, LANGUAGES, gold, heading, row, stand_in_bases, write_lines
from byname import Linker
from byname.evaluate.forms import Place, Record, scored
from byname.evaluate.links import errors, report
from byname.kb import Bases
from byname.read import json_lines, parse_thread
from byname.recognize import open_recognizer
from training.linker.recognized import Remembering

BINS = 10
COMMENTS = [f"comments_{lang}.test" for lang in LANGUAGES]
TESTS = {
    "msnbc.test": "links", "kore50.test": "links", "neel2016.test": "links",
    "reddit.test": "accuracy",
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


def comments(bench: Bench) -> None:
    """The labelled comments, by each method and with each kind of base."""
    heading("Set", "Method", "names", "links", "triples", "accuracy", "calibration error")
    runs = {
        "`default`": {"kb": ()},
        "`default`, stand-in bases": {},
        "`paper`, stand-in bases": {"method": "paper"},
        "`paper-baseline`, stand-in bases": {"method": "paper-baseline"},
    }
    for label, names in {"all": COMMENTS, **{name: [name] for name in COMMENTS}}.items():
        records = bench.gold(names)
        for number, (method, options) in enumerate(
            list(runs.items())[: 4 if label == "all" else 2]
        ):
            predicted = bench.link(records, **options)
            write_lines(BUILD / "linking" / f"{label}.{number}.jsonl", predicted)
            found = bench.measure(records, predicted)
            figures = (figure(found, name) for name in ("names", "links", "triples", "accuracy"))
            row([label, method, *figures, found["calibration"] if "default" in method else ""])


def lower_case(bench: Bench) -> None:
    """The spans of the whole linker as installed, in text as typed and in lower case."""
    heading("names", "As typed", "In lower case")
    for label, names in (("comments", COMMENTS), ("`tweebank.dev`", ["tweebank.dev"])):
        typed = bench.gold(names)
        lower = [
            t | {"posts": [p | {"text": _lower(p["text"])} for p in t["posts"]]} for t in typed
        ]
        row(
            [
                label,
                *(figure(bench.measure(x, bench.link(x, kb=())), "names") for x in (typed, lower)),
            ]
        )


def _lower(text: str) -> str:
    return text.replace("İ", "I").lower()  # which keeps every offset


def coverage(bench: Bench) -> None:
    """The share of the comments' linked mentions whose page the starter base has."""
    starter, judge = Bases(), Bases(bench.kb)
    found = []
    for thread in bench.gold(COMMENTS):
        for m in (m for post in thread["posts"] for m in post["mentions"] if m.get("title")):
            wiki, titles = (
                m.get("wiki") or thread["lang"],
                [m["title"], *m.get("former_titles", ())],
            )
            pages = filter(None, (judge.page(title, wiki) for title in titles))
            sitelinks = [sitelink for page in pages for sitelink in judge.sitelinks(page)]
            found.append(any(starter.page(sitelink.title, sitelink.wiki) for sitelink in sitelinks))
    print(f"\nThe starter base has the page of {sum(found) / len(found):.1%} of {len(found):,}.")


def cases(bench: Bench) -> None:
    """How many of the invented cases are wholly right."""
    records = bench.gold(["cases.dev"])
    for label, kb in (("as installed", ()), ("with the stand-in bases", bench.kb)):
        pairs = zip(records, bench.link(records, kb=kb), strict=True)
        wrong = [one["id"] for one, found in pairs if bench.measure([one], [found])["errors"]]
        print(f"\n{len(records) - len(wrong)} of {len(records)} cases {label}; not", *wrong)


def others(bench: Bench) -> None:
    """News, hard sentences, tweets and Reddit, beside other systems."""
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


def main(shared: Path, names: list[str]) -> None:
    bench, parts = (
        Bench(shared),
        {part.__name__: part for part in (comments, lower_case, coverage, cases, others)},
    )
    for name in names or parts:
        parts[name](bench)
        bench.recognizer.save()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
