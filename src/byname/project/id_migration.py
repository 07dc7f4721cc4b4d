"""Keeping corrections pointed at the same things when a new base or comment changes their ids.

Only a correction's `Binding` changes, never what the log says.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING

from byname import ids
from byname.model import Entity
from byname.project.outcome import uncorrected
from byname.project.scopes import posts_concerned
from byname.store import corrections, entities, mentions
from byname.store.mentions import most_common
from byname.store.sql import Connection
from byname.store.values import Binding

if TYPE_CHECKING:
    from byname.kb import Bases


def follow(db: Connection, posts: Collection[int], bases: "Bases") -> set[int]:
    """Rebinds the corrections whose entities get another id once `posts` are refreshed.

    Returns the keys of the posts that those corrections concern.
    """
    in_force = [c for c in corrections.in_force(db) if c.entity or c.target]
    if not in_force or not posts:
        return set()
    moves, concerned = _Moves(db, posts, bases), set[int]()
    bindings = [moves.rebound_target(c.now) for c in in_force]
    kept = {now.target.id for now in bindings if now.target and now.linked_as}
    for correction, now in zip(in_force, bindings, strict=True):
        source = now.entities[-1] if now.entities else None
        mostly = correction.kind in ("rename", "type")
        if source and source not in kept and (successor := moves.same_as(source, mostly=mostly)):
            # Once there are namesakes, the bare name's id may one day be another's.
            former = tuple(e for e in now.entities if e != ids.without_suffix(successor))
            now = now._replace(entities=_ending(former, successor))
        if now != correction.now:
            corrections.rebind(db, correction.id, now)
            concerned |= posts_concerned(db, correction)
            concerned |= posts_concerned(db, replace(correction, now=now))
    return concerned


def same_page(entity: Entity, bases: "Bases") -> Entity | None:
    """Returns an entity's page as the bases have it; None if it has none, or they lack it."""
    wiki = entity.wiki or ids.PIVOT
    if entity.qid and (page := bases.page_by_id(entity.qid)):
        return bases.entity(page, wiki)
    if not entity.title or not (page := bases.page(entity.title, wiki)):
        return None
    found = bases.entity(page, wiki)
    is_another = entity.qid and (found.qid or found.title != entity.title)
    return None if is_another else found


def aimed_at(binding: Binding, target: Entity) -> Binding:
    """Returns the binding with this as its target's present form."""
    return binding._replace(target=target, target_ids=_ending(binding.target_ids, target.id))


def _ending(entity_ids: tuple[str, ...], current: str) -> tuple[str, ...]:
    return (*(entity for entity in entity_ids if entity != current), current)


class _Moves:
    """Where the linker's ids go, told by the mentions that are about to be replaced."""

    def __init__(self, db: Connection, posts: Collection[int], bases: "Bases") -> None:
        self._db, self._bases = db, bases
        self._moves = defaultdict[str, Counter[str]](Counter)
        self._sources = defaultdict[str, Counter[str]](Counter)
        self._entities: dict[str, Entity] = {}
        self._before = mentions.uncorrected_totals(db)
        self._after = self._before.copy()
        for post in uncorrected(db, posts):
            old = mentions.rows_of(db, post.key)
            self._after.subtract(row.found for row in old if row.found)
            self._after.update(row.entity for row in post.rows)
            for was, now in mentions.counterparts(old, post.rows):
                if was.found and was.found != now.entity:
                    self._moves[was.found][now.entity] += 1
                    self._sources[now.entity][was.found] += 1
                    self._entities[now.entity] = Entity(
                        now.entity, now.name, now.title, now.wiki, now.qid
                    )

    def rebound_target(self, binding: Binding) -> Binding:
        """A page stays that page and a name that name, whatever the linker now makes of them."""
        if binding.target is None:
            return binding
        linker_id = binding.linked_as or binding.target.id
        target = same_page(binding.target, self._bases) or binding.target
        binding = aimed_at(binding, target)
        if self._after[target.id] > 0:
            return binding._replace(linked_as=None)
        if (successor := self._successor(linker_id)) is None:
            return binding
        is_local, stays_local = ids.is_local(target.id), ids.is_local(successor.id)
        is_free = stays_local or not self._before[successor.id]
        if is_local and successor.name == target.name and is_free:
            return aimed_at(binding, successor)._replace(linked_as=None)
        is_same = (is_local or stays_local) and self._is_only(linker_id, successor.id)
        return binding._replace(linked_as=successor.id if is_same else None)

    def same_as(self, entity_id: str, *, mostly: bool) -> str | None:
        """The new id of an entity, unless it became another page or dissolved into another."""
        if (known := entities.get(self._db, entity_id)) is None:
            return None
        if page := same_page(known.entity, self._bases):
            return page.id
        successor = self._successor(entity_id)
        if successor is None or not any(map(ids.is_local, (entity_id, successor.id))):
            return None
        if mostly:
            sources = self._sources[successor.id]
            others = entities.count_mentions(self._db, successor.id)
            is_same = most_common(sources) == entity_id and others <= sources[entity_id]
        else:
            is_same = self._is_only(entity_id, successor.id)
        return successor.id if is_same else None

    def _successor(self, entity_id: str) -> Entity | None:
        """Where most of an id's mentions go, if it is left with none."""
        successor = None if self._after[entity_id] > 0 else most_common(self._moves[entity_id])
        return self._entities[successor] if successor else None

    def _is_only(self, entity_id: str, successor: str) -> bool:
        """Whether the successor is new, and takes over from this id alone."""
        return self._sources[successor].keys() == {entity_id} and not self._before[successor]
