"""What each mention refers to, in the light of its thread."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from byname.link.default.cast import Form, Stretch
from byname.link.default.lexicon import Lexicon
from byname.link.default.network import Floats, Network
from byname.link.default.options import Option, options_for
from byname.link.default.prior import PriorEvidence, type_evidence
from byname.link.default.reading import Reading
from byname.link.default.setting import Setting
from byname.text import word_list
from byname.text.words import follows_title

NEIGHBOURS = 2  # mentions on either side in the same post
BATCH = 2000  # mentions scored in one call


class ThreadEvidence(NamedTuple):
    """An option for a form, seen in the whole thread."""

    prior: float
    log_prior: float
    borrowed: float
    borrowed_local: float
    # The chance that a name of which the form is a variant refers to it, by kind of variant.
    named: float = 0
    same_name: float = 0
    same_full_name: float = 0
    surname_of: float = 0
    first_name_of: float = 0
    part_of: float = 0
    initials_of: float = 0
    named_in_article: float = 0
    # What is wrong with even the best of those variants.
    misspelling_of: float = 0
    short_for: float = 0
    word_like: float = 0
    # Its fit with the thread's text and entities.
    named_often: float = 0
    has_relative: float = 0
    thread_words: float = 0
    linked: float = 0
    shared_links: float = 0
    shared_words: float = 0
    # On the form's own row without a page.
    in_discussion: float = 0
    first_name_in_discussion: float = 0
    explained: float = 0


class MentionEvidence(NamedTuple):
    """An option for one mention."""

    type_agrees_here: float = 0
    type_differs_here: float = 0
    person_differs_here: float = 0
    team_for_place_here: float = 0
    retyped_here: float = 0
    place_after_locative: float = 0
    after_title: float = 0
    named_in_post: float = 0
    named_in_parent: float = 0
    near_words: float = 0
    linked_near: float = 0
    shared_links_near: float = 0
    shared_words_near: float = 0


EVIDENCE = PriorEvidence._fields + ThreadEvidence._fields + MentionEvidence._fields
_NO_PRIOR = np.zeros(len(PriorEvidence._fields), np.float32)
_GIVEN_NAME = PriorEvidence._fields.index("given_name")
_NOTHING_HERE = MentionEvidence()


class Question(NamedTuple):
    """A mention with its options, and the evidence for each."""

    form: Form
    stretch: Stretch
    options: list[Option]
    shared: Floats  # with the form's other mentions
    here: list[MentionEvidence]


def rows_of(questions: Sequence[Question]) -> Floats:
    """A row for each option of each question, with the columns of EVIDENCE."""
    here = np.array([row for question in questions for row in question.here], np.float32)
    return np.concatenate([np.concatenate([question.shared for question in questions]), here], 1)


def ask(forms: Sequence[Form], reading: Reading, lexicon: Lexicon) -> Iterator[Question]:
    """The question of each mention, form by form, the fullest form first."""
    options_of, anchors = options_for(forms, lexicon)
    setting = Setting(anchors)
    beside = _anchors_beside(forms, setting)
    for form, options in options_of.items():
        priors = [_prior_row(form, option) for option in options]
        in_thread = [_in_thread(form, option, options, setting, reading) for option in options]
        shared = np.concatenate([priors, in_thread], 1, dtype=np.float32)
        for stretch in form.stretches:
            here = _at_mention(form, stretch, options, beside[stretch], setting, reading)
            yield Question(form, stretch, options, shared, here)


def answer(
    questions: Iterable[Question], ranker: Network
) -> Iterator[tuple[Question, list[float]]]:
    """Each question with the chances of its options."""
    stream = iter(questions)
    while batch := list(islice(stream, BATCH)):
        chances = ranker.choices(rows_of(batch), [len(question.options) for question in batch])
        yield from zip(batch, chances, strict=True)


def _anchors_beside(forms: Sequence[Form], setting: Setting) -> dict[Stretch, int]:
    mentions = [(stretch, setting.bit(form)) for form in forms for stretch in form.stretches]
    mentions.sort(key=lambda mention: mention[0][:3])
    beside = {}
    for i, (stretch, _) in enumerate(mentions):
        near = mentions[max(0, i - NEIGHBOURS) : i + NEIGHBOURS + 1]
        beside[stretch] = sum({bit for other, bit in near if other.post == stretch.post})
    return beside


def _prior_row(form: Form, option: Option) -> Floats:
    if option.meaning:
        return option.meaning.evidence
    return form.meanings.no_page_evidence if option.namer is form else _NO_PRIOR


def _in_thread(
    form: Form, option: Option, options: list[Option], setting: Setting, reading: Reading
) -> ThreadEvidence:
    referent, prior, is_itself = option.referent, option.prior, option.namer is form
    is_borrowed = not (option.meaning or is_itself)
    evidence = _witnessed(form, option)
    if referent.page:
        related = setting.related(form, referent, setting.main)
        evidence["linked"], evidence["shared_links"], evidence["shared_words"] = related
        evidence["named_often"] = _damped(setting.named_otherwise(form, referent))
        evidence["has_relative"] = setting.has_relative(form, referent)
        evidence["thread_words"] = _damped(reading.keyness(referent.words, besides=form.stems))
    elif is_itself:
        evidence["in_discussion"] = in_discussion = len(reading.posts) > 1
        given_name = float(form.meanings.no_page_evidence[_GIVEN_NAME])
        evidence["first_name_in_discussion"] = in_discussion * given_name * (form.type == "PER")
        evidence["explained"] = max((w.chance for o in options for w in o.witnesses), default=0)
    elif option.namer:
        evidence["named_often"] = _damped(option.namer.weight)
    log_prior = 0 if is_borrowed else math.log(prior + 0.002) / 3
    is_local = is_borrowed and not referent.page
    return ThreadEvidence(prior, log_prior, is_borrowed, is_local, **evidence)


def _witnessed(form: Form, option: Option) -> dict[str, float]:
    """The strongest witness of each kind, and the least flaws among them."""
    evidence: dict[str, float] = {}
    flaws = []
    for other, (part, misspelt, shortened), chance in option.witnesses:
        kind = {"whole": "same_name", "initials": "initials_of"}.get(part, "part_of")
        if (option.referent.kind or other.type) == "PER" and part in ("first", "last"):
            kind = "surname_of" if part == "last" else "first_name_of"
        elif part == "whole" and len(form.name) > 1 and set(form.name) & set(other.name):
            kind = "same_full_name"
        is_loose = bool(misspelt or shortened)
        flaws.append((5 * misspelt, shortened, is_loose * form.is_established))
        for name, holds in (
            (kind, 1),
            ("named", not is_loose),
            ("named_in_article", 0 in other.posts),
        ):
            evidence[name] = max(evidence.get(name, 0), chance * holds)
    if flaws:
        evidence["misspelling_of"], evidence["short_for"], evidence["word_like"] = min(flaws)
    return evidence


def _at_mention(
    form: Form,
    stretch: Stretch,
    options: list[Option],
    anchors: int,
    setting: Setting,
    reading: Reading,
) -> list[MentionEvidence]:
    post, parent = reading.posts[stretch.post], reading.parents[stretch.post]
    stems = {word.stem for word in post.around(stretch.start, stretch.end)} - form.stems
    titled = stretch.type == "PER" and follows_title(post.text, stretch.start, reading.lang)
    before = post.word_before(stretch.start)
    is_direction = stretch.type == "LOC" and before in word_list(reading.lang, "directions")
    is_locative = is_direction or before in word_list(reading.lang, "locatives")

    def evidence(option: Option) -> MentionEvidence:
        referent = option.referent
        kind = referent.kind or next((witness.form.type for witness in option.witnesses), None)
        return MentionEvidence(
            *type_evidence(kind, stretch.type),
            (stretch.type != form.type) * ((kind == stretch.type) - (kind == form.type)),
            is_locative * ((kind == "LOC") - (kind == "ORG")),
            titled and kind == "PER" and bool(option.witnesses),
            _named_in(stretch.post, option),
            _named_in(parent, option),
            _damped(reading.keyness(referent.words, among=stems)),
            *setting.related(form, referent, anchors if referent.page else 0),
        )

    return [_NOTHING_HERE if option.namer is form else evidence(option) for option in options]


def _named_in(post: int | None, option: Option) -> float:
    return max([0, *(w.chance for w in option.witnesses if post in w.form.posts)])


def _damped(amount: float) -> float:
    return amount / (amount + 1.5)
