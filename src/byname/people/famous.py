"""The threads that are linked to a famous page, and are clearly about someone else."""

from collections import Counter
from collections.abc import Sequence

from byname.kb import OWN, Bases, Page
from byname.people.bearers import bearers
from byname.people.lexicon import lexicon
from byname.people.namesakes import PLACE_BOUND, Sighting
from byname.people.pages import Biography, clash
from byname.people.persons import commonest

EVERYDAY = 300  # bearers of a name from which another profession is enough to leave its page
USUAL = 3  # threads that must agree on a field for it to describe a page that has none


def strangers(seen: Sequence[Sighting], page: Page, bases: Bases) -> list[Sighting]:
    """Those with a profession from another life, and those who are named in such a one's town."""
    if any(twin.wiki == OWN for twin in bases.twins(page)):
        return []
    biography = Biography.of(page, seen[0].profile.key, bases)
    given = [sighting.profile.role.field for sighting in seen]
    if not biography.fields and (usual := commonest(given)) and given.count(usual) >= USUAL:
        biography = biography._replace(fields=frozenset([usual]))
    others = [sighting for sighting in seen if _is_another(sighting, biography, bases)]
    if not others or not _is_everyday(others[0], bases):
        return others
    silent = [s for s in seen if not s.profile.role.field and not _recalls(s, biography)]
    # A town is the namesake's only if it is not also where the famous one is usually found.
    claims = Counter(s.place for s in others if s.profile.role.field in PLACE_BOUND)
    claims.subtract(s.place for s in seen if s.profile.role.field in biography.fields)
    return others + [s for s in silent if s.place and claims[s.place] > 0]


def _is_another(sighting: Sighting, biography: Biography, bases: Bases) -> bool:
    profile, field = sighting.profile, sighting.profile.role.field
    if field is None or field in biography.fields:
        return False
    cues = lexicon(profile.lang, "ties").words("namesake")
    if field in PLACE_BOUND and any(cue in profile.text.lower() for cue in cues):
        return True
    is_tradesman = field == "trade" and sighting.home and biography.words
    if not (is_tradesman or clash(field, biography.fields)) or _recalls(sighting, biography):
        return False
    is_local = sighting.home or field == "trade" or (field in PLACE_BOUND and sighting.place)
    return bool(is_local) or _is_everyday(sighting, bases)


def _is_everyday(sighting: Sighting, bases: Bases) -> bool:
    return bearers(sighting.profile.key, sighting.profile.lang, bases) >= EVERYDAY


def _recalls(sighting: Sighting, biography: Biography) -> bool:
    """Whether anything near the name is typical of the page."""
    profile = sighting.profile
    return bool(sighting.fields & biography.fields or biography.echoes(profile.text, profile.lang))
