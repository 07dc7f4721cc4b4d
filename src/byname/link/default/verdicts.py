"""From each mention's chances to its entity, its score and its reason."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from byname.link.default.cast import Form
from byname.link.default.network import log_odds
from byname.link.default.options import Option
from byname.link.default.prior import PriorEvidence
from byname.link.default.ranker import Question

TOGETHER = 0.6  # how far a mention leans on the others that are spelt and typed alike

_SMALL_BASE = PriorEvidence._fields.index("small_base")


class Verdict(NamedTuple):
    """A question with its chances, and the option that won."""

    question: Question
    chances: list[float]
    row: int
    option: Option
    chance: float
    reason: str


class TrustEvidence(NamedTuple):
    """What tells whether span and entity are both right."""

    bias: float
    link_odds: float
    link_chance: float
    name_odds: float
    name_chance: float
    both: float
    given: float
    no_page: float
    no_page_in_full: float
    no_page_person: float
    no_page_small_base: float
    page_prior: float
    famous_prior: float
    page_named: float  # by another name in the thread


def decide(answers: Iterable[tuple[Question, list[float]]]) -> Iterator[Verdict]:
    """Each mention's best option. The answers come form by form, the fullest first.

    A spelling mostly means one thing in a thread, so its mentions of one type lean on each other.
    """
    fates: dict[Form, Option] = {}
    for form, group in groupby(answers, key=lambda answer: answer[0].form):
        answered = list(group)
        by_type: defaultdict[str | None, list[list[float]]] = defaultdict(list)
        for question, chances in answered:
            by_type[question.stretch.type].append(chances)
        means = {kind: list(map(fmean, zip(*rows, strict=True))) for kind, rows in by_type.items()}
        verdicts = []
        for question, chances in answered:
            pairs = zip(chances, means[question.stretch.type], strict=True)
            leaning = [own + TOGETHER * (mean - own) for own, mean in pairs]
            verdicts.append(_best(question, leaning, fates))
        fates[form] = max(verdicts, key=lambda verdict: verdict.chance).option
        yield from verdicts


def trust_evidence(verdict: Verdict, *, given: bool) -> TrustEvidence:
    """The row for a verdict."""
    form, stretch, *_ = verdict.question
    referent, name_chance = verdict.option.referent, 1 if given else stretch.score
    no_page = referent.page is None
    return TrustEvidence(
        bias=1,
        link_odds=log_odds(verdict.chance) / 3,
        link_chance=verdict.chance,
        name_odds=log_odds(name_chance) / 3,
        name_chance=name_chance,
        both=(name_chance * verdict.chance) ** 2,
        given=given,
        no_page=no_page,
        no_page_in_full=no_page and " " in referent.entity.name,
        no_page_person=no_page and referent.kind == "PER",
        no_page_small_base=no_page * float(form.meanings.no_page_evidence[_SMALL_BASE]),
        page_prior=0 if no_page else verdict.option.prior,
        famous_prior=verdict.option.prior * referent.page.fame if referent.page else 0,
        page_named=not no_page and bool(verdict.option.witnesses),
    )


def _best(question: Question, chances: list[float], fates: dict[Form, Option]) -> Verdict:
    """An option that bears another form's name stands for whatever that form came to mean."""
    outcomes = [fates.get(o.namer, o) if o.namer else o for o in question.options]
    ids = [outcome.referent.entity.id for outcome in outcomes]
    pooled: defaultdict[str, float] = defaultdict(float)
    for entity, chance in zip(ids, chances, strict=True):
        pooled[entity] += chance
    best = max(range(len(ids)), key=lambda i: (pooled[ids[i]], chances[i]))
    reason = _reason(question.form, question.options[best])
    return Verdict(question, chances, best, outcomes[best], min(1, pooled[ids[best]]), reason)


def _reason(form: Form, option: Option) -> str:
    witness = max(option.witnesses, key=lambda witness: witness.chance, default=None)
    if option.meaning and (not witness or option.prior > 0.9 or form.meanings.is_own):
        return option.meaning.reason
    if not witness:
        return "no page"
    part, misspelt, _ = witness.likeness
    if misspelt:
        return "misspelling in thread"
    return "initials in thread" if part == "initials" else "named in thread"
