"""Extended B-cubed, as WePS-2 defines it, for documents grouped by person."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from itertools import product
from statistics import fmean
from typing import Any, NamedTuple

from byname.errors import BynameError

Row = Mapping[str, Any]

LEVELS = {"none": range(1, 2), "medium": range(2, 4), "high": range(4, 2**63)}  # persons a name
TRIALS = 10_000


class Score(NamedTuple):
    p: float
    r: float
    f1: float


def b_cubed(gold: Sequence[Collection[Hashable]], predicted: Sequence[Hashable]) -> Score:
    """One name's score. A document has one cluster, and several gold persons or, unscored, none."""
    cells = Counter((frozenset(g), c) for g, c in zip(gold, predicted, strict=True) if g)
    cluster_sizes: Counter[Hashable] = Counter()
    cells_of = defaultdict(list)
    for (persons, cluster), size in cells.items():
        cluster_sizes[cluster] += size
        for person in persons:
            cells_of[person].append((persons, cluster))
    precision = recall = 0.0
    for (persons, cluster), size in cells.items():
        related = dict.fromkeys(cell for p in sorted(persons, key=str) for cell in cells_of[p])
        right = [cell for cell in related if cell[1] == cluster]
        found = sum(cells[cell] / len(persons & cell[0]) for cell in right)
        precision += size * sum(cells[cell] for cell in right) / cluster_sizes[cluster]
        recall += size * found / sum(cells[cell] for cell in related)
    p, r = precision / cells.total(), recall / cells.total()
    return Score(p, r, 2 * p * r / (p + r))


def averaged(scores: Sequence[Score]) -> dict[str, float]:
    """Each measure's mean over names, in per cent."""
    means = (round(100 * fmean(column), 1) for column in zip(*scores, strict=True))
    return dict(zip(Score._fields, means, strict=False))


def p_value(differences: Sequence[float]) -> float:
    """A two-sided paired randomisation test: exact for a few names, seeded for many."""
    differences = [difference for difference in differences if abs(difference) > 1e-12]
    signs: list[Sequence[int]] = [[1] * len(differences)]
    if 2 ** len(differences) <= TRIALS:
        signs = list(product((1, -1), repeat=len(differences)))
    else:
        chance = random.Random(0)
        signs += [chance.choices((1, -1), k=len(differences)) for _ in range(TRIALS - 1)]
    sums = (abs(sum(s * d for s, d in zip(row, differences, strict=True))) for row in signs)
    observed = abs(sum(differences)) - 1e-12
    return sum(total >= observed for total in sums) / len(signs)


def report(
    gold: Sequence[Row], predicted: Sequence[Row], other: Sequence[Row] | None = None
) -> dict[str, Any]:
    """A run's scores overall and by ambiguity, the two baselines, and its lead over `other`."""
    names = _labelled_by_name(gold)
    scores = _scores(names, predicted, "predicted")
    merged = [b_cubed(list(labels.values()), [0] * len(labels)) for labels in names.values()]
    apart = [b_cubed(list(labels.values()), list(labels)) for labels in names.values()]
    persons = [len(frozenset().union(*labels.values())) for labels in names.values()]

    def summary(chosen: list[int]) -> dict[str, Any]:
        runs = {"b_cubed": scores, "all_in_one": merged, "one_in_one": apart}
        figures = {key: averaged([run[i] for i in chosen]) or None for key, run in runs.items()}
        return {"names": len(chosen)} | figures

    result = summary(list(range(len(names))))
    result["ambiguity"] = {
        level: summary([i for i, count in enumerate(persons) if count in counts])
        for level, counts in LEVELS.items()
    }
    if other is not None:
        rival = _scores(names, other, "other")
        differences = [ours.f1 - theirs.f1 for ours, theirs in zip(scores, rival, strict=True)]
        result["against"] = {"b_cubed": averaged(rival)}
        result["significance"] = {
            "test": "paired randomisation over names, two-sided",
            "f1_difference": round(100 * fmean(differences), 1),
            "p_value": round(p_value(differences), 4),
        }
    return result


Labels = dict[str, dict[str, frozenset[str]]]  # name, then document id, to gold persons


def _labelled_by_name(gold: Sequence[Row]) -> Labels:
    names: Labels = defaultdict(dict)
    for name, document, persons in _columns(gold, "persons", "gold"):
        if not isinstance(persons, list):
            raise BynameError(f"`persons` of gold document {document!r} must be a list")
        if persons:
            names[name][document] = frozenset(map(str, persons))
    if not names:
        raise BynameError("no gold document has a person, so there is nothing to score")
    return names


def _scores(names: Labels, rows: Sequence[Row], role: str) -> list[Score]:
    answers = {(name, id_): str(person) for name, id_, person in _columns(rows, "person", role)}
    missing = [
        id_ for name, labels in names.items() for id_ in labels if (name, id_) not in answers
    ]
    if missing:
        raise BynameError(
            f"the {role} file has no answer for {len(missing)} labelled documents, "
            f"the first being {missing[0]!r}; is it the output for this gold file?"
        )
    return [
        b_cubed(list(labels.values()), [answers[name, id_] for id_ in labels])
        for name, labels in names.items()
    ]


def _columns(rows: Sequence[Row], value: str, role: str) -> list[tuple[str, str, Any]]:
    for number, row in enumerate(rows, 1):
        if missing := [key for key in ("name", "id", value) if row.get(key) is None]:
            raise BynameError(f"record {number} of the {role} file has no `{missing[0]}`")
    return [(str(row["name"]), str(row["id"]), row[value]) for row in rows]
