"""The default method's steps, in order."""

from dataclasses import replace

from byname.kb import Bases
from byname.link.default import judge
from byname.link.default.cast import Stretch, gather
from byname.link.default.explain import explanation
from byname.link.default.lexicon import Lexicon, lexicon_for
from byname.link.default.network import Model, bundled_model
from byname.link.default.proposals import propose
from byname.link.default.ranker import answer, ask
from byname.link.default.reading import Reading
from byname.link.default.verdicts import Verdict, decide, trust_evidence
from byname.model import TYPES, Mention, Span, Spans, Thread


def link_thread(
    thread: Thread, spans: Spans, bases: Bases, *, given: bool, explain: bool
) -> list[list[Mention]]:
    """The mentions of each post. With `given`, exactly one for each span."""
    model = bundled_model()
    lexicon = lexicon_for(bases, thread.lang or "en", model.prior)
    return link_with(model, lexicon, thread, spans, given=given, explain=explain)


def link_with(
    model: Model, lexicon: Lexicon, thread: Thread, spans: Spans, *, given: bool, explain: bool
) -> list[list[Mention]]:
    """The same with any model, as cross-validation needs."""
    reading = Reading(thread)
    verdicts = judged(reading, spans, lexicon, model, given=given)
    scores = model.trust.chances([trust_evidence(v, given=given) for v in verdicts])
    found: dict[tuple[int, int, int], Mention] = {}
    for verdict, score in zip(verdicts, scores, strict=True):
        number, start, end, *_ = verdict.question.stretch
        span, entity = Span(start, end, _type_of(verdict)), verdict.option.referent.entity
        mention = Mention.of(thread.posts[number].text, span, entity, score, verdict.reason)
        found[number, start, end] = (
            replace(mention, explanation=explanation(verdict)) if explain else mention
        )
    if given:
        return [
            [replace(found[number, span.start, span.end], type=span.type) for span in post]
            for number, post in enumerate(spans)
        ]
    mentions: list[list[Mention]] = [[] for _ in thread.posts]
    for place in sorted(found):
        mentions[place[0]].append(found[place])
    return mentions


def judged(
    reading: Reading, spans: Spans, lexicon: Lexicon, model: Model, *, given: bool
) -> list[Verdict]:
    """Settles which stretches are names, unless they are given, and then what they refer to."""
    if given:
        names = as_given(reading, spans)
    else:
        names = judge.accept(propose(reading, spans, lexicon), reading, lexicon, model.judge)
    return list(decide(answer(ask(gather(names, lexicon), reading, lexicon), model.ranker)))


def as_given(reading: Reading, spans: Spans) -> list[Stretch]:
    """The spans as they are, in reading order."""
    return [
        Stretch(number, start, end, reading.posts[number].text[start:end], kind, 1)
        for number in reading.order
        for start, end, kind, *_ in spans[number]
    ]


def _type_of(verdict: Verdict) -> str:
    """The base's type if it states one, since it holds for all mentions; else the recogniser's."""
    (form, stretch, *_), referent = verdict.question, verdict.option.referent
    stated = referent.page.type if referent.page else referent.kind
    guessed = referent.kind if referent.kind in TYPES else "MISC"
    return stated or stretch.type or form.type or guessed
