"""Which of the proposed stretches are names."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from byname.link.default.cast import Form, Stretch
from byname.link.default.kinds import CONCEPT, kind_of
from byname.link.default.lexicon import Lexicon
from byname.link.default.network import Network, log_odds
from byname.link.default.prior import PriorEvidence
from byname.link.default.proposals import Proposals, overlapping
from byname.link.default.reading import Reading
from byname.model import SURE
from byname.text import word_list
from byname.text.words import follows_title

ACCEPT = 0.45
BATCH = 4096
_CURATED = PriorEvidence._fields.index("curated")


class FormEvidence(NamedTuple):
    """What holds for every stretch that is spelt this way."""

    has_page: float = 0
    fame: float = 0
    curated: float = 0
    is_title: float = 0
    is_concept: float = 0
    known_phrase: float = 0
    ordinary: float = 0
    frequent: float = 0
    several_words: float = 0
    many_words: float = 0
    short: float = 0
    has_number: float = 0
    is_date: float = 0
    is_office: float = 0
    begins_minor: float = 0
    ends_minor: float = 0
    in_thread: float = 0
    like_thread: float = 0
    same_entity: float = 0


class PlaceEvidence(NamedTuple):
    """What holds for one stretch."""

    bias: float = 1
    recognised: float = 0
    score: float = 0
    odds: float = 0
    unseen: float = 0
    elsewhere: float = 0
    longer: float = 0
    shorter: float = 0
    joined: float = 0
    person: float = 0
    thing: float = 0
    lower_case: float = 0
    capitals: float = 0
    capitalised: float = 0
    lower_and_ordinary: float = 0
    mixed_words: float = 0
    after_article: float = 0
    person_after_article: float = 0
    after_title: float = 0
    hashtag: float = 0
    part_of_word: float = 0
    cuts: float = 0
    inside_page: float = 0
    inside_thread_name: float = 0
    holds_pages: float = 0
    alone: float = 0


EVIDENCE = FormEvidence._fields + PlaceEvidence._fields


def accept(
    proposals: Proposals, reading: Reading, lexicon: Lexicon, judge: Network
) -> list[Stretch]:
    """The names, in reading order and never overlapping, each scored by its chance of being one."""
    likely: list[list[Stretch]] = [[] for _ in reading.posts]
    rows = evidence(proposals, reading, lexicon)
    while batch := list(islice(rows, BATCH)):
        chances = judge.chances([row for _, _, row in batch])
        for (form, stretch, _), chance in zip(batch, chances, strict=True):
            chance = max(chance, 0.99) if _is_plainly_own(form, stretch, lexicon) else chance
            if chance >= ACCEPT:
                likely[stretch.post].append(stretch._replace(score=chance))
    return [stretch for number in reading.order for stretch in _without_overlaps(likely[number])]


def evidence(
    proposals: Proposals, reading: Reading, lexicon: Lexicon
) -> Iterator[tuple[Form, Stretch, tuple[float, ...]]]:
    """Each proposal with its row of evidence."""
    sure_pages = Counter(
        form.meanings.pages[0].page.code for form in proposals.forms if _is_sure_page(form)
    )
    about = {form: _about(form, proposals, sure_pages, lexicon) for form in proposals.forms}
    at_word: defaultdict[tuple[int, int], list[tuple[Stretch, Form]]] = defaultdict(list)
    for form in proposals.forms:
        for stretch in form.stretches:
            for word in range(*reading.posts[stretch.post].within(stretch.start, stretch.end)):
                at_word[stretch.post, word].append((stretch, form))
    for form in proposals.forms:
        recognised = sum(s.score for s in form.stretches if s.origin == "recogniser")
        for stretch in form.stretches:
            words = range(*reading.posts[stretch.post].within(stretch.start, stretch.end))
            rivals = {
                rival: about[other]
                for word in words
                for rival, other in at_word[stretch.post, word]
                if rival is not stretch
            }
            others = recognised - stretch.score * (stretch.origin == "recogniser")
            elsewhere = max(0, others) / (len(form.stretches) - 0.5)
            place = _place(stretch, about[form], elsewhere, rivals, proposals, reading)
            yield form, stretch, about[form] + place


def _is_sure_page(form: Form) -> bool:
    pages = form.meanings.pages
    return form.sureness >= SURE and bool(pages) and pages[0].chance > 0.5


def _about(
    form: Form, proposals: Proposals, sure_pages: Counter[int], lexicon: Lexicon
) -> FormEvidence:
    pages, lang = form.meanings.pages, lexicon.lang
    words = [lexicon.word(word) for word in form.name or [""]]
    ordinary = min(word.ordinary for word in words)
    if (share := lexicon.bases.link_share(form.key, lang)) is not None:
        ordinary = min(1, max(0, ordinary + _against(share)))
    like = [
        (other.sureness, likeness.misspelt > 0 or likeness.shortened)
        for name in form.spellings
        for likeness, (other, _) in proposals.index.like(name)
        if other.key != form.key
    ]
    minor, best = word_list(lang, "stopwords"), pages[0] if pages else None
    has_page = 1 - form.meanings.no_page
    return FormEvidence(
        has_page=has_page,
        fame=2 * best.page.fame * has_page if best else 0,
        curated=float(best.evidence[_CURATED]) if best else 0,
        is_title=best is not None and best.name == form.name,
        is_concept=best is not None and kind_of(best.page) == CONCEPT,
        known_phrase=has_page * (" " in form.key),
        ordinary=ordinary,
        frequent=(min(word.zipf for word in words) - 2) / 3,
        several_words=" " in form.key,
        many_words=min(1, max(0, len(words) - 3) / 2),
        short=len(form.key) < 4,
        has_number=any(word.key.isdigit() for word in words),
        is_date=form.key in word_list(lang, "dates"),
        is_office=form.key in word_list(lang, "titles"),
        begins_minor=words[0].key in minor,
        ends_minor=words[-1].key in minor,
        in_thread=max((sureness for sureness, loose in like if not loose), default=0),
        like_thread=max((sureness for sureness, loose in like if loose), default=0),
        same_entity=any(
            sure_pages[meaning.page.code] > (meaning is best and _is_sure_page(form))
            for meaning in pages
        ),
    )


def _against(link_share: float) -> float:
    """What a dump adds to a name's ordinariness: Wikipedia links a name far more often than a word."""
    return -0.3 * max(-1, min(1, math.log10(link_share + 1e-4) + 1.5))


def _place(
    stretch: Stretch,
    about: FormEvidence,
    elsewhere: float,
    rivals: dict[Stretch, FormEvidence],
    proposals: Proposals,
    reading: Reading,
) -> PlaceEvidence:
    number, start, end, typed, kind, score, origin = stretch
    post = reading.posts[number]
    first, stop = post.within(start, end)
    has_words, is_lower = first < stop, typed.islower()
    before = post.words[first - 1].key if first and post.gap(first) == " " else ""
    after_article = before in word_list(reading.lang, "articles")
    outer = [e for r, e in rivals.items() if r.start <= start and r.end >= end]
    inner = [e for r, e in rivals.items() if r.start >= start and r.end <= end]
    cut = overlapping(stretch, proposals.recognised[number]) if origin != "recogniser" else ()
    return PlaceEvidence(
        recognised=origin == "recogniser",
        score=score,
        odds=log_odds(score) / 4 * (origin == "recogniser"),
        unseen=score == 0,
        elsewhere=elsewhere,
        longer=origin == "longer",
        shorter=origin == "shorter",
        joined=origin == "joined",
        person=kind == "PER",
        thing=kind == "MISC",
        lower_case=is_lower,
        capitals=typed.isupper(),
        capitalised=typed.istitle() and has_words and not post.opens_sentence(first),
        lower_and_ordinary=is_lower * about.ordinary,
        mixed_words=not is_lower
        and stop - first > 1
        and post.text[post.starts[stop - 1]].islower(),
        after_article=after_article,
        person_after_article=after_article and is_lower and kind in (None, "PER"),
        after_title=kind in (None, "PER") and follows_title(post.text, start, reading.lang),
        hashtag=has_words and post.gap(first).endswith("#"),
        part_of_word=has_words and (post.starts[first] < start or post.ends[stop - 1] > end),
        cuts=max((o.score for o in cut if o.start < start or o.end > end), default=0),
        inside_page=max((e.has_page for e in outer), default=0),
        inside_thread_name=max((max(e.in_thread, e.like_thread) for e in outer), default=0),
        holds_pages=min(2, sum(e.has_page for e in inner)) * (1 - about.has_page),
        alone=len(reading.posts) == 1,
    )


def _is_plainly_own(form: Form, stretch: Stretch, lexicon: Lexicon) -> bool:
    """A user's own name needs no recogniser, unless it is an ordinary word or part of a name."""
    if not form.meanings.is_own or stretch.origin in ("shorter", "hashtag"):
        return False
    return " " in form.key or lexicon.word(form.key).ordinary < 0.5


def _without_overlaps(stretches: Sequence[Stretch]) -> list[Stretch]:
    """The likeliest first, and of equals the longest."""
    taken, kept = set[int](), []
    for stretch in sorted(stretches, key=lambda s: (-s.score, s.start - s.end, s.start)):
        if taken.isdisjoint(letters := range(stretch.start, stretch.end)):
            taken.update(letters)
            kept.append(stretch)
    return sorted(kept)
