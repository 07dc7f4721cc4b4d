"""Who is who across threads. Only the names whose evidence changed are judged again.

People with a full name are told from their namesakes. Any other entity without a page is the same
in every thread that has its name, in whatever letter case.
"""

import json
from typing import TYPE_CHECKING, Any

from byname import ids
from byname.model import Entity, Mention, Thread
from byname.people.persons import Person, best_spelling
from byname.store import corpus
from byname.store.corpus import ProfileRow
from byname.store.sql import Connection, to_json
from byname.text import fold

if TYPE_CHECKING:
    from byname.kb import Bases


def may_have_profile(mention: Mention) -> bool:
    """Returns whether a mention is of a person or has no page, as no other gives a profile."""
    return mention.type == "PER" or ids.is_local(mention.entity or "")


def profiles_of(thread: Thread) -> list[ProfileRow]:
    """Returns what a linked thread says about its people and its entities without a page."""
    from byname.people.threads import profiles

    found = {p["entity"]: ProfileRow(p["entity"], p["key"], to_json(p)) for p in profiles(thread)}
    for mention in thread.mentions:
        if (entity := mention.entity) == ids.local_id(mention.name or "") and entity not in found:
            found[entity] = ProfileRow(entity, fold(entity), to_json(mention.name))
    return list(found.values())


def tell_apart(db: Connection, bases: "Bases") -> set[int]:
    """Judges the changed names, and returns the keys of the threads in which an id changed."""
    threads = set[int]()
    for name in corpus.take_changed_names(db):
        rows = corpus.profiles_named(db, name)
        persons = _identify([json.loads(profile) for _, _, profile in rows], bases)
        for (thread, entity, _), (person, label) in zip(rows, persons, strict=True):
            if corpus.set_person(db, thread, entity, person, label):
                threads.add(thread)
    return threads


def _identify(profiles: list[Any], bases: "Bases") -> list[Person]:
    from byname.people.threads import identify

    if profiles and isinstance(profiles[0], dict):
        return identify(profiles, bases)
    entity = Entity.local(best_spelling(profiles))
    return [Person(entity, entity.name)] * len(profiles)
