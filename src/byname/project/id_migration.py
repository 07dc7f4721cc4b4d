"""Keeping corrections pointed at the same things when a new base or comment changes their ids."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING

from byname.model import Entity
from byname.project.outcome import uncorrected
from byname.store import corrections, entities
from byname.store.mentions import counterparts, most_common, rows_of, uncorrected_totals
from byname.store.sql import Connection
from byname.store.values import Correction

if TYPE_CHECKING:
    from byname.kb import Bases


def follow(db: Connection, posts: Collection[int], bases: "Bases") -> list[Correction]:
    """Updates the corrections whose entities get another id once `posts` are refreshed."""
    in_force = [c for c in corrections.in_force(db) if c.entities or c.target]
    if not in_force:
        return []
    heirs, changed = _Heirs(db, posts, bases), []
    for old in in_force:
        new = old
        if old.target and (target := heirs.of(old.target)) and target.id != old.target.id:
            new = replace(new, target=target, target_ids=_ending(old.target_ids, target.id))
        if old.entities and (heir := heirs.same_as(old.entities[-1], old.kind == "rename")):
            # Once there are namesakes, the bare name's id may one day be another's.
            former = tuple(entity for entity in old.entities if not heir.startswith(f"{entity}~"))
            new = replace(new, entities=_ending(former, heir))
        if new != old:
            corrections.save(db, new)
            changed.append(new)
    return changed


def _ending(ids: tuple[str, ...], current: str) -> tuple[str, ...]:
    return (*(entity for entity in ids if entity != current), current)


class _Heirs:
    """Where the linker's ids go, told by the mentions that are about to be replaced."""

    def __init__(self, db: Connection, posts: Collection[int], bases: "Bases") -> None:
        self._db, self._bases = db, bases
        self._moves = defaultdict[str, Counter[str]](Counter)
        self._sources = defaultdict[str, Counter[str]](Counter)
        self._entities: dict[str, Entity] = {}
        self._before = uncorrected_totals(db)
        self._after = self._before.copy()
        for post in uncorrected(db, posts):
            old = rows_of(db, post.key)
            self._after.subtract(row.found for row in old if row.found)
            self._after.update(row.entity for row in post.rows)
            for was, now in counterparts(old, post.rows):
                if was.found and was.found != now.entity:
                    self._moves[was.found][now.entity] += 1
                    self._sources[now.entity][was.found] += 1
                    self._entities[now.entity] = Entity(
                        now.entity, now.name, now.title, now.wiki, now.qid
                    )

    def of(self, entity: Entity) -> Entity | None:
        """What an entity is now. A page stays that page, wherever its mentions went."""
        if page := self._page(entity):
            return page
        heir = None if self._after[entity.id] > 0 else most_common(self._moves[entity.id])
        if heir is None or (entity.qid and self._entities[heir].qid):
            return None
        return self._entities[heir]

    def same_as(self, entity_id: str, mostly: bool) -> str | None:
        """The new id of an entity, unless it dissolved into another that was not corrected."""
        known = entities.get(self._db, entity_id)
        if known is None or (heir := self.of(entity := known.entity)) is None:
            return None
        if self._page(entity):
            return heir.id
        sources = self._sources[heir.id]
        if mostly:
            others = entities.count_mentions(self._db, heir.id)
            same = most_common(sources) == entity_id and others <= sources[entity_id]
        else:
            same = len(sources) == 1 and not self._before[heir.id]
        return heir.id if same else None

    def _page(self, entity: Entity) -> Entity | None:
        page = self._bases.page_by_id(entity.qid) if entity.qid else None
        if page is None and entity.title and entity.wiki:
            page = self._bases.page(entity.title, entity.wiki)
        return self._bases.entity(page, entity.wiki or "en") if page else None
