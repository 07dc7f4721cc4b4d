"""Profiles with their towns looked up."""

from collections.abc import Sequence
from typing import NamedTuple

from byname.kb import Bases
from byname.people.features.places import place_key
from byname.people.features.professions import LOCAL
from byname.people.features.statements import Statement, statements
from byname.people.threads.profile import Profile


class Sighting(NamedTuple):
    """A profile, and what its article states of the person."""

    profile: Profile
    stated: Statement

    @property
    def places(self) -> set[str]:
        """The keys of all places that the article names."""
        return set(map(place_key, filter(None, [self.stated.home, *self.profile.places])))


def sightings(profiles: Sequence[Profile], bases: Bases) -> list[Sighting]:
    """Returns a sighting for each profile of one name."""
    roles, langs = [p.role for p in profiles], [p.lang for p in profiles]
    places = [p.places if p.role.field in LOCAL else [] for p in profiles]
    return [*map(Sighting, profiles, statements(roles, places, langs, bases))]
