"""A project's entities and spellings, kept in memory until the project changes."""

import threading
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from rapidfuzz import fuzz, process

from byname.project import Project
from byname.store import ShownEntity, entities, posts, queries
from byname.store.sql import Connection, revision
from byname.text import fold

ALIKE = 80  # of 100: one letter in five may differ


class Held(NamedTuple):
    """`meanings` has, for a folded name or spelling, the chance of each entity."""

    catalog: dict[str, ShownEntity]
    mentions: Counter[str]
    meanings: dict[str, dict[str, float]]
    forwards: dict[str, str]
    lang: str | None

    def beginning_with(self, key: str) -> list[str]:
        """The entities with a word of a name that begins so, the most mentioned first."""
        return self._bearers(name for name in self.meanings if f" {key}" in f" {name}")

    def resembling(self, key: str) -> list[str]:
        """The entities with a name whose last word is much like this one's."""
        last_words = {name: name.rpartition(" ")[2] for name in self.meanings}
        alike = process.extract_iter(
            key.rpartition(" ")[2], last_words, scorer=fuzz.ratio, score_cutoff=ALIKE
        )
        return self._bearers(name for _, _, name in alike)

    def _bearers(self, names: Iterable[str]) -> list[str]:
        entities = {entity for name in names for entity in self.meanings[name]}
        return sorted(entities, key=lambda entity: (-self.mentions[entity], entity))


NOTHING = Held({}, Counter(), {}, {}, None)


class Holdings:
    """What a project holds now. Without a project, nothing."""

    def __init__(self, project: Project | None) -> None:
        self._project, self._lock = project, threading.Lock()
        self._revision, self._held = -1, NOTHING

    def now(self) -> Held:
        if self._project:
            with self._lock, self._project.database.reading() as db:
                if (current := revision(db)) != self._revision:
                    self._revision, self._held = current, _read(db)
        return self._held


def _read(db: Connection) -> Held:
    catalog, rows = entities.catalog(db), queries.spellings(db)
    uses, mentions = Counter[str](), Counter[str]()
    for spelling, entity, count, _, counted in rows:
        uses[spelling] += count
        mentions[entity] += counted
    meanings = defaultdict[str, dict[str, float]](dict)
    for spelling, entity, _, confidence, _ in rows:
        meanings[spelling][entity] = confidence / uses[spelling]
    bearers = defaultdict[str, list[str]](list)
    for known in catalog.values():
        for name in {fold(known.name), fold(known.label)}:
            bearers[name].append(known.id)
    for name, ids in bearers.items():
        share = 1 / len({*ids, *meanings[name]})
        meanings[name] |= {entity: max(share, meanings[name].get(entity, 0)) for entity in ids}
    return Held(catalog, mentions, dict(meanings), entities.former(db), posts.main_language(db))
