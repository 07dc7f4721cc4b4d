"""The 2008 paper's Tables 2 and 3 on our threads: `python -m benchmarks.paper_2008 SHARED`.

Also its first question, news against comments, and how its time grows with a thread.
"""

import sys
import time
from pathlib import Path
from typing import Any

from benchmarks import comments
from benchmarks.common import LANGUAGES, gold, heading, row, stand_in_bases
from byname import Linker
from byname.evaluate.forms import scored
from byname.evaluate.links import mcnemar, report
from byname.kb import Bases
from byname.link import STEPS
from byname.read import parse_thread

SYSTEMS: dict[str, dict[str, Any]] = {
    "Baseline": {"method": "paper-baseline"},
    **{f"Without `{step}`": {"method": "paper", "without": [step]} for step in STEPS},
    "Full system": {"method": "paper"},
}


def results(shared: Path, kb: list[Path], name: str, systems: list[str]) -> dict[str, Any]:
    """Each system's measures, with whether its accuracy differs from the first one's."""
    records, bases = gold(shared, name), Bases(kb, starter=False)
    threads = list(map(parse_thread, records))
    spans, wanted = Linker().recognize(threads), scored(records, bases, gold=True)
    runs = {}
    for system in systems:
        linked = Linker(kb, **SYSTEMS[system]).resolve(threads, spans)
        runs[system] = scored([thread.to_dict() for thread in linked], bases, gold=False)
    return {s: report(wanted, r) | mcnemar(wanted, r, runs[systems[0]]) for s, r in runs.items()}


def table_2(found: dict[str, Any]) -> str:
    better = found["only_predicted_right"] > found["only_other_right"]
    mark = (" ▲" if better else " ▼") if found["significant"] else ""
    return f"{found['triples']['r']} / {found['triples']['p']} / {found['accuracy']}{mark}"


def main(shared: Path) -> None:
    kb = stand_in_bases(shared)
    sets = {
        f"`threads_{x}.dev`": results(shared, kb, f"threads_{x}.dev", [*SYSTEMS]) for x in LANGUAGES
    }
    heading("Recall / precision / accuracy", *sets)
    for system in SYSTEMS:
        row([system, *(table_2(each[system]) for each in sets.values())])
    heading("Entity recall / precision / precision at 10", *sets)
    for system in ("Baseline", "Full system"):
        measures = (each[system]["entities"].values() for each in sets.values())
        row([system, *(" / ".join(map(str, values)) for values in measures)])
    heading("Baseline", "Recall / precision / accuracy")
    row(
        ["News, `msnbc.test`", table_2(results(shared, kb, "msnbc.test", ["Baseline"])["Baseline"])]
    )
    row(["Comments, `threads_en.dev`", table_2(sets["`threads_en.dev`"]["Baseline"])])

    heading("Comments in one thread", "CPU seconds of the full system, after recognition")
    for size in (1_000, 10_000):
        linker = Linker(kb, method="paper")
        thread = next(comments.generated(shared, size, per_thread=size))
        (spans,) = linker.recognize([thread])
        started = time.process_time()
        linker.resolve([thread], [spans])
        row([f"{size:,}", f"{time.process_time() - started:.1f}"])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
