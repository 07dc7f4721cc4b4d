"""Turns labelled threads into examples for each of the four networks."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from functools import cache
from typing import NamedTuple

from byname.evaluate.forms import Place, Record, scored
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

Weights = Callable[[Case, str], float]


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


def for_prior(trials: Sequence[Trial], answers: Answers, repeats: Weights) -> Iterator[Example]:
    """Each gold name with all its candidates."""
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


def for_ranker(
    trials: Sequence[Trial], answers: Answers, repeats: Weights, prior: Network
) -> Iterator[Example]:
    """Each gold mention with its options."""
    for case, reading, lexicon, share in trials:
        names = as_given(reading, case.given) if case.source.links else []
        for question in ask(gather(names, lexicon.use(prior)), reading, lexicon):
            right = _right_options(question, case, answers)
            if len(right) > 1 and any(right):
                weight = share * repeats(case, question.stretch.surface)
                yield Example(rows_of([question]), right, weight)


def for_trust(trials: Sequence[Trial], bases: Bases, model: Model) -> Iterator[Example]:
    """Each result, some with given spans, and whether `byname eval` would count it as right."""
    for number, (case, reading, lexicon, share) in enumerate(trials):
        given = number % 7 < 2
        spans = case.given if given else case.recognised
        verdicts = judged(reading, spans, lexicon.use(model.prior), model, given=given)
        found = {v.question.stretch[:3]: asdict(v.option.referent.entity) for v in verdicts}
        wanted = scored([_record(case, case.gold)], bases, gold=True)
        forms = scored([_record(case, found)], bases, gold=False)
        for verdict in verdicts:
            post, start, end, *_ = verdict.question.stretch
            place = Place("", str(post), start, end)
            right = (
                place in wanted
                and place in forms
                and bool(wanted[place].forms & forms[place].forms)
            )
            row = trust_evidence(verdict, given=given)
            yield Example([row], [right], share * case.source.trust)


def _record(case: Case, mentions: dict[tuple[int, int, int], Record]) -> Record:
    """The thread as a scorer reads it, with mentions that are keyed by post, start and end."""
    posts = [{"id": i, "text": p.text, "mentions": []} for i, p in enumerate(case.thread.posts)]
    for (number, start, end), mention in mentions.items():
        posts[number]["mentions"].append(mention | {"start": start, "end": end})
    return {"id": "", "lang": case.thread.lang, "posts": posts}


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


def weights(trials: Sequence[Trial]) -> Weights:
    """A mention's weight, which falls the more often its set repeats the name."""
    cases = {id(trial.case): trial.case for trial in trials}.values()
    counts = Counter(
        (case.source, key_of(mention.surface)) for case in cases for mention in case.thread.mentions
    )

    def weight(case: Case, surface: str) -> float:
        return case.source.links / counts[case.source, key_of(surface)] ** 0.5

    return weight
