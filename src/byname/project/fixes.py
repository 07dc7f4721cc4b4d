"""Making and undoing corrections."""

import getpass
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from byname.errors import BynameError
from byname.model import TYPES
from byname.project import naming, scopes
from byname.project.outcome import refresh
from byname.store import corrections, posts
from byname.store.database import Database
from byname.store.entities import TypedEntity
from byname.store.sql import Connection, now
from byname.store.values import EVERYWHERE, Changes, Correction, Kind, Scope

if TYPE_CHECKING:
    from byname.kb import Bases

MAX_NAME = 300  # characters


class Fixes:
    """A project's corrections, as `project.fix`. Each takes effect at once and outlives reruns.

    An entity is given by its id, former or current, or by its name. `to` may also be a page's
    title, `en:Title`, its address, or `local:Name`. A spelling matches whatever its letter case
    and diacritics, unless `exact`. `by` says who decided; by default the login name.
    """

    def __init__(self, database: Database, bases: Callable[[], "Bases"]) -> None:
        self._database, self._bases = database, bases

    def link(
        self, spelling: str, to: str, scope: Scope = EVERYWHERE, *, entity: str | None = None,
        exact: bool = False, type: str | None = None, by: str | None = None,
    ) -> Correction:  # fmt: skip
        """Links the mentions with a spelling, or those of them that `entity` has, to an entity."""
        draft = Correction("link", spelling, exact, type=type)
        return self._make(draft, scope, by, entity=entity, to=to)

    def add(
        self, spelling: str, to: str | None = None, scope: Scope = EVERYWHERE, *,
        exact: bool = False, type: str | None = None, by: str | None = None,
    ) -> Correction:  # fmt: skip
        """Makes a spelling a mention wherever it stands: of `to`, or else of what it names."""
        return self._make(Correction("add", spelling, exact, type=type), scope, by, to=to)

    def not_name(
        self, spelling: str | None = None, scope: Scope = EVERYWHERE, *,
        entity: str | None = None, exact: bool = False, by: str | None = None,
    ) -> Correction:  # fmt: skip
        """Drops the mentions with a spelling, or of an entity."""
        if spelling is None and entity is None:
            raise BynameError("say which spelling or which entity is no name")
        return self._make(Correction("not-name", spelling, exact), scope, by, entity=entity)

    def merge(
        self, entity: str, into: str, scope: Scope = EVERYWHERE, *, by: str | None = None
    ) -> Correction:
        """Gives an entity's mentions to another, to which its id then forwards."""
        return self._make(Correction("merge"), scope, by, entity=entity, to=into)

    def split(
        self, entity: str, scope: Scope = EVERYWHERE, *, spelling: str | None = None,
        name: str | None = None, exact: bool = False, by: str | None = None,
    ) -> Correction:  # fmt: skip
        """Makes a new local entity of an entity's mentions in a scope or with a spelling."""
        if spelling is None and scope == EVERYWHERE:
            raise BynameError("say which mentions to split off: a spelling, a thread or a post")
        return self._make(Correction("split", spelling, exact, name=name), scope, by, entity=entity)

    def rename(
        self, entity: str, name: str, scope: Scope = EVERYWHERE, *, by: str | None = None
    ) -> Correction:
        """Shows an entity under another name. It has but one, so a narrower scope is a split."""
        if scope != EVERYWHERE:
            return self.split(entity, scope, name=name, by=by)
        return self._make(Correction("rename", name=name), scope, by, entity=entity)

    def undo(self, number: int | None = None, *, by: str | None = None) -> Correction:
        """Takes a correction back, by default the latest. It stays in the log."""
        with self._database.deciding() as db:
            in_force = [c for c in corrections.in_force(db) if number in (None, c.id)]
            if not in_force:
                which = "" if number is None else f" {number}"
                raise BynameError(f"there is no correction{which} to undo; see `byname fix log`")
            undone = replace(in_force[-1], undone_by=by or _user(), undone_at=now(), mentions=0)
            corrections.save(db, undone)
            affected = corrections.affected_posts(db, undone.id)
            corrections.release(db, undone.id)
            refresh(db, affected, Changes())
            return undone

    def log(self) -> list[Correction]:
        """All corrections, oldest first."""
        with self._database.reading() as db:
            return corrections.load(db)

    def _make(
        self, draft: Correction, scope: Scope, by: str | None, *,
        entity: str | None = None, to: str | None = None,
    ) -> Correction:  # fmt: skip
        draft = replace(_tidy(draft), made_by=by or _user(), made_at=now())
        with self._database.deciding() as db:
            scope = scopes.completed(db, scope)
            draft = replace(draft, thread=scope.thread, post=scope.post)
            if entity is not None:
                draft = replace(draft, entities=(naming.existing(db, entity).entity.id,))
            if draft.kind not in ("not-name", "rename"):
                draft = self._aimed(db, draft, to, scope)
            draft = replace(draft, id=corrections.save(db, draft))
            scopes.pin(db, draft, scope.start)
            refresh(db, scopes.posts_concerned(db, draft), Changes())
            (made,) = corrections.load(db, draft.id)
            if not made.mentions:
                raise BynameError(f"nothing to correct: {_NOTHING[made.kind]} ({made})")
            return made

    def _aimed(self, db: Connection, draft: Correction, to: str | None, scope: Scope) -> Correction:
        """The correction with its target, and the type that its mentions get."""
        if draft.kind == "split":
            source = naming.existing(db, draft.entities[0]).entity
            name = draft.name or source.name
            found = TypedEntity(naming.namesake(db, name, source.id, draft.spelling, *scope), None)
        else:
            wanted = (draft.spelling or "") if to is None else to.strip()
            lang = posts.main_language(db, scope.thread)
            meant = naming.target(db, wanted, self._bases, lang or "en")
            if meant is None and to is not None:
                raise naming.unknown_target(db, wanted)
            found = meant or TypedEntity(naming.namesake(db, wanted), None)
        if found.entity.id in draft.entities and draft.kind != "link":  # which confirms it
            raise BynameError(f"those are one entity already: {found.entity.id}")
        kind = draft.type or found.type
        return replace(draft, target=found.entity, target_ids=(found.entity.id,), type=kind)


_NOTHING: dict[Kind, str] = {
    "link": "no mention there has that spelling; `byname fix add` adds one that was missed",
    "add": "no post there has those words, other than inside a longer name",
    "not-name": "there is no such mention there",
    "merge": "the entity has no mention there",
    "split": "the entity has no such mention there",
    "rename": "the entity has no mentions any more",
}


def _tidy(draft: Correction) -> Correction:
    def words(text: str | None, what: str) -> str | None:
        if text is not None and not 0 < len(text := " ".join(text.split())) <= MAX_NAME:
            raise BynameError(f"a {what} has 1 to {MAX_NAME} characters")
        return text

    kind = draft.type and draft.type.upper()
    if kind is not None and kind not in TYPES:
        raise BynameError(f"there is no type {draft.type}; choose from {', '.join(TYPES)}")
    spelling, name = words(draft.spelling, "spelling"), words(draft.name, "name")
    return replace(draft, spelling=spelling, name=name, type=kind)


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "unknown"
