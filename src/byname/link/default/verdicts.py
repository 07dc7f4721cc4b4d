"""From each mention's chances to its entity, its score and its reason."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from byname.link.default.cast import Form
from byname.link.default.network import log_odds
from byname.link.default.options import Option
from byname.link.default.prior import PriorEvidence
from byname.link.default.ranker import Question

BARE = 0.6  # what the chance of a name's having no page counts for

_SMALL_BASE = PriorEvidence._fields.index("small_base")


class Verdict(NamedTuple):
    """A question with its chances, and the option that won."""

    question: Question
    chances: list[float]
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
    given: float
    no_page: float
    no_page_in_full: float
    no_page_person: float
    no_page_small_base: float
    alone: float


def decide(answers: Iterable[tuple[Question, list[float]]]) -> Iterator[Verdict]:
    """Each mention's best option. One that takes another form's name shares that form's fate."""
    verdicts = [_best(question, chances) for question, chances in answers]
    surest_last = sorted(verdicts, key=lambda verdict: verdict.chance)
    fate = {verdict.question.form: verdict.option for verdict in surest_last}
    for verdict in verdicts:
        option, form = verdict.option, verdict.question.form
        while option.namer and option.namer is not form:  # each namer is fuller than the last
            form, option = option.namer, fate[option.namer]
        yield verdict._replace(option=option)


def trust_evidence(verdict: Verdict, *, given: bool, alone: bool) -> TrustEvidence:
    """The row for a verdict; `alone` if its thread is one post."""
    form, stretch, *_ = verdict.question
    referent, name_chance = verdict.option.referent, 1 if given else stretch.score
    no_page = referent.page is None
    return TrustEvidence(
        bias=1,
        link_odds=log_odds(verdict.chance) / 3,
        link_chance=verdict.chance,
        name_odds=log_odds(name_chance) / 3,
        name_chance=name_chance,
        given=given,
        no_page=no_page,
        no_page_in_full=no_page and " " in referent.entity.name,
        no_page_person=no_page and referent.kind == "PER",
        no_page_small_base=no_page * float(form.meanings.no_page_evidence[_SMALL_BASE]),
        alone=alone,
    )


def _best(question: Question, chances: list[float]) -> Verdict:
    """A name that may well have a page gets it, for the bare name is seldom the right form."""
    pairs = zip(question.options, chances, strict=True)
    option, chance = max(pairs, key=lambda p: p[1] * (BARE if p[0].namer is question.form else 1))
    return Verdict(question, chances, option, chance, _reason(question.form, option))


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
