"""Which entity a user means by an id, a title or a name."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rapidfuzz import fuzz, process

from byname import ids
from byname.errors import BynameError
from byname.model import Entity
from byname.store import entities, mentions
from byname.store.entities import TypedEntity
from byname.store.sql import Connection
from byname.text import fold, languages

if TYPE_CHECKING:
    from byname.kb import Bases, Page


def in_project(db: Connection, text: str) -> TypedEntity | None:
    """The entity with this id, now or before; or the only one with this name or spelling."""
    if entity := entities.get(db, entities.forwarded(db, text)):
        return entity
    key = fold(text)
    named = (row[0] for row in entities.names(db) if any(n and fold(n) == key for n in row[1:]))
    found = list(named) or mentions.entities_spelt(db, key)
    if len(found) > 1:
        raise BynameError(f'"{text}" may be any of these; give its id: {_listed(db, found)}')
    return entities.get(db, found[0]) if found else None


def existing(db: Connection, text: str) -> TypedEntity:
    """Like `in_project`, for an entity that must be there."""
    if entity := in_project(db, text):
        return entity
    raise BynameError(f'the project has no entity "{text}"{_suggestions(db, text)}')


def target(
    db: Connection, text: str, bases: Callable[[], "Bases"], lang: str
) -> TypedEntity | None:
    """An entity to link to: one of the project's, a page, or a new `local:Name`."""
    text = ids.from_address(text) or text
    if ids.is_local(text):
        name = text.partition(":")[2].strip()
        entity = Entity.local(name)
        return entities.get(db, entities.forwarded(db, entity.id)) or (
            TypedEntity(entity, None) if name else None
        )
    if entities.count_mentions(db, text):
        return entities.get(db, text)
    title = ids.parse_page(text)
    if title or ids.is_qid(text):
        # A page is that page, even if the mentions that it once had went to another.
        if found := _typed(bases(), bases().page_by_id(text), lang) or entities.get(db, text):
            return found
        return TypedEntity(Entity(text, title[1], title[1], title[0]), None) if title else None
    pages = (bases().page(text, wiki) for wiki in ("local", lang, *languages()))
    page = next(filter(None, pages), None)
    if page and fold(page.title) == fold(text) and not entities.is_named(db, text):
        return _typed(bases(), page, lang)
    return in_project(db, text) or _typed(bases(), page, lang)


def unknown_target(db: Connection, text: str) -> BynameError:
    return BynameError(
        f'neither the project nor its bases know "{text}"{_suggestions(db, text)}\n'
        f'Write "local:{text}" for someone without a page, or give the page, as in "en:{text}".'
        " `byname kb lookup NAME` shows the pages for a name."
    )


def namesake(db: Connection, name: str, *particulars: object) -> Entity:
    """A new local entity. If its name is taken, what sets it apart gives the id a suffix."""
    entity = Entity.local(name)
    if not entities.is_named(db, name) and not entities.get(db, entity.id):
        return entity
    return Entity(ids.namesake_id(name, ids.opaque_suffix(repr(particulars))), entity.name)


def _typed(bases: "Bases", page: "Page | None", lang: str) -> TypedEntity | None:
    return TypedEntity(bases.entity(page, lang), page.type) if page else None


def _suggestions(db: Connection, text: str) -> str:
    names = {known.id: known.name for known in entities.catalog(db).values()}
    near = process.extract(text, names, scorer=fuzz.ratio, processor=fold, limit=3, score_cutoff=70)
    return f"; did you mean {_listed(db, [match[2] for match in near])}" if near else ""


def _listed(db: Connection, found: list[str]) -> str:
    listed = ", ".join(f"{e} ({entities.catalog(db, e)[e].label})" for e in sorted(found)[:10])
    return listed + (", ..." if len(found) > 10 else "")
