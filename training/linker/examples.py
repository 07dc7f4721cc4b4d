"""Turns labelled threads into examples for each of the four networks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from byname.evaluate.forms import Record
from byname.kb import Bases, Page
from byname.link.default.cast import Form, gather, key_of
from byname.link.default.lexicon import Lexicon
from byname.link.default.method import as_given, judged
from byname.link.default.network import Model, Network
from byname.link.default.prior import Name
from byname.link.default.proposals import propose
from byname.link.default.ranker import Question, ask, rows_of
from byname.link.default.reading import Reading
from byname.link.default.signs import signs
from byname.link.default.verdicts import trust_evidence
from byname.text import fold
from training.linker.data import Case
from training.linker.optimise import Example


class TrainingLexicon(Lexicon):
    """A lexicon whose prior changes, and which forgets nothing that it has looked up."""

    def __init__(self, bases: Bases, lang: str) -> None:
        super().__init__(bases, lang, None)
        self.evidence, self.referent = cache(self.evidence), cache(self._referent)

    def use(self, prior: Network) -> "TrainingLexicon":
        if prior is not self.prior:
            self.prior, self.meanings = prior, cache(self._meanings)
        return self


class Trial(NamedTuple):
    """A case as one choice of bases sees it."""

    case: Case
    reading: Reading
    lexicon: TrainingLexicon
    share: float  # of the case's weight


class Answers:
    """Tells whether a page is the gold one, through the redirects and links of all bases."""

    def __init__(self, bases: Bases) -> None:
        self._bases = bases
        self._marks = cache(self._marks_of)

    def is_right(self, page: Page, gold: Record, lang: str) -> bool:
        titles = filter(None, [gold.get("title"), *gold.get("former_titles", ())])
        wanted = {gold.get("qid")}.union(*(self._marks(t, gold.get("wiki", lang)) for t in titles))
        return not wanted.isdisjoint(self._marks(page.title, page.wiki))

    def _marks_of(self, title: str, wiki: str) -> frozenset[str]:
        capitalised = title[0].upper() + title[1:]
        page = self._bases.page(capitalised, wiki) or self._bases.page(title, "en")
        if not page:
            return frozenset([fold(title)])
        return frozenset([fold(title), self._bases.entity(page, wiki).id])


def for_prior(trials: Sequence[Trial], answers: Answers) -> Iterator[Example]:
    """Each gold name with all its candidates."""
    repeats = _repeats(trials)
    for case, reading, lexicon, share in trials:
        for stretch in as_given(reading, case.given) if case.source.links else ():
            if weight := share * repeats(case, stretch.surface):
                found, rows = lexicon.evidence(Name(stretch.surface, stretch.type, reading.lang))
                gold = case.gold[stretch[:3]]
                right = [answers.is_right(f.candidate.page, gold, reading.lang) for f in found]
                if found:
                    yield Example(rows, [*right, not any(right)], weight)


def for_judge(trials: Sequence[Trial], prior: Network) -> Iterator[Example]:
    """Each proposal, and whether it is exactly a gold span."""
    for case, reading, lexicon, share in trials:
        proposals = propose(reading, case.recognised, lexicon.use(prior))
        for form, stretch, about, place in signs(proposals, reading, lexicon):
            gold = case.gold.get(stretch[:3])
            if case.source.name == "kind.dev" and not gold and stretch.type in ("MISC", None):
                continue  # that set labels no works, products or events
            weight = share * case.source.spans / len(form.stretches) ** 0.25
            yield Example([about + place], [bool(gold and not gold.get("common_noun"))], weight)


def for_ranker(trials: Sequence[Trial], answers: Answers, prior: Network) -> Iterator[Example]:
    """Each gold mention with its options."""
    repeats = _repeats(trials)
    for case, reading, lexicon, share in trials:
        names = as_given(reading, case.given) if case.source.links else []
        for question in ask(gather(names, lexicon.use(prior)), reading, lexicon):
            if len(question.options) > 1:
                right = _right_options(question, case, answers)
                weight = share * repeats(case, question.stretch.surface)
                yield Example(rows_of([question]), right, weight)


def for_trust(trials: Sequence[Trial], answers: Answers, model: Model) -> Iterator[Example]:
    """Each result, some with given spans, and whether its span and entity are right."""
    for number, (case, reading, lexicon, share) in enumerate(trials):
        if not case.source.links:
            continue
        given, alone = number % 4 == 0, len(reading.posts) == 1
        spans = case.given if given else case.recognised
        for verdict in judged(reading, spans, lexicon.use(model.prior), model, given=given):
            gold, referent = case.gold.get(verdict.question.stretch[:3]), verdict.option.referent
            if gold and referent.page:
                right = answers.is_right(referent.page, gold, reading.lang)
            elif gold and gold.get("title"):
                right = fold(gold["title"]) == fold(referent.entity.name)
            else:
                right = bool(gold)
            row = trust_evidence(verdict, given=given, alone=alone)
            yield Example([row], [right], share * case.source.links)


def _right_options(question: Question, case: Case, answers: Answers) -> list[bool]:
    """The gold page; failing that, the fullest name of the same thing; failing that, its own."""
    gold, options = case.gold[question.stretch[:3]], question.options
    pages = (option.referent.page for option in options)
    right = [bool(page and answers.is_right(page, gold, case.thread.lang)) for page in pages]

    def is_same(form: Form | None) -> bool:
        if form is None or form is question.form or not _identity(gold):
            return False
        return any(_identity(case.gold[s[:3]]) == _identity(gold) for s in form.stretches)

    for choice in (right, [is_same(option.namer) for option in options]):
        if any(choice):
            return choice
    return [option.namer is question.form for option in options]


def _identity(gold: Record) -> str | None:
    return gold.get("title") or gold.get("name") or gold.get("entity")


def _repeats(trials: Sequence[Trial]):
    """A mention's weight, which falls the more often its set repeats the name."""
    cases = {id(trial.case): trial.case for trial in trials}.values()
    counts = Counter(
        (case.source, key_of(mention.surface)) for case in cases for mention in case.thread.mentions
    )

    def weight(case: Case, surface: str) -> float:
        return case.source.links / counts[case.source, key_of(surface)] ** 0.5

    return weight
