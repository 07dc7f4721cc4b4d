"""The profiles of one name, to persons."""

from collections.abc import Sequence
from typing import Any

from byname.kb import Bases
from byname.kb.derived import bare_title
from byname.model import Entity
from byname.people.persons import Person, Sketch, best_spelling, commonest, local_persons
from byname.people.threads.namesakes import namesakes
from byname.people.threads.profile import Profile
from byname.people.threads.sightings import Sighting, sightings
from byname.people.threads.strangers import strangers


def identify(stored: Sequence[dict[str, Any]], bases: Bases) -> list[Person]:
    """Returns the person for each profile of one name. Their order does not matter.

    The user's own entities are never split. A namesake's id holds nothing of any post's text.
    """
    given = [Profile.from_dict(fields) for fields in stored]
    persons = {_whose(p): Person(Entity(p.entity, p.name, *p.page), p.name) for p in given}
    if local := _without_page(sorted(given, key=_whose), bases):
        name = best_spelling(_plain_name(sighting.profile) for sighting in local)
        groups = namesakes(name, local, bases)
        found = local_persons(name, [*map(_sketch, groups)], readable=False)
        for group, person in zip(groups, found, strict=True):
            persons.update({_whose(sighting.profile): person for sighting in group})
    return [persons[_whose(profile)] for profile in given]


def _whose(profile: Profile) -> tuple[int, str, str]:
    """A key by which numbered threads sort oldest first."""
    return len(profile.thread), profile.thread, profile.entity


def _plain_name(profile: Profile) -> str:
    return bare_title(profile.name) if any(profile.page) else profile.name


def _without_page(profiles: Sequence[Profile], bases: Bases) -> list[Sighting]:
    """Those that the linker left without a page, and those that do not fit the one it gave."""
    in_doubt = {p.entity for p in profiles if p.role.field and p.in_full and any(p.page)}
    own = set(filter(bases.is_own, {p.name for p in profiles}))
    chosen = [
        p for p in profiles if p.name not in own and (p.entity in in_doubt or not any(p.page))
    ]
    seen = sightings(chosen, bases)
    local = [s for s in seen if not any(s.profile.page)]
    for entity in sorted(in_doubt):
        same = [s for s in seen if s.profile.entity == entity and s.profile.in_full]
        if same and (page := bases.page_by_id(entity)):
            local += strangers(same, page, bases)
    return local


def _sketch(group: Sequence[Sighting]) -> Sketch:
    """A place where the articles are set counts only if most of them are."""
    settings = [s.stated.places[0] for s in group if s.stated.places]
    setting = commonest(settings)
    is_usual = setting and 2 * settings.count(setting) > len(settings)
    return Sketch(
        commonest(s.stated.profession for s in group),
        commonest(s.stated.home for s in group) or (setting if is_usual else None),
        repr(min(_whose(s.profile) for s in group)),
    )
