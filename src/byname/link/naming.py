"""Turns predictions into mentions: names the entities without a page, and gives the reasons."""

from collections import Counter, defaultdict
from functools import cache

import numpy as np

from byname.arrays import Array, Totals, best_rows, pair, positions
from byname.kb.values import SOURCES
from byname.link.candidates import NIL, CandidateSource
from byname.link.predictions import Predictions
from byname.link.spellings import Form
from byname.model import TYPES, Entity, Mention
from byname.text.spelling import readable

FEW = 10  # comments on an entity, up to which a spelling that one of them uses may name it

_BY_FORM = {
    Form.RESPELT: "respelt", Form.SHORTER: "shorter name", Form.REORDERED: "variant",
    Form.PET_NAME: "variant", Form.MISSPELT: "misspelling", Form.NONE: "named in thread",
}  # fmt: skip
_BY_SOURCE = {"bare": "title", "first-name": "first name"}


def mentions_of(predictions: Predictions, scores: Array, source: CandidateSource) -> list[Mention]:
    """Returns the mention for each of `predictions.best`, given its score."""
    best, discussion = predictions.best, predictions.groups.discussion
    spans, positions = discussion.spans[best["span"]], best["span"].tolist()
    columns = (
        spans["start"].tolist(), spans["end"].tolist(), [discussion.surfaces[i] for i in positions],
        _types(predictions), entities_of(predictions, source), np.round(scores, 3).tolist(),
        _reasons(best, spans["key"]),
    )  # fmt: skip
    return [
        Mention(start, end, surface, kind, e.id, e.name, e.title, e.wiki, e.qid, score, reason)
        for start, end, surface, kind, e, score, reason in zip(*columns, strict=True)
    ]


def entities_of(predictions: Predictions, source: CandidateSource) -> list[Entity]:
    """Returns the entity of each of `predictions.best`."""
    bases, pages = (predictions.best[name].tolist() for name in ("base", "page"))
    wanted = [page for page in zip(bases, pages, predictions.langs, strict=True) if page[0] != NIL]
    linked, local = iter(source.entities(wanted)), iter(_local_entities(predictions))
    return [next(local) if base == NIL else next(linked)[0] for base in bases]


def _local_entities(predictions: Predictions) -> list[Entity]:
    """The entities of the mentions without a page, each under its best attested full spelling."""
    groups, rows = predictions.groups, predictions.best[predictions.best["base"] == NIL]
    if not len(rows):
        return []
    group = groups.of_span[rows["span"]]
    spelt, meant = (
        pair(groups.scope[group], x) for x in (groups.spelling["key"][group], rows["entity"])
    )
    # A short name goes wherever the name that it follows goes.
    named, first = np.unique(spelt, return_index=True)
    followed = positions(named, meant)
    meant = np.where((followed >= 0) & (meant != spelt), meant[first[followed]], meant)
    is_mention = np.zeros(len(groups.of_span))
    is_mention[rows["span"]] = 1
    comments = groups.independent(is_mention)[group]
    entities = Totals(meant, comments / np.bincount(group)[group])
    is_attested = (comments > 1) | (groups.in_article[group] > 0) | (entities.own <= FEW + 0.01)
    merit = (
        1e12 * (is_attested & (spelt == meant))
        + 1e9 * (comments > 1) * groups.spelling["words"][group]
    )
    naming = group[best_rows(entities.of_row, merit + comments)]
    typed: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for number, span in zip(group.tolist(), rows["span"].tolist(), strict=True):
        typed[number][groups.discussion.surfaces[span]] += 1
    local = [Entity.local(readable(_best_spelling(typed[number]))) for number in naming.tolist()]
    return [local[number] for number in entities.of_row.tolist()]


def _best_spelling(counts: Counter[str]) -> str:
    """The commonest spelling, if possible of those with capitals and small letters."""
    return min(counts, key=lambda name: (name.islower(), name.isupper(), -counts[name], name))


def _types(predictions: Predictions) -> list[str]:
    """Each mention's type: its page's where the starter base states it, else the recogniser's."""
    best, groups = predictions.best, predictions.groups
    seen = (
        groups.discussion.spans["types"][best["span"]]
        + groups.types[groups.of_span[best["span"]], 1:-1]
    )
    is_typed = (best["type"] > 0) & (best["type"] <= len(TYPES))
    is_stated = is_typed & ((best["starter_popularity"] > 0) | (seen.sum(1) == 0))
    numbers = np.where(is_stated, best["type"] - 1, np.where(seen.any(1), seen.argmax(1), -1))
    return [TYPES[number] for number in numbers.tolist()]


def _reasons(best: Array, keys: Array) -> list[str]:
    columns = (
        best["own"], best["entity"] == keys, best["form"],
        best["starter_sources"] | best["base_sources"], best["named_otherwise"] > 0.5,
    )  # fmt: skip
    return list(map(_reason, *(column.tolist() for column in columns)))


@cache
def _reason(is_own: bool, is_self: bool, form: int, sources: int, is_named: bool) -> str:
    if is_own or is_self:
        return "own entity" if is_own else "no page"
    if form > Form.SPELT_OUT:
        return _BY_FORM[Form(form)]
    source = SOURCES[(sources & -sources).bit_length() - 1]
    if is_named and source in ("surname", "first-name", "acronym", "part"):
        return _BY_FORM[Form.NONE]
    return _BY_SOURCE.get(source, source)
