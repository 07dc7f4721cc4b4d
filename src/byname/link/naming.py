"""Turns predictions into mentions: names the entities without a page, and gives the reasons."""

from collections import Counter, defaultdict
from functools import cache, lru_cache

import numpy as np

from byname.arrays import Array, Totals, best_rows, pair, positions
from byname.kb import bare_title
from byname.kb.values import SOURCES
from byname.link.candidates import NIL, CandidateSource
from byname.link.coreference import FEW
from byname.link.predictions import Predictions
from byname.link.spellings import Form, key_of
from byname.model import TYPES, Entity, Mention
from byname.text.spelling import readable, tokens
from byname.text.variants import Part, likeness

_BY_FORM = {
    Form.RESPELT: "respelt", Form.SHORTER: "shorter name", Form.REORDERED: "variant",
    Form.PET_NAME: "variant", Form.MISSPELT: "misspelling",
}  # fmt: skip
_BY_SOURCE = {"bare": "title", "first-name": "first name"}


def mentions_of(predictions: Predictions, scores: Array, source: CandidateSource) -> list[Mention]:
    """Returns the mention for each of `predictions.best`, given its score."""
    best, discussion = predictions.best, predictions.groups.discussion
    spans, positions = discussion.spans.take(best["span"]), best["span"].tolist()
    entities = entities_of(predictions, source)
    columns = (
        spans["start"].tolist(), spans["end"].tolist(), [discussion.surfaces[i] for i in positions],
        _types(predictions), entities, np.round(scores, 3).tolist(),
        _reasons(predictions, entities),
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
    # A short name goes wherever the name that it follows mostly goes.
    usual = best_rows(np.unique(spelt, return_inverse=True)[1], Totals(pair(group, meant)).own)
    followed = positions(spelt[usual], meant)
    meant = np.where((followed >= 0) & (meant != spelt), meant[usual[followed]], meant)
    is_mention = np.zeros(len(groups.of_span))
    is_mention[rows["span"]] = 1
    comments, entities = groups.independent(is_mention)[group], Totals(meant)
    uses = Totals(pair(group, meant)).own
    words = groups.spelling["words"][group] * (comments > 1) * (uses > 1)
    is_attested = (comments > 1) | (groups.in_article[group] > 0) | (entities.own <= 2 * FEW)
    merit = 1e12 * (is_attested & (spelt == meant)) + 1e9 * words + uses
    naming = group[best_rows(entities.of_row, merit)]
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


def _reasons(predictions: Predictions, entities: list[Entity]) -> list[str]:
    best, discussion = predictions.best, predictions.groups.discussion
    columns = (
        best["own"], best["entity"] == discussion.spans["key"][best["span"]], best["form"],
        best["starter_sources"] | best["base_sources"], best["named_otherwise"] > 0.5,
    )  # fmt: skip
    reasons = map(_reason, *(column.tolist() for column in columns))
    return [
        reason or _in_thread(discussion.keys[span], entity.name)
        for reason, span, entity in zip(reasons, best["span"].tolist(), entities, strict=True)
    ]


@cache
def _reason(is_own: bool, is_self: bool, form: int, sources: int, is_named: bool) -> str | None:
    """None if another name in the thread settled it."""
    if is_own or is_self:
        return "own entity" if is_own else "no page"
    if form > Form.SPELT_OUT:
        return _BY_FORM.get(Form(form))
    source = SOURCES[(sources & -sources).bit_length() - 1]
    is_short = source in ("surname", "first-name", "acronym", "part")
    return None if is_named and is_short else _BY_SOURCE.get(source, source)


@lru_cache(20_000)
def _in_thread(key: str, name: str) -> str:
    found = likeness(tokens(key), tokens(key_of(bare_title(name))))
    if found and found.part == Part.INITIALS:
        return "initials in thread"
    return "misspelling in thread" if found and found.misspelt else "named in thread"
