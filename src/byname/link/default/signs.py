"""The evidence that a stretch of text is a name, and that it is the whole of one."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from byname.link.default.boundaries import is_joined
from byname.link.default.cast import Form, Stretch
from byname.link.default.kinds import CONCEPT, kind_of
from byname.link.default.lexicon import Lexicon
from byname.link.default.network import log_odds
from byname.link.default.prior import PriorEvidence
from byname.link.default.proposals import Proposals, overlapping
from byname.link.default.reading import Reading, Text
from byname.model import SURE
from byname.text import word_list
from byname.text.words import follows_title

_CURATED = PriorEvidence._fields.index("curated")


class FormSigns(NamedTuple):
    """What holds for every stretch that is spelt this way."""

    has_page: float
    fame: float
    curated: float
    is_title: float
    is_concept: float
    known_phrase: float
    ordinary: float
    in_dictionary: float
    frequent: float
    several_words: float
    many_words: float
    short: float
    has_number: float
    is_date: float
    is_office: float
    begins_minor: float
    ends_minor: float
    of_person: float  # part of the name of a person in the thread
    of_thing: float
    like_thread: float
    same_entity: float


class PlaceSigns(NamedTuple):
    """What holds for one stretch."""

    bias: float
    recognised: float
    score: float
    odds: float
    unseen: float
    elsewhere: float
    longer: float
    shorter: float
    split: float
    joined: float
    person: float
    thing: float
    lower_case: float
    capitals: float
    shouted: float
    capitalised: float
    plain_word: float  # an ordinary word whose letter case does not say otherwise
    mixed_words: float
    after_determiner: float
    after_title: float
    hashtag: float
    part_of_word: float
    hump: float
    cuts: float
    runs_on: float
    inside_page: float
    inside_thread_name: float
    holds_pages: float
    alone: float


SIGNS = FormSigns._fields + PlaceSigns._fields


def signs(
    proposals: Proposals, reading: Reading, lexicon: Lexicon
) -> Iterator[tuple[Form, Stretch, FormSigns, PlaceSigns]]:
    """Each proposal with its evidence."""
    pages = Counter(f.meanings.pages[0].page.code for f in proposals.forms if _is_sure_page(f))
    by_post: defaultdict[int, list[tuple[Stretch, Form, FormSigns, float]]] = defaultdict(list)
    for form in proposals.forms:
        about = _about(form, proposals, pages, lexicon)
        scores = [s.score * (s.origin == "recogniser") for s in form.stretches]
        total = sum(scores)
        for stretch, score in zip(form.stretches, scores, strict=True):
            elsewhere = (total - score) / (len(scores) - 0.5)
            by_post[stretch.post].append((stretch, form, about, elsewhere))
    for number, found in by_post.items():
        post, at_word = reading.posts[number], defaultdict(list)
        for stretch, _, about, _ in found:
            for word in range(*post.within(stretch.start, stretch.end)):
                at_word[word].append((stretch, about))
        for stretch, form, about, elsewhere in found:
            words = range(*post.within(stretch.start, stretch.end))
            rivals = {r: signs for word in words for r, signs in at_word[word] if r is not stretch}
            recognised = proposals.recognised[number]
            place = _place(stretch, about, elsewhere, rivals, recognised, reading)
            yield form, stretch, about, place


def _is_sure_page(form: Form) -> bool:
    pages = form.meanings.pages
    return form.sureness >= SURE and bool(pages) and pages[0].chance > 0.5


def _about(form: Form, proposals: Proposals, pages: Counter[int], lexicon: Lexicon) -> FormSigns:
    meanings, lang, key = form.meanings.pages, lexicon.lang, form.key
    words = [lexicon.word(word) for word in form.name or [""]]
    like = [
        (other.sureness, other.type == "PER", bool(likeness.misspelt or likeness.shortened))
        for name in form.spellings
        for likeness, other in proposals.names.like(name)
        if other.key != key
    ]
    minor, best = word_list(lang, "stopwords"), meanings[0] if meanings else None
    has_page, is_sure = 1 - form.meanings.no_page, _is_sure_page(form)
    of_person = max((sure for sure, person, loose in like if person and not loose), default=0)
    is_rare = words[0].zipf < 3 or len(key) == 1
    return FormSigns(
        has_page=has_page,
        fame=2 * best.page.fame * has_page if best else 0,
        curated=float(best.evidence[_CURATED]) if best else 0,
        is_title=best is not None and best.name == form.name,
        is_concept=best is not None and kind_of(best.page) == CONCEPT,
        known_phrase=has_page * (" " in key),
        ordinary=_with_links(min(w.ordinary for w in words), lexicon.bases.link_share(key, lang)),
        in_dictionary=all(word.in_dictionary for word in words),
        frequent=(min(word.zipf for word in words) - 2) / 3,
        several_words=" " in key,
        many_words=min(1, max(0, len(words) - 3) / 2),
        short=len(key) < 4,
        has_number=any(word.key.isdigit() for word in words),
        is_date=key in word_list(lang, "dates") and not of_person,
        is_office=key in word_list(lang, "titles") and not of_person,
        begins_minor=words[0].key in minor,
        ends_minor=words[-1].key in minor,
        of_person=of_person,
        of_thing=max((sure for sure, person, loose in like if not (person or loose)), default=0),
        like_thread=max((sure for sure, _, loose in like if loose and is_rare), default=0),
        same_entity=any(pages[m.page.code] > (m is best and is_sure) for m in meanings),
    )


def _with_links(ordinary: float, link_share: float | None) -> float:
    """Corrects how ordinary a name looks by how often Wikipedia links it, if a dump tells."""
    if link_share is None:
        return ordinary
    surplus = max(-1, min(1, math.log10(link_share + 1e-4) + 1.5))
    return min(1, max(0, ordinary - 0.3 * surplus))


def _place(
    stretch: Stretch,
    about: FormSigns,
    elsewhere: float,
    rivals: dict[Stretch, FormSigns],
    recognised: list[Stretch],
    reading: Reading,
) -> PlaceSigns:
    number, start, end, typed, kind, score, origin = stretch
    post = reading.posts[number]
    first, stop = post.within(start, end)
    is_lower, is_upper, several = typed.islower(), typed.isupper(), stop - first > 1
    shouted = is_upper and post.is_shouted(first, stop)
    opens = not (is_lower or is_upper or several) and post.opens_sentence(first)
    before, determiners = post.word_before(start), word_list(reading.lang, "determiners")
    outer = [e for r, e in rivals.items() if r.start <= start and r.end >= end]
    inner = [e for r, e in rivals.items() if r.start >= start and r.end <= end]
    cut = overlapping(stretch, recognised) if origin != "recogniser" else ()
    return PlaceSigns(
        bias=1,
        recognised=origin == "recogniser",
        score=score,
        odds=log_odds(score) / 4 * (origin == "recogniser"),
        unseen=score == 0,
        elsewhere=elsewhere,
        longer=origin == "longer",
        shorter=origin == "shorter",
        split=origin == "split",
        joined=origin == "joined",
        person=kind == "PER",
        thing=kind == "MISC",
        lower_case=is_lower,
        capitals=is_upper and not shouted,
        shouted=shouted,
        capitalised=typed.istitle() and not opens,
        plain_word=(is_lower or shouted or opens) * about.ordinary,
        mixed_words=several and not is_lower and post.typed(stop - 1).islower(),
        after_determiner=(is_lower or shouted)
        and (before in determiners or (several and post.words[first].key in determiners)),
        after_title=kind in (None, "PER") and follows_title(post.text, start, reading.lang),
        hashtag=post.gap(first).endswith("#"),
        part_of_word=first < stop and (post.starts[first] < start or post.ends[stop - 1] > end),
        hump=origin == "hashtag" and not is_lower and not post.typed(first).istitle(),
        cuts=max((o.score for o in cut if o.start < start or o.end > end), default=0),
        runs_on=not shouted and (_continues(post, first, -1) or _continues(post, stop, 0)),
        inside_page=max((e.has_page for e in outer), default=0),
        inside_thread_name=max((max(e.of_person, e.of_thing) for e in outer), default=0),
        holds_pages=min(2, sum(e.has_page for e in inner)) * (1 - about.has_page),
        alone=len(reading.posts) == 1,
    )


def _continues(post: Text, edge: int, side: int) -> bool:
    """Whether a capitalised word touches the stretch across this edge."""
    if not is_joined(post, edge) or post.gap(edge) != " ":
        return False
    return post.typed(edge + side)[0].isupper() and not post.opens_sentence(edge + side)
