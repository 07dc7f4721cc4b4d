"""A verdict's evidence and runners-up, as JSON holds them."""

from typing import Any

from byname.link.default.options import Option
from byname.link.default.ranker import EVIDENCE, rows_of
from byname.link.default.verdicts import Verdict

RUNNERS_UP = 4

# What is shown of a row, under the words that docs/linking.md explains.
LABELS = {
    "prior": "prior",
    "anchor_share": "share of links",
    "type_agrees_here": "type agrees",
    "type_differs_here": "type differs",
    "surname_of": "surname of a name in the thread",
    "first_name_of": "first name of a name in the thread",
    "part_of": "part of a name in the thread",
    "initials_of": "initials of a name in the thread",
    "same_name": "spelling of a name in the thread",
    "same_full_name": "full name in the thread",
    "named_in_article": "named in the article",
    "named_in_parent": "named in the parent",
    "named_often": "named otherwise",
    "thread_words": "its words in the thread",
    "near_words": "its words nearby",
    "linked": "linked with the other entities",
    "shared_links": "shares links with them",
    "shared_words": "shares words with them",
    "linked_near": "linked with the names beside it",
}
_COLUMNS = {label: EVIDENCE.index(name) for name, label in LABELS.items()}


def explanation(verdict: Verdict) -> dict[str, Any]:
    """Why the winner won, and the next best options with their chances."""
    (_, stretch, options, *_), chances = verdict.question, verdict.chances
    rows = rows_of([verdict.question])
    ranked = sorted(range(len(options)), key=lambda i: -chances[i])

    def evidence(row: int) -> dict[str, float]:
        values = {label: round(float(rows[row, column]), 2) for label, column in _COLUMNS.items()}
        return {label: value for label, value in values.items() if value}

    winner = verdict.option.referent
    others = [
        i for i in ranked if i != verdict.row and options[i].referent.entity.id != winner.entity.id
    ]
    overall = {"is a name": round(stretch.score, 2), "beats the others": round(verdict.chance, 2)}
    return {
        "description": winner.description,
        "evidence": overall | evidence(verdict.row),
        "runners_up": [
            _described(options[i]) | {"score": round(chances[i], 3), "evidence": evidence(i)}
            for i in others[:RUNNERS_UP]
        ],
    }


def _described(option: Option) -> dict[str, Any]:
    entity = option.referent.entity
    return {
        "entity": entity.id,
        "name": entity.name,
        "title": entity.title,
        "wiki": entity.wiki,
        "qid": entity.qid,
        "description": option.referent.description,
    }
