"""From each mention's chances to its entity, its score and its reason."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from byname.link.default.cast import Form
from byname.link.default.network import log_odds
from byname.link.default.options import Option
from byname.link.default.prior import PriorEvidence
from byname.link.default.ranker import Question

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
    votes: dict[Form, Counter[int]] = {}
    for question, chances, *_ in verdicts:
        votes.setdefault(question.form, Counter()).update(dict(enumerate(chances)))
    options = {verdict.question.form: verdict.question.options for verdict in verdicts}
    fate = {form: options[form][count.most_common(1)[0][0]] for form, count in votes.items()}
    for verdict in verdicts:
        option, form = verdict.option, verdict.question.form
        while option.namer not in (None, form):  # ends, because each namer is fuller than the last
            assert option.namer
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
    chance = max(chances)
    option = question.options[chances.index(chance)]
    return Verdict(question, chances, option, chance, _reason(question.form, option))


def _reason(form: Form, option: Option) -> str:
    witness = max(option.witnesses, key=lambda witness: witness.chance, default=None)
    if option.meaning and (not witness or option.meaning.chance > 0.9 or form.meanings.is_own):
        return option.meaning.reason
    if not witness:
        return "no page"
    part, misspelt, _ = witness.likeness
    if misspelt:
        return "misspelling in thread"
    return "initials in thread" if part == "initials" else "named in thread"
