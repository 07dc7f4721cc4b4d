"""The 2011 paper's Table 2 on WePS-1, fixed against dynamic thresholds, and each feature left out.

python -m benchmarks.people_paper SHARED_PATH
"""

import sys
from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import Any

from benchmarks.common import heading, row, stand_in_bases
from byname.evaluate.people import report
from byname.linker import Linker
from byname.people.document import Document
from byname.people.features.table import TermTable
from byname.people.paper import method as paper
from byname.people.paper.keyphrases import keyphrases
from training.people.cases import WEPS, Case, weps

Features = list[list[set[paper.PaperFeature]]]  # by name and document


def answers(
    cases: list[Case], features: Features, diameter: Callable[[float], float], without: str = ""
) -> list[dict[str, Any]]:
    kept = [[{f for f in found if f[0] != without} for found in name] for name in features]
    idf = paper.inverse_frequencies(chain.from_iterable(kept))
    return [
        {"name": case.name, "id": number, "person": person}
        for case, found in zip(cases, kept, strict=True)
        for number, person in enumerate(paper.group(found, idf, diameter(case.bearers)))
    ]


def with_own_keyphrases(
    case: Case, features: list[set[paper.PaperFeature]]
) -> list[set[paper.PaperFeature]]:
    own = keyphrases(TermTable(case.name, case.texts, [case.lang]), alone=True)
    return [
        {f for f in found if f[0] != "keyphrase"} | {("keyphrase", phrase) for phrase in phrases}
        for found, phrases in zip(features, own, strict=True)
    ]


def tables(source: str, cases: list[Case], features: Features) -> None:
    gold = [
        {"name": case.name, "id": number, "persons": persons}
        for case in cases
        for number, persons in enumerate(case.persons)
    ]
    full = answers(cases, features, paper.diameter_for)
    scores = report(gold, full)
    levels = {"all": scores} | scores["ambiguity"]
    heading(
        f"{source}: P / R / F1", *(f"{key} ({level['names']})" for key, level in levels.items())
    )
    for title, key in (("paper", "b_cubed"), ("all in one", "all_in_one")):
        row([title, *(" / ".join(map(str, level[key].values())) for level in levels.values())])

    variants = {"all in one": [answer | {"person": 0} for answer in full]}
    for fixed in paper.DIAMETERS:
        variants[f"fixed at {fixed:.2f}"] = answers(cases, features, lambda _, d=fixed: d)
    for kind in paper.KINDS:
        variants[f"without {kind}"] = answers(cases, features, paper.diameter_for, kind)
    variants["keyphrases from each document alone"] = answers(
        cases, [*map(with_own_keyphrases, cases, features)], paper.diameter_for
    )
    heading(source, "F1", "against the paper's method", "p")
    for title, variant in variants.items():
        result = report(gold, variant, full)
        test = result["significance"]
        row([title, result["b_cubed"]["f1"], f"{test['f1_difference']:+}", test["p_value"]])


def main(shared: Path) -> None:
    linker, every = Linker(stand_in_bases(shared)[:1]), weps(shared)
    for source in WEPS:
        cases = [case for case in every if case.source == source]
        documents = [[Document(c.name, 0, text, c.lang) for text in c.texts] for c in cases]
        tables(source, cases, [paper.features(same, linker) for same in documents])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
