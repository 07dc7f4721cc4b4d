"""`byname people`, as installed, on news that is constructed after the 2011 paper's Table 2.

python -m benchmarks.people_news SHARED_PATH

Its people are the third that guided no fitting and no choice. See `training.people.news`.
"""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from benchmarks.common import heading, row
from byname import cluster_people
from byname.evaluate.people import LEVELS, report
from training.people import news
from training.people.cases import Case

Rows = list[dict[str, Any]]


def documents(cases: Iterable[Case]) -> Rows:
    """Returns the cases as gold documents."""
    return [
        {"name": c.name, "id": number, "lang": c.lang, "text": text, "persons": persons}
        for c in cases
        for number, (text, persons) in enumerate(zip(c.texts, c.persons, strict=True))
    ]


def print_row(title: str, gold: Rows, predicted: Rows, key: str = "b_cubed") -> None:
    """Prints the F1 of all names, and of each level of ambiguity."""
    scores = report(gold, predicted)
    row([title, *(level[key]["f1"] for level in (scores, *scores["ambiguity"].values()))])


def main(shared: Path) -> None:
    cases = list(news.benchmark(shared))
    gold = documents(cases)
    default = cluster_people(gold, workers=1)
    print(f"{len(cases)} names, {len(gold):,} documents")
    heading("B-cubed F1", "all", *LEVELS)
    print_row("all in one", gold, default, "all_in_one")
    print_row("paper", gold, cluster_people(gold, method="paper", workers=1))
    print_row("default", gold, default)
    for listed in (1, 30, 1000):
        phonebook = {case.name: listed for case in cases}
        found = cluster_people(gold, phonebook=phonebook, workers=1)
        print_row(f"default, every name listed {listed} times", gold, found)
    for source in dict.fromkeys(case.source for case in cases):
        part = documents(case for case in cases if case.source == source)
        print_row(f"{source}: all in one", part, default, "all_in_one")
        print_row(f"{source}: default", part, default)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
