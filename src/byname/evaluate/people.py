"""The 2011 paper's measures, for documents grouped by person."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from byname.errors import BynameError
from byname.evaluate.b_cubed import BCubed, b_cubed

Row = Mapping[str, Any]

LEVELS = {"none": range(1, 2), "medium": range(2, 4), "high": range(4, 2**63)}  # persons a name
TRIALS = 10_000


def averaged(scores: Sequence[BCubed]) -> dict[str, float]:
    """Returns each measure's mean over names, in per cent."""
    means = (round(100 * fmean(column), 1) for column in zip(*scores, strict=True))
    return dict(zip(BCubed._fields, means, strict=False))


def p_value(differences: Sequence[float]) -> float:
    """Returns the p of a two-sided paired randomisation test: exact for few pairs, else seeded."""
    import numpy as np
    from scipy.stats import permutation_test

    differences = [difference for difference in differences if abs(difference) > 1e-12]
    if len(differences) < 2:
        return 1.0
    test = permutation_test(
        [differences], np.mean, permutation_type="samples", n_resamples=TRIALS, batch=1000,
        random_state=0,
    )  # fmt: skip
    return float(test.pvalue)


def report(
    gold: Sequence[Row], predicted: Sequence[Row], other: Sequence[Row] | None = None
) -> dict[str, Any]:
    """Returns a run's scores overall and by ambiguity, the baselines', and its lead over `other`.

    Rows have `name` and `id`, and `persons` if gold or else `person`. Raises `BynameError` if one
    is malformed, or a labelled document has no prediction.
    """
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


def _scores(names: Labels, rows: Sequence[Row], role: str) -> list[BCubed]:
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
