"""Who is who across threads: `profiles` for each thread, then `identify` for each name.

The threads of a discussion mostly mean one person by one name, whatever the topic. So unlike
`byname people`, this starts from one person and splits only on evidence.
"""

from collections.abc import Sequence
from typing import Any

from byname.kb import Bases
from byname.kb.derived import bare_title
from byname.model import Entity
from byname.people.famous import strangers
from byname.people.namesakes import Sighting, namesakes, sightings
from byname.people.persons import Person, Sketch, best_spelling, commonest, local_persons
from byname.people.profile import Profile, profiles

__all__ = ["VERSION", "Person", "identify", "profiles"]

VERSION = "1"  # of the profiles


def identify(stored: Sequence[dict[str, Any]], bases: Bases) -> list[Person]:
    """The person for each profile of one name. Their order does not matter."""
    given = [Profile.from_dict(fields) for fields in stored]
    persons = {_whose(p): Person(Entity(p.entity, p.name, *p.page), p.name) for p in given}
    seen = sightings(sorted(given, key=_whose), bases)
    local = _without_page(seen, bases)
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


def _without_page(seen: Sequence[Sighting], bases: Bases) -> list[Sighting]:
    """Those that the linker left without a page, and those that do not fit the one it gave."""
    open_to_doubt = [s for s in seen if not bases.is_own(s.profile.name)]
    local = [s for s in open_to_doubt if not any(s.profile.page)]
    famous = [s for s in open_to_doubt if any(s.profile.page) and s.profile.in_full]
    if not any(sighting.profile.role.field for sighting in open_to_doubt):
        return local
    for entity in dict.fromkeys(sighting.profile.entity for sighting in famous):
        if page := bases.page_by_id(entity):
            same = [sighting for sighting in famous if sighting.profile.entity == entity]
            local += strangers(same, page, bases)
    return local


def _sketch(group: Sequence[Sighting]) -> Sketch:
    """A place in which the articles are set counts only if most of them are."""
    setting = commonest(sighting.place for sighting in group)
    usual = 2 * sum(s.place == setting for s in group) > sum(bool(s.place) for s in group)
    return Sketch(
        commonest(sighting.profile.role.profession for sighting in group),
        commonest(sighting.home for sighting in group) or (setting if usual else None),
        " ".join(min(_whose(sighting.profile) for sighting in group)),
    )
