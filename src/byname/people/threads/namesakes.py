"""The default method on the threads that name someone without a page.

A wrong split divides a row of the ranking. So the method runs only if the articles give cause for
doubt, and the persons that it finds stay apart only where there is evidence against identity.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from byname.kb import Bases
from byname.people.document import main_languages
from byname.people.features.bearers import SHARED, bearers
from byname.people.features.professions import clash
from byname.people.features.statements import towns
from byname.people.threads.sightings import Sighting

COMPARED = 120  # threads at most, those that state most. The others follow by town or by number.
COMMON = 100  # bearers from which stories on unrelated subjects are cause for doubt
UNLIKELY = 0.3  # the chance under which unrelated professions are two persons
VERY_UNLIKELY = 0.05  # and under which such stories are


class Namesake(NamedTuple):
    """One person's sightings, by their number, and what they state together."""

    members: list[int]
    towns: set[str]
    fields: set[str]
    places: set[str]
    has_story: bool


def namesakes(name: str, seen: Sequence[Sighting], bases: Bases) -> list[list[Sighting]]:
    """Returns the sightings of a name, grouped by person."""
    seen = sorted(
        seen, key=lambda s: (not s.stated.home, not s.stated.field, not s.profile.in_full)
    )
    if sum(bool(s.stated.field or s.profile.is_story) for s in seen) < 2:
        return [seen]
    langs = main_languages(s.profile.lang for s in seen)
    count = bearers(name, langs[0], bases)
    working = _towns(seen, count)
    if not _is_in_doubt(seen, working, count):
        return [seen]
    persons = _compared(name, seen[:COMPARED], langs, count, working[:COMPARED])
    largest = max(persons, key=lambda person: len(person.members))
    by_town = {town: person for person in persons for town in person.towns}
    for number, town in enumerate(working[COMPARED:], COMPARED):
        if town and town not in by_town:
            persons.append(by_town.setdefault(town, Namesake([], {town}, set(), set(), False)))
        by_town.get(town or "", largest).members.append(number)
    return [[seen[number] for number in person.members] for person in persons]


def _towns(seen: Sequence[Sighting], count: float) -> list[str | None]:
    """An article that gives no profession and names one namesake's town is about that one."""
    found = towns([s.stated for s in seen], count)
    known = set(filter(None, found))
    for number, sighting in enumerate(seen):
        if not sighting.stated.field and len(named := known & sighting.places) == 1:
            found[number] = named.pop()
    return found


def _is_in_doubt(seen: Sequence[Sighting], working: Sequence[str | None], count: float) -> bool:
    fields = {s.stated.field for s in seen}
    return (
        len(set(filter(None, working))) > 1
        or (count >= SHARED and any(clash([a], [b]) for a, b in combinations(fields, 2)))
        or (count >= COMMON and sum(s.profile.is_story for s in seen) > 1)
    )


def _compared(
    name: str,
    seen: Sequence[Sighting],
    langs: Sequence[str],
    count: float,
    working: Sequence[str | None],
) -> list[Namesake]:
    """Each of the method's groups joins the likeliest person from whom it does not differ."""
    from byname.people.default.method import compare  # loads SciPy, which most runs do not need

    clusters, chances = compare(name, [s.profile.text for s in seen], langs, count, working)

    def namesake(members: list[int]) -> Namesake:
        return Namesake(
            members,
            {town for i in members if (town := working[i])},
            {field for i in members if (field := seen[i].stated.field)},
            {place for i in members for place in seen[i].places},
            any(seen[i].profile.is_story for i in members),
        )

    by_cluster = defaultdict(list)
    for number, cluster in enumerate(clusters):
        by_cluster[cluster].append(number)
    groups = map(namesake, by_cluster.values())
    persons: list[Namesake] = []
    for group in sorted(groups, key=lambda g: (not g.towns, not g.fields, -len(g.members))):
        likeness = [float(chances[group.members][:, p.members].mean()) for p in persons]
        possible = [i for i, p in enumerate(persons) if not _differ(group, p, likeness[i], count)]
        if possible:
            best = max(possible, key=likeness.__getitem__)
            persons[best] = namesake(persons[best].members + group.members)
        else:
            persons.append(group)
    return persons


def _differ(one: Namesake, other: Namesake, chance: float, count: float) -> bool:
    if one.towns and other.towns:
        return one.towns != other.towns
    if count < SHARED or one.towns & other.places or other.towns & one.places:
        return False
    if clash(one.fields, other.fields):
        return chance < UNLIKELY
    return count >= COMMON and one.has_story and other.has_story and chance < VERY_UNLIKELY
