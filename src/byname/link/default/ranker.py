"""What each mention refers to, in the light of its thread."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from byname.link.default.cast import Form, Stretch
from byname.link.default.lexicon import Lexicon
from byname.link.default.network import Floats, Network
from byname.link.default.options import Option, first_beliefs, own_options, ranked, widened
from byname.link.default.prior import PriorEvidence, type_evidence
from byname.link.default.reading import Reading
from byname.link.default.setting import Anchor, Setting
from byname.text.vocabulary import topic
from byname.text.words import follows_title

NEIGHBOURS = 2  # mentions on either side in the same post
BATCH = 2000  # mentions scored in one call

_NO_PRIOR = np.zeros(len(PriorEvidence._fields), np.float32)


class ThreadEvidence(NamedTuple):
    """An option for a form, seen in the whole thread."""

    prior: float = 0
    log_prior: float = 0
    borrowed: float = 0
    borrowed_local: float = 0
    # The chance that a name of which the form is a variant refers to it, by kind of variant.
    named: float = 0
    same_name: float = 0
    surname_of: float = 0
    first_name_of: float = 0
    part_of: float = 0
    initials_of: float = 0
    misspelling_of: float = 0
    short_for: float = 0
    word_like: float = 0
    named_in_article: float = 0
    named_often: float = 0
    has_relative: float = 0
    # Its fit with the thread's text and entities.
    thread_words: float = 0
    thread_topic: float = 0
    entities_topic: float = 0
    linked: float = 0
    shared_links: float = 0
    shared_words: float = 0
    # On the form's own row without a page.
    in_discussion: float = 0
    explained: float = 0


class MentionEvidence(NamedTuple):
    """An option for one mention."""

    type_agrees_here: float = 0
    type_differs_here: float = 0
    person_differs_here: float = 0
    team_for_place_here: float = 0
    after_title: float = 0
    named_in_post: float = 0
    named_in_parent: float = 0
    near_words: float = 0
    near_topic: float = 0
    linked_near: float = 0
    shared_links_near: float = 0
    shared_words_near: float = 0


EVIDENCE = PriorEvidence._fields + ThreadEvidence._fields + MentionEvidence._fields


class Question(NamedTuple):
    """A mention with its options and a row of evidence for each."""

    form: Form
    stretch: Stretch
    options: list[Option]
    rows: Floats


class Ranking:
    """Two rounds: one mention of each form corrects the beliefs, and then all are decided."""

    def __init__(self, forms: Sequence[Form], reading: Reading, lexicon: Lexicon) -> None:
        self._reading = reading
        self._own = {form: own_options(form, lexicon) for form in forms}
        self.beliefs = first_beliefs(self._own)
        mentions = sorted((s[:3], place) for place, f in enumerate(forms) for s in f.stretches)
        self._neighbours = {
            where: [
                forms[place]
                for other, place in mentions[max(0, i - NEIGHBOURS) : i + NEIGHBOURS + 1]
                if other[0] == where[0]
            ]
            for i, (where, _) in enumerate(mentions)
        }

    def revise(self, ranker: Network) -> None:
        """The first round. A lone form has no others to learn from."""
        if len(self._own) > 1:
            answers = answered(self.questions(each=1), ranker)
            self.beliefs = {q.form: ranked(q.options, chances) for q, chances in answers}

    def questions(self, each: int | None = None) -> Iterator[Question]:
        """The mentions, form by form, or the first `each` of every form."""
        setting = Setting(self.beliefs)
        for form, options in widened(self._own, self.beliefs).items():
            in_thread = self._in_thread(form, options, setting)
            shared = np.hstack([[_prior_row(form, option) for option in options], in_thread])
            for stretch in form.stretches[:each]:
                here = self._at_mention(form, stretch, options, setting)
                yield Question(form, stretch, options, np.hstack([shared, here], dtype=np.float32))

    def _in_thread(
        self, form: Form, options: list[Option], setting: Setting
    ) -> list[ThreadEvidence]:
        reading, entities_topic, rows = self._reading, setting.topic_besides(form), []
        for option in options:
            referent, is_itself = option.referent, option.namer is form
            prior = option.meaning.chance if option.meaning else form.meanings.no_page * is_itself
            is_borrowed = not (option.meaning or is_itself)
            evidence = _witnessed(form, option) | {
                "prior": prior,
                "log_prior": 0 if is_borrowed else math.log(prior + 0.002) / 3,
                "borrowed": is_borrowed,
                "borrowed_local": is_borrowed and not referent.page,
            }
            if referent.page:
                words = {s: zipf for s, zipf in referent.words.items() if s not in form.stems}
                evidence |= setting.related(form, referent, setting.main)._asdict() | {
                    "named_often": _damped(setting.named_otherwise(form, referent)),
                    "has_relative": setting.has_relative(form, referent),
                    "thread_words": _damped(reading.keyness(words)),
                    "thread_topic": float(referent.topic @ reading.topic),
                    "entities_topic": float(referent.topic @ entities_topic),
                }
            elif is_itself:
                evidence["in_discussion"] = len(reading.posts) > 1
                evidence["explained"] = max(
                    (w.chance for o in options for w in o.witnesses), default=0
                )
            elif option.namer:
                evidence["named_often"] = _damped(option.namer.weight)
            rows.append(ThreadEvidence(**evidence))
        return rows

    def _at_mention(
        self, form: Form, stretch: Stretch, options: list[Option], setting: Setting
    ) -> list[MentionEvidence]:
        reading, post = self._reading, self._reading.posts[stretch.post]
        near = post.around(stretch.start, stretch.end) if len(options) > 1 else []
        stems, near_topic = {word.stem for word in near} - form.stems, topic(near)
        beside = filter(None, map(setting.anchors.get, self._neighbours[stretch[:3]]))
        anchors: list[Anchor] = list(beside)
        titled = stretch.type == "PER" and follows_title(post.text, stretch.start, reading.lang)
        rows = []
        for option in options:
            referent, witnesses = option.referent, option.witnesses
            if option.namer is form:
                rows.append(MentionEvidence())
                continue
            rows.append(
                MentionEvidence(
                    *type_evidence(referent.kind, stretch.type),
                    titled and referent.kind == "PER" and bool(witnesses),
                    _named_in(stretch.post, option),
                    _named_in(reading.parents[stretch.post], option),
                    _damped(reading.keyness(referent.words, stems)),
                    float(referent.topic @ near_topic),
                    *setting.related(form, referent, anchors if referent.page else ()),
                )
            )
        return rows


def answered(
    questions: Iterable[Question], ranker: Network
) -> Iterator[tuple[Question, list[float]]]:
    """Each question with the chances of its options."""
    stream = iter(questions)
    while batch := list(islice(stream, BATCH)):
        rows, sizes = np.vstack([q.rows for q in batch]), [len(q.options) for q in batch]
        yield from zip(batch, ranker.choices(rows, sizes), strict=True)


def _prior_row(form: Form, option: Option) -> Floats:
    if option.meaning:
        return option.meaning.evidence
    return form.meanings.no_page_evidence if option.namer is form else _NO_PRIOR


def _witnessed(form: Form, option: Option) -> dict[str, float]:
    """The strongest witness of each kind."""
    evidence: dict[str, float] = {}
    for other, (part, misspelt, shortened), chance in option.witnesses:
        kind = {"whole": "same_name", "initials": "initials_of"}.get(part, "part_of")
        if (option.referent.kind or other.type) == "PER" and part in ("first", "last"):
            kind = "surname_of" if part == "last" else "first_name_of"
        is_loose = bool(misspelt or shortened)
        values = {
            "named": chance * (not is_loose),
            kind: chance,
            "misspelling_of": 5 * misspelt,
            "short_for": shortened,
            "word_like": is_loose * form.is_established,
            "named_in_article": chance * (0 in other.posts),
        }
        if not evidence:
            evidence = values
        for name, value in values.items():  # the flaws count only if every witness has them
            best = min if name in _FLAWS else max
            evidence[name] = best(evidence.get(name, 0), value)
    return evidence


_FLAWS = frozenset(["misspelling_of", "short_for", "word_like"])


def _named_in(post: int | None, option: Option) -> float:
    return max((w.chance for w in option.witnesses if post in w.form.posts), default=0)


def _damped(amount: float) -> float:
    return amount / (amount + 1.5)
