"""What moved each mention's probability: how much it falls when a feature is taken away."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from byname.arrays import Array, pair, positions, ranks, softmax
from byname.link.candidates import NIL
from byname.link.features.coherence import Coherence
from byname.link.features.mention import Mentions
from byname.link.model import Model
from byname.link.predictions import Predictions
from byname.model import Entity, Mention
from byname.text.spelling import readable

LEAST_EFFECT = 0.01
MOST_RUNNERS_UP = 4


def explained(
    mentions: Sequence[Mention], predictions: Predictions,
    groups: tuple[Model[Coherence], Coherence], places: tuple[Model[Mentions], Mentions],
) -> list[Mention]:  # fmt: skip
    """Returns the mentions with their `explanation`.

    Args:
        mentions: One for each of `predictions.best`.
        predictions: What the models made of the spans.
        groups: The model that ranked each group's candidates last, and what it read.
        places: The model that ranked them for each span, and what it read.
    """
    rows, context = predictions.rows, groups[1]
    keys = pair(context.group, context.rows["entity"])
    order = np.argsort(keys)
    at = order[positions(keys[order], pair(places[1].group, rows["entity"]))]
    effects: dict[str, Array] = {}
    changes = [(label, change[at]) for label, change in _changes(*groups, len(keys))]
    for label, change in [*changes, *_changes(*places, len(rows))]:
        without = softmax(rows["span"], np.log(rows["p"] + 1e-9) + change, len(predictions.kept))
        effects[label] = effects.get(label, 0) + rows["p"] - without
    rank = ranks(rows["span"], rows["p"])
    starts = np.searchsorted(rows["span"], predictions.best["span"])
    stops = np.searchsorted(rows["span"], predictions.best["span"], "right")
    surfaces = predictions.groups.discussion.surfaces
    named = dict(zip(predictions.groups.discussion.spans["key"].tolist(), surfaces, strict=True))

    def described(row: int, lang: str) -> tuple[Entity, dict[str, Any]]:
        if rows["base"][row] == NIL:
            entity, description = Entity.local(readable(named[int(rows["entity"][row])])), ""
        else:
            page = int(rows["base"][row]), int(rows["page"][row]), lang
            ((entity, description),) = context.source.entities([page])
        moved = {label: round(float(effect[row]), 2) for label, effect in effects.items()}
        strongest = sorted(moved.items(), key=lambda item: -abs(item[1]))
        evidence = {label: effect for label, effect in strongest if abs(effect) >= LEAST_EFFECT}
        return entity, {"description": description, "evidence": evidence}

    result = []
    for mention, start, stop, lang in zip(mentions, starts, stops, predictions.langs, strict=True):
        first, *others = sorted(range(start, stop), key=rank.__getitem__)
        explanation = described(first, lang)[1]
        explanation["evidence"] = {
            "is a name": round(float(predictions.is_name[rows["span"][first]]), 2),
            "beats the others": round(float(rows["p"][first]), 2),
            **explanation["evidence"],
        }
        explanation["runners_up"] = []
        for row in others[:MOST_RUNNERS_UP]:
            e, details = described(row, lang)
            fields = {
                "entity": e.id,
                "name": e.name,
                "title": e.title,
                "wiki": e.wiki,
                "qid": e.qid,
            }
            score = round(float(rows["p"][row]), 3)
            explanation["runners_up"].append(fields | details | {"score": score})
        result.append(replace(mention, explanation=explanation))
    return result


def _changes(model: Model[Any], context: Any, size: int) -> list[tuple[str, Array]]:
    """For each feature with a sign, how each row's score changes if no row has it."""
    matrix = model.matrix(context, np.arange(size))
    scores, changes = model.predict(matrix), []
    for column, feature in enumerate(model.features):
        if feature.sign and feature.label and matrix[:, column].any():
            without = matrix.copy()
            without[:, column] = 0
            changes.append((feature.label, model.predict(without) - scores))
    return changes
