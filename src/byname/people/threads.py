"""Who is who across threads: `profiles` for each thread, then `identify` for each name.

The threads of a discussion mostly mean one person by one name, whatever the topic. So unlike
`byname people`, this starts from one person and splits only on evidence.
"""

from collections.abc import Sequence
from typing import Any

from byname.kb import OWN, Bases
from byname.kb.derived import bare_title
from byname.model import Entity
from byname.people.bearers import bearers
from byname.people.lexicon import lexicon
from byname.people.namesakes import PLACE_BOUND, Sighting, namesakes, sightings
from byname.people.pages import Biography, clash
from byname.people.persons import Person, Sketch, best_spelling, commonest, local_persons
from byname.people.profile import Profile, profiles

__all__ = ["VERSION", "Person", "identify", "profiles"]

VERSION = "1"  # of the profiles
EVERYDAY = 300  # bearers of a name from which another profession is enough to leave its page


def identify(stored: Sequence[dict[str, Any]], bases: Bases) -> list[Person]:
    """The person for each profile of one name. Their order does not matter."""
    given = [Profile.from_dict(fields) for fields in stored]
    persons: dict[tuple[str, str], Person] = {}
    local = []
    seen = sightings(sorted(given, key=_whose), bases)
    for sighting in seen:
        profile = sighting.profile
        if _is_known(profile, bases) and not _is_someone_else(sighting, seen, bases):
            entity = Entity(profile.entity, profile.name, *profile.page)
            persons[_whose(profile)] = Person(entity, profile.name)
        else:
            local.append(sighting)
    if local:
        name = best_spelling(_plain_name(sighting.profile) for sighting in local)
        groups = namesakes(name, local, bases)
        for group, person in zip(groups, local_persons(name, [*map(_sketch, groups)]), strict=True):
            persons.update({_whose(sighting.profile): person for sighting in group})
    return [persons[_whose(profile)] for profile in given]


def _whose(profile: Profile) -> tuple[str, str]:
    return profile.thread, profile.entity


def _plain_name(profile: Profile) -> str:
    return bare_title(profile.name) if any(profile.page) else profile.name


def _is_known(profile: Profile, bases: Bases) -> bool:
    """Whether the linker found a page, or one of the user's own entities."""
    return any(profile.page) or bases.page(profile.name, OWN) is not None


def _is_someone_else(sighting: Sighting, seen: Sequence[Sighting], bases: Bases) -> bool:
    """Whether the article gives a famous name a profession from another life, and nothing else."""
    profile, field = sighting.profile, sighting.profile.role.field
    page = bases.page_by_id(profile.entity) if field and profile.in_full else None
    if page is None or any(twin.wiki == OWN for twin in bases.twins(page)):
        return False
    biography = Biography.of(page, _plain_name(profile), bases)
    elsewhere = [s.profile.role.field for s in seen if s.profile.entity == profile.entity]
    usual = commonest(elsewhere) or ""
    fields = biography.fields or frozenset([usual] if elsewhere.count(usual) > 2 else [])
    cues = lexicon(profile.lang, "ties").words("namesake")
    if field in PLACE_BOUND and any(cue in profile.text.lower() for cue in cues):
        return field not in fields
    if not clash(field, fields) or sighting.fields & fields:
        return False
    if biography.echoes(profile.text, profile.lang):
        return False
    is_local = sighting.home or field == "trade" or (field in PLACE_BOUND and sighting.place)
    return bool(is_local) or bearers(_plain_name(profile), profile.lang, bases) >= EVERYDAY


def _sketch(group: Sequence[Sighting]) -> Sketch:
    """A place in which the articles are set counts only if most of them are."""
    setting = commonest(sighting.place for sighting in group)
    usual = 2 * sum(s.place == setting for s in group) > sum(bool(s.place) for s in group)
    return Sketch(
        commonest(sighting.profile.role.profession for sighting in group),
        commonest(sighting.home for sighting in group) or (setting if usual else None),
        " ".join(min(_whose(sighting.profile) for sighting in group)),
    )
