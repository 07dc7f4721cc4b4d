"""The threads that name someone without a page, to as few persons as the evidence allows."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from byname.kb import Bases
from byname.people.bearers import bearers
from byname.people.document import main_languages
from byname.people.pages import clash, kinds_in
from byname.people.places import is_place, place_key, town_of
from byname.people.profile import Profile

PLACE_BOUND = frozenset({"council", "trade", "school", "health", "church"})  # fields
SHARED = 3  # bearers from which two of them may well be in one project, as in the paper
COMMON = 100  # and from which that is likely enough without a contradiction
REGULAR = 4  # threads from which a person is taken to be meant when nothing says otherwise


@dataclass
class Sighting:
    """A profile with its places sorted out: `home` is given to the person, `place` may not be."""

    profile: Profile
    home: str | None
    place: str | None
    places: set[str]  # the keys of all that the article names

    @cached_property
    def fields(self) -> frozenset[str]:
        """Of all professions that are named near the person."""
        return kinds_in(self.profile.text, "professions", [self.profile.lang])


def sightings(profiles: Sequence[Profile], bases: Bases) -> list[Sighting]:
    """Leaves out countries, which everyone shares, and reads "Zwolse" as Zwolle."""
    are_settled = all(any(profile.page) and not profile.role.field for profile in profiles)
    towns = [[] if are_settled else _towns(profile, bases) for profile in profiles]
    everywhere = sorted({town for named in towns for town in named})
    found = []
    for profile, named in zip(profiles, towns, strict=True):
        home = profile.role.place if profile.role.place in named else None
        if profile.role.attribute and not home:
            home = town_of(profile.role.attribute, profile.lang, bases, [*named, *everywhere])
        named = [home, *named] if home else named
        found.append(Sighting(profile, home, next(iter(named), None), set(map(place_key, named))))
    return found


def _towns(profile: Profile, bases: Bases) -> list[str]:
    named = filter(None, (profile.role.place, *profile.places))
    return [place for place in named if is_place(place, profile.lang, bases) is not False]


@dataclass
class Group:
    """The sightings of one person so far, and what they have said."""

    members: list[Sighting] = field(default_factory=list)
    fields: set[str] = field(default_factory=set)
    homes: set[str] = field(default_factory=set)
    places: set[str] = field(default_factory=set)
    company: set[str] = field(default_factory=set)

    def add(self, sighting: Sighting) -> None:
        self.members.append(sighting)
        self.fields.update(filter(None, [sighting.profile.role.field]))
        self.homes.update(map(place_key, filter(None, [sighting.home])))
        self.places.update(map(place_key, filter(None, [sighting.place])))
        self.company.update(sighting.profile.company)


class Judge:
    """Holds sightings against groups. The costly evidence is worked out only if it is needed."""

    def __init__(self, name: str, seen: Sequence[Sighting], bases: Bases) -> None:
        self._name, self._seen, self._bases = name, seen, bases
        self._langs = main_languages(sighting.profile.lang for sighting in seen)

    def differs(self, sighting: Sighting, group: Group) -> bool:
        """Whether the sighting is clearly of another person."""
        own, place = sighting.profile.role.field, place_key(sighting.place or "")
        fields = {own, *group.fields} - {None}
        is_bound = own in PLACE_BOUND and bool(group.fields & PLACE_BOUND)
        if sighting.home and group.homes and place not in group.homes:
            return is_bound or ("politics" not in fields and self._bearers >= SHARED)
        if group.company.intersection(sighting.profile.company) or not sighting.profile.in_full:
            return False
        is_near = not sighting.places.isdisjoint(group.places)
        is_elsewhere = bool(place and group.places) and not is_near
        if is_elsewhere and is_bound:
            return self._bearers >= SHARED
        if clash(own, group.fields) and not sighting.fields & group.fields:
            signs = is_elsewhere + (self._bearers >= SHARED)
            return signs == 2 or (signs == 1 and not self._alike(sighting, group))
        if is_near or sighting.fields & group.fields or "politics" in fields:
            return False
        is_newcomer = len(group.members) < REGULAR and (place or sighting.profile.company)
        return (
            bool(own or is_newcomer)
            and self._bearers >= COMMON
            and not self._alike(sighting, group)
        )

    def affinity(self, sighting: Sighting, group: Group) -> tuple[float, ...]:
        """For the choice between several persons whom a sighting could be."""
        return (
            place_key(sighting.place or "") in group.places,
            not sighting.places.isdisjoint(group.places),
            sighting.profile.role.field in group.fields,
            len(group.company.intersection(sighting.profile.company)),
            self._alike(sighting, group),
            len(group.members),
        )

    def _alike(self, sighting: Sighting, group: Group) -> int:
        """How many of the group the default method of `byname people` puts with the sighting."""
        clusters = self._clusters
        return sum(clusters[id(member)] == clusters[id(sighting)] for member in group.members)

    @cached_property
    def _bearers(self) -> float:
        return bearers(self._name, self._langs[0], self._bases)

    @cached_property
    def _clusters(self) -> dict[int, int]:
        from byname.people.linkage import group

        texts = [sighting.profile.text for sighting in self._seen]
        clusters = group(self._name, texts, self._langs, self._bearers)
        return dict(zip(map(id, self._seen), clusters, strict=True))


def namesakes(name: str, seen: Sequence[Sighting], bases: Bases) -> list[list[Sighting]]:
    """Each sighting, the most telling first, joins the likeliest person it does not differ from."""
    judge, groups = Judge(name, seen, bases), list[Group]()
    for sighting in sorted(seen, key=_vagueness):
        possible = [group for group in groups if not judge.differs(sighting, group)]
        if not possible:
            groups.append(chosen := Group())
        elif len(possible) == 1:
            chosen = possible[0]
        else:
            chosen = max(possible, key=lambda group: judge.affinity(sighting, group))
        chosen.add(sighting)
    return [group.members for group in groups]


def _vagueness(sighting: Sighting) -> tuple[int, ...]:
    profile = sighting.profile
    facts = (profile.in_full, sighting.home, profile.role.field, sighting.place)
    return (*(not fact for fact in facts), len(sighting.places))
