"""The threads that are linked to a page, and are clearly about someone else."""

from collections import Counter
from collections.abc import Sequence

from byname.kb import OWN, Bases, Page
from byname.people.features.bearers import bearers
from byname.people.features.lexicon import lexicon
from byname.people.features.pages import Biography
from byname.people.features.places import place_key
from byname.people.features.professions import LOCAL, clash, fields_in
from byname.people.threads.sightings import Sighting

EVERYDAY = 300  # bearers of a name from which a namesake's town is enough to leave its page
USUAL = 3  # threads that must agree on a field for it to be one of the page's


def strangers(seen: Sequence[Sighting], page: Page, bases: Bases) -> list[Sighting]:
    """Returns those of a page's sightings that give it a profession from another life.

    For an everyday name, it adds those that are set in such a namesake's town and give none.
    """
    if any(each.wiki == OWN for each in bases.sitelinks(page)):
        return []
    first = seen[0].profile
    biography = Biography.of(page, first.key, bases)
    fields = Counter(s.stated.field for s in seen if s.stated.field)
    if not biography.fields:
        usual = (field for field, count in fields.most_common(1) if count >= USUAL)
        biography = biography._replace(fields=frozenset(usual))
    others = [s for s in seen if _is_another(s, biography, bases)]
    if not others or bearers(first.key, first.lang, bases) < EVERYDAY:
        return others
    # A town is the namesake's only if it is not also where the page's person is usually found.
    claims = Counter(_town(s) for s in others if s.stated.field in LOCAL)
    claims.subtract(_town(s) for s in seen if s.stated.field in biography.fields)
    silent = (s for s in seen if not s.stated.field and _town(s) and claims[_town(s)] > 0)
    return others + [s for s in silent if not _recalls(s, biography)]


def _is_another(sighting: Sighting, biography: Biography, bases: Bases) -> bool:
    profile, (_, field, home, places) = sighting
    if field is None or field in biography.fields:
        return False
    cues = lexicon(profile.lang, "ties").words("namesake")
    if field in LOCAL and any(cue in profile.text.lower() for cue in cues):
        return True
    is_tradesman = field == "trade" and home and biography.words
    if not (is_tradesman or clash([field], biography.fields)) or _recalls(sighting, biography):
        return False
    is_local = field == "trade" or (field in LOCAL and bool(home or places))
    return is_local or bearers(profile.key, profile.lang, bases) >= EVERYDAY


def _town(sighting: Sighting) -> str:
    return place_key(sighting.stated.home or next(iter(sighting.profile.places), ""))


def _recalls(sighting: Sighting, biography: Biography) -> bool:
    """Whether anything near the name is typical of the page."""
    text, lang = sighting.profile.text, sighting.profile.lang
    return bool(fields_in(text, lang) & biography.fields or biography.echoes(text, lang))
