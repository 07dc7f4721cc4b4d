"""What a text says outright of a person, and the town that follows from it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from byname.kb import Bases
from byname.people.features.bearers import SHARED
from byname.people.features.places import is_place, place_key, town_of
from byname.people.features.professions import LOCAL
from byname.people.features.roles import Role

VISIT = 0.2  # a town with less than this share of the commonest town's texts is only visited


class Statement(NamedTuple):
    """`home` is a town that is given to the person. `places` are those where the text is set."""

    profession: str | None = None
    field: str | None = None
    home: str | None = None
    places: tuple[str, ...] = ()


def statements(
    roles: Sequence[Role], places: Sequence[Sequence[str]], langs: Sequence[str], bases: Bases
) -> list[Statement]:
    """Returns a statement for each text on one name, from its role, its places and its language.

    It leaves out countries and clubs, and reads "Zwolse wethouder" as from Zwolle.
    """
    found = []
    for role, named, lang in zip(roles, places, langs, strict=True):
        is_town = is_place(role.place, lang, bases) if role.place else False
        if is_town is None:
            is_town = role.place in named or role.field in (*LOCAL, None)
        setting = tuple(place for place in named if is_place(place, lang, bases) is not False)
        found.append(
            Statement(role.profession, role.field, role.place if is_town else None, setting)
        )
    everywhere = sorted({town for s in found for town in (s.home, *s.places) if town})
    return [
        s._replace(home=town_of(role.attribute, lang, bases, [*s.places, *everywhere]))
        if role.attribute and not s.home
        else s
        for s, role, lang in zip(found, roles, langs, strict=True)
    ]


def towns(stated: Sequence[Statement], bearers: float) -> list[str | None]:
    """Returns the key of the town where each text has the person work, if it is clear.

    That takes a local profession, such as councillor or baker. Without a home the town is where
    the text is set, provided that the name is shared and that this is no mere visit.
    """
    homes = [place_key(s.home) if s.home and s.field in LOCAL else None for s in stated]
    if bearers < SHARED:
        return homes
    settings = [[*map(place_key, s.places)] if s.field in LOCAL else [] for s in stated]
    known = Counter(filter(None, homes))
    usual = Counter(place for places in settings for place in places)
    guesses = [
        home or max(places, key=lambda place: (known[place], usual[place]), default=None)
        for home, places in zip(homes, settings, strict=True)
    ]
    counts = Counter(filter(None, guesses))
    least = max(VISIT * max(counts.values(), default=0), 1)
    return [town if town in known or counts[town or ""] >= least else None for town in guesses]
