"""Which of the proposed stretches are names."""

from collections.abc import Sequence
from itertools import islice

from byname.link.default.cast import Form, Stretch
from byname.link.default.lexicon import Lexicon
from byname.link.default.network import Network
from byname.link.default.proposals import Proposals
from byname.link.default.reading import Reading
from byname.link.default.signs import FormSigns, PlaceSigns, signs
from byname.model import SURE

ACCEPT = 0.45
PLAUSIBLE = 0.6
CERTAIN = 0.95
BATCH = 4096


def accept(
    proposals: Proposals, reading: Reading, lexicon: Lexicon, judge: Network
) -> list[Stretch]:
    """The names, in reading order and never overlapping, each scored by its chance of being one."""
    likely: list[list[Stretch]] = [[] for _ in reading.posts]
    found = signs(proposals, reading, lexicon)
    while batch := list(islice(found, BATCH)):
        chances = judge.chances([about + place for _, _, about, place in batch])
        for (form, stretch, about, place), chance in zip(batch, chances, strict=True):
            if _is_plainly_own(form, about, place):
                chance = max(chance, CERTAIN)
            elif _is_plainly_ordinary(about, place):
                continue
            elif _is_plainly_named(form, about, place):
                chance = max(chance, PLAUSIBLE)
            if chance >= ACCEPT:
                likely[stretch.post].append(stretch._replace(score=chance, origin="judge"))
    return [stretch for number in reading.order for stretch in _without_overlaps(likely[number])]


def _is_plainly_own(form: Form, about: FormSigns, place: PlaceSigns) -> bool:
    """A user's own name needs no recogniser, unless it is an ordinary word or part of a name."""
    is_whole = not (place.cuts > 0.5 and place.runs_on) and not place.part_of_word
    return form.meanings.is_own and is_whole and bool(about.several_words or place.plain_word < 0.5)


def _is_plainly_named(form: Form, about: FormSigns, place: PlaceSigns) -> bool:
    """Kinds of missed name that are too rare in the labelled threads for the judge to learn."""
    if place.cuts > SURE or place.inside_page > SURE or place.inside_thread_name > SURE:
        return False
    if len(form.key) == 1:  # Mevrouw G.
        return bool(place.after_title and about.like_thread)
    if about.in_dictionary or about.short:
        return False
    if place.hump:  # #PrayForPortugal
        return bool(about.curated and about.has_page > 0.8)
    return about.of_person > 0.9 and not place.part_of_word


def _is_plainly_ordinary(about: FormSigns, place: PlaceSigns) -> bool:
    """Grammar overrules the thread: "the bush" is no person, nor "TELL US" a country.

    Neither is a form of address or a date a name by itself.
    """
    if about.is_office and not about.curated:
        return not (place.person and place.score >= CERTAIN)
    if about.is_date and not place.person:
        return True
    if place.score >= CERTAIN or not about.in_dictionary:
        return False
    if place.shouted and about.begins_minor and about.ends_minor:
        return not place.after_determiner
    return bool(place.after_determiner and (about.of_person or place.person))


def _without_overlaps(stretches: Sequence[Stretch]) -> list[Stretch]:
    """The likeliest first, and of equals the longest."""
    taken, kept = set[int](), []
    for stretch in sorted(stretches, key=lambda s: (-s.score, s.start - s.end, s.start)):
        if taken.isdisjoint(letters := range(stretch.start, stretch.end)):
            taken.update(letters)
            kept.append(stretch)
    return sorted(kept)
