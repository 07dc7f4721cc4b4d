"""Which entity a user means by an id, a title or a name."""

import hashlib
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from rapidfuzz import fuzz, process

from byname.errors import BynameError
from byname.model import Entity
from byname.store.database import Connection, column, one
from byname.store.ledger import forwarded
from byname.text import fold, languages

if TYPE_CHECKING:
    from byname.kb import Bases, Page

_ADDRESS = re.compile(r"https?://([a-z-]+)(?:\.m)?\.wikipedia\.org/wiki/([^#?]+).*")
_PAGE = re.compile(r"([a-z]{2}):(\S.*)")


class Typed(NamedTuple):
    entity: Entity
    type: str | None


def known(db: Connection, entity_id: str) -> Typed | None:
    query = "SELECT id, name, title, wiki, qid, type FROM entities WHERE id = ?"
    row = db.execute(query, (entity_id,)).fetchone()
    return Typed(Entity(*row[:5]), row[5]) if row else None


def in_project(db: Connection, text: str) -> Typed | None:
    """The entity with this id, now or before; or the only one with this name or spelling."""
    if entity := known(db, forwarded(db, text)):
        return entity
    key = fold(text)
    rows = db.execute("SELECT id, name, title, label, renamed FROM entities WHERE mentions > 0")
    ids = [row[0] for row in rows if any(name and fold(name) == key for name in row[1:])]
    ids = ids or column(db, "SELECT DISTINCT entity FROM mentions WHERE spelling = ?", key)
    if len(ids) > 1:
        raise BynameError(f'"{text}" may be any of these; give its id: {_listed(db, ids)}')
    return known(db, ids[0]) if ids else None


def existing(db: Connection, text: str) -> Typed:
    """Like `in_project`, for an entity that must be there."""
    if entity := in_project(db, text):
        return entity
    raise BynameError(f'the project has no entity "{text}"{_suggestions(db, text)}')


def target(db: Connection, text: str, bases: Callable[[], "Bases"], lang: str) -> Typed | None:
    """An entity to link to: one of the project's, a page, or a new `local:Name`."""
    if address := _ADDRESS.fullmatch(text):
        from urllib.parse import unquote

        text = f"{address[1]}:{unquote(address[2]).replace('_', ' ')}"
    if text.startswith("local:"):
        name = text.removeprefix("local:").strip()
        entity = Entity.local(name)
        return known(db, forwarded(db, entity.id)) or (Typed(entity, None) if name else None)
    if one(db, "SELECT mentions FROM entities WHERE id = ?", text):
        return known(db, text)
    title = _PAGE.fullmatch(text)
    if title or re.fullmatch(r"Q\d+", text):
        # A page is that page, even if the mentions that it once had went to another.
        if found := _typed(bases(), bases().page_by_id(text), lang) or known(db, text):
            return found
        return Typed(Entity(text, title[2], title[2], title[1]), None) if title else None
    pages = (bases().page(text, wiki) for wiki in ("local", lang, *languages()))
    page = next(filter(None, pages), None)
    if page and fold(page.title) == fold(text) and not _is_a_name(db, text):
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
    if not _is_a_name(db, name) and not known(db, entity.id):
        return entity
    suffix = hashlib.sha256(repr(particulars).encode()).hexdigest()[:6]
    return Entity(f"{entity.id}~{suffix}", entity.name)


def _is_a_name(db: Connection, text: str) -> bool:
    query = "SELECT 1 FROM entities WHERE mentions > 0 AND ?1 IN (name, renamed)"
    return bool(one(db, query, text))


def _typed(bases: "Bases", page: "Page | None", lang: str) -> Typed | None:
    return Typed(bases.entity(page, lang), page.type) if page else None


def _suggestions(db: Connection, text: str) -> str:
    names = dict(db.execute("SELECT id, coalesce(renamed, name) FROM entities WHERE mentions > 0"))
    near = process.extract(text, names, scorer=fuzz.ratio, processor=fold, limit=3, score_cutoff=70)
    return f"; did you mean {_listed(db, [match[2] for match in near])}" if near else ""


def _listed(db: Connection, ids: list[str]) -> str:
    label = "SELECT coalesce(renamed, label, name) FROM entities WHERE id = ?"
    listed = ", ".join(f"{entity} ({one(db, label, entity)})" for entity in sorted(ids)[:10])
    return listed + (", ..." if len(ids) > 10 else "")
