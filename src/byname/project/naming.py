"""Which entity a user means by an id, a title, an address or a name."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rapidfuzz import fuzz, process

from byname import ids
from byname.errors import BynameError
from byname.model import Entity
from byname.store import corrections, entities, mentions
from byname.store.entities import TypedEntity
from byname.store.sql import Connection
from byname.store.values import ShownEntity
from byname.text import fold, languages

if TYPE_CHECKING:
    from byname.kb import Bases, Page

_NEAR = 80  # of 100: how alike a mistyped title and the right one are


def in_project(db: Connection, text: str) -> TypedEntity | None:
    """Returns the entity with this id, now or before, or the only one with this name or spelling.

    Raises BynameError if several have the name.
    """
    if entity := entities.get(db, entities.forwarded(db, ids.from_address(text) or text)):
        return entity
    key = fold(text)
    named = (row[0] for row in entities.names(db) if any(n and fold(n) == key for n in row[1:]))
    found = list(named) or mentions.entities_spelt(db, key)
    if len(found) > 1:
        raise BynameError(f'"{text}" may be any of these; give its id: {_listed(db, found)}')
    return entities.get(db, found[0]) if found else None


def existing(db: Connection, text: str) -> TypedEntity:
    """Returns the entity that `text` names in the project. Raises BynameError if there is none."""
    if entity := in_project(db, text):
        return entity
    raise BynameError(f'the project has no entity "{text}"{_suggestions(db, text)}')


def target(
    db: Connection, text: str, bases: Callable[[], "Bases"], lang: str, *, forward: bool = True
) -> TypedEntity | None:
    """Returns an entity to link to: one of the project's, a page, or a new `local:Name`.

    A title is looked up in `lang` first. A former local id leads to its successor only with
    `forward`. Returns None for a name or a QID that nothing knows.
    """
    text = ids.from_address(text) or text
    if ids.is_local(text):
        entity = Entity.local(text.partition(":")[2])
        known = entities.get(db, entities.forwarded(db, entity.id) if forward else entity.id)
        return known or (TypedEntity(entity, None) if entity.name else None)
    if page_title := ids.parse_page(text):
        wiki, title = page_title[0], page_title[1].replace("_", " ")
        text = ids.page_id(wiki, title)
    if entities.count_mentions(db, text):
        return entities.get(db, text)
    if page_title or ids.is_qid(text):
        # A page is that page, even if the mentions that it once had went to another.
        if found := _typed(bases(), bases().page_by_id(text), lang) or entities.get(db, text):
            return found
        return TypedEntity(Entity(text, title, title, wiki), None) if page_title else None
    pages = (bases().page(text, wiki) for wiki in ("local", lang, *languages()))
    page = next(filter(None, pages), None)
    if page and fold(page.title) == fold(text) and not entities.is_named(db, text):
        return _typed(bases(), page, lang)
    return in_project(db, text) or _typed(bases(), page, lang)


def unknown_target(db: Connection, text: str) -> BynameError:
    """Returns the error for a target that `target` does not find."""
    return BynameError(
        f'neither the project nor its bases know "{text}"{_suggestions(db, text)}\n'
        f'Write "local:{text}" for someone without a page, or give the page, as in "en:{text}".'
        " `byname kb lookup NAME` shows the pages for a name."
    )


def is_unknown_page(db: Connection, entity: Entity, bases: Callable[[], "Bases"]) -> bool:
    """Returns whether an entity has a page that is new to the project and its bases."""
    if ids.is_local(entity.id) or entities.count_mentions(db, entity.id):
        return False
    return bases().page_by_id(entity.id) is None


def near_page(db: Connection, entity: Entity, bases: "Bases") -> str | None:
    """Returns the known page, as `en:Title`, whose title is nearly the entity's; else None."""
    if not (title := entity.title) or not (wiki := entity.wiki):
        return None
    key = fold(title)
    beginnings = (key[:length] for length in range(min(len(key), 30), 2, -1))
    similar = {name for prefix in beginnings for name in bases.keys(prefix, wiki, 20)}
    names = [name for name, *_ in process.extract(key, sorted(similar), scorer=fuzz.ratio)]
    pages = (
        found.page for name in (*names, *key.split()) for found in bases.candidates(name, wiki)
    )
    known: list[Entity | ShownEntity] = [
        *(bases.entity(page, wiki) for page in pages),
        *entities.catalog(db).values(),
    ]
    titles = {ids.page_id(e.wiki, e.title): e.title for e in known if e.wiki and e.title}
    near = process.extractOne(title, titles, scorer=fuzz.ratio, processor=fold, score_cutoff=_NEAR)
    return near[2] if near else None


def namesake(db: Connection, name: str, *particulars: object) -> Entity:
    """Returns a new local entity. If its name is taken, `particulars` give its id a suffix."""
    entity = Entity.local(name)
    if not entities.is_named(db, name) and not entities.get(db, entity.id):
        return entity
    return Entity(ids.namesake_id(name, ids.opaque_suffix(repr(particulars))), entity.name)


def chosen_before(db: Connection, name: str, other_than: str) -> Entity | None:
    """Returns the latest entity without a page that a correction made or chose under this name."""
    for correction in reversed(corrections.in_force(db)):
        entity = correction.now.target
        is_local = entity and ids.is_local(entity.id) and entity.id != other_than
        if entity and is_local and fold(entity.name) == fold(name):
            return entity
    return None


def _typed(bases: "Bases", page: "Page | None", lang: str) -> TypedEntity | None:
    return TypedEntity(bases.entity(page, lang), page.type) if page else None


def _suggestions(db: Connection, text: str) -> str:
    names = {known.id: known.name for known in entities.catalog(db).values()}
    near = process.extract(text, names, scorer=fuzz.ratio, processor=fold, limit=3, score_cutoff=70)
    return f"; did you mean {_listed(db, [match[2] for match in near])}" if near else ""


def _listed(db: Connection, found: list[str]) -> str:
    listed = ", ".join(f"{e} ({entities.label_of(db, e)})" for e in sorted(found)[:10])
    return listed + (", ..." if len(found) > 10 else "")
