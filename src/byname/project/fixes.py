"""Making and undoing corrections."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from byname.errors import BynameError, Outdated
from byname.project import exchange, inputs
from byname.project.drafting import FixRequest, draft, login_name
from byname.project.outcome import enact, refresh
from byname.project.preview import Preview, preview
from byname.project.scopes import posts_concerned
from byname.store import corrections
from byname.store.database import Database
from byname.store.sql import now
from byname.store.values import EVERYWHERE, Changes, Correction, Kind, Scope

if TYPE_CHECKING:
    from byname.kb import Bases

_NOTHING: dict[Kind, str] = {
    "link": "no mention there has that spelling; `byname fix add` adds one that was missed",
    "add": "no post there has those words, in that letter case if it counts, outside a longer name",
    "not-name": "there is no such mention there",
    "merge": "the entity has no mention there",
    "split": "the entity has no such mention there",
    "rename": "the entity has no mentions any more",
    "type": "the entity has no mentions any more",
}


class Fixes:
    """A project's corrections, as `project.fix`. Each takes effect at once and outlives reruns.

    The methods take the fields of `FixRequest` and return the correction as the log has it. They
    raise BynameError, and change nothing, if it names something unknown or matches no mention.
    """

    def __init__(self, database: Database, bases: Callable[[], "Bases"]) -> None:
        self._database, self._bases = database, bases

    def link(
        self, spelling: str, to: str, scope: Scope = EVERYWHERE, *, entity: str | None = None,
        exact: bool = False, type: str | None = None, by: str | None = None,
    ) -> Correction:  # fmt: skip
        """Links the mentions with a spelling to entity `to`; with `entity`, only its mentions."""
        request = FixRequest("link", scope, spelling, entity, to, type=type, exact=exact, by=by)
        return self.make(request)

    def add(
        self, spelling: str, to: str | None = None, scope: Scope = EVERYWHERE, *,
        exact: bool | None = None, type: str | None = None, by: str | None = None,
    ) -> Correction:  # fmt: skip
        """Makes a spelling a mention wherever it stands: of `to`, or else of what it names."""
        return self.make(FixRequest("add", scope, spelling, to=to, type=type, exact=exact, by=by))

    def not_name(
        self, spelling: str | None = None, scope: Scope = EVERYWHERE, *,
        entity: str | None = None, exact: bool = False, by: str | None = None,
    ) -> Correction:  # fmt: skip
        """Drops the mentions with a spelling, or of an entity."""
        return self.make(FixRequest("not-name", scope, spelling, entity, exact=exact, by=by))

    def merge(
        self, entity: str, into: str, scope: Scope = EVERYWHERE, *, by: str | None = None
    ) -> Correction:
        """Gives an entity's mentions to another, to which its id then forwards."""
        return self.make(FixRequest("merge", scope, entity=entity, to=into, by=by))

    def split(
        self, entity: str, scope: Scope = EVERYWHERE, *, spelling: str | None = None,
        name: str | None = None, exact: bool = False, by: str | None = None,
    ) -> Correction:  # fmt: skip
        """Makes a new local entity of an entity's mentions in a scope or with a spelling.

        With the `name` of an earlier split, they join that entity.
        """
        request = FixRequest("split", scope, spelling, entity, name=name, exact=exact, by=by)
        return self.make(request)

    def rename(
        self, entity: str, name: str, scope: Scope = EVERYWHERE, *, by: str | None = None
    ) -> Correction:
        """Shows an entity under another name. In a narrower scope than all, this is a split."""
        return self.make(FixRequest("rename", scope, entity=entity, name=name, by=by))

    def set_type(self, entity: str, type: str, *, by: str | None = None) -> Correction:
        """Gives all of an entity's mentions a type: PER, ORG, LOC or MISC."""
        return self.make(FixRequest("type", entity=entity, type=type, by=by))

    def make(self, request: FixRequest) -> Correction:
        """Makes and returns any correction. Raises `Outdated` if what was shown has changed."""
        with self._database.deciding() as db:
            drafted = draft(db, request, self._bases)
            made = enact(db, *drafted)
            if request.shown not in (None, made.mentions):
                shown = f"where {request.shown:,} were shown"
                raise Outdated(f"the mentions that it takes in are now {made.mentions:,}, {shown}")
            if not made.mentions:
                raise BynameError(f"nothing to correct: {_NOTHING[made.kind]} ({made})")
        return replace(made, warning=drafted.correction.warning)

    def preview(self, request: FixRequest) -> Preview:
        """Returns what a correction would take in, which may be nothing, and changes nothing."""
        with self._database.reading() as db:
            return preview(db, draft(db, request, self._bases))

    def undo(self, number: int | None = None, *, by: str | None = None) -> Correction:
        """Takes back the correction with this `number`, by default the latest, and returns it.

        It stays in the log, as undone `by` this person. Raises BynameError if there is no such
        correction in force.
        """
        with self._database.deciding() as db:
            in_force = [c for c in corrections.in_force(db) if number in (None, c.id)]
            if not in_force:
                which = "" if number is None else f" {number}"
                raise BynameError(f"there is no correction{which} to undo; see `byname fix log`")
            undone = replace(
                in_force[-1], undone_by=by or login_name(), undone_at=now(), mentions=0
            )
            posts = posts_concerned(db, undone)
            corrections.undo(db, undone)
            refresh(db, posts, Changes())
        return undone

    def import_file(self, path: str | Path) -> exchange.Imported:
        """Makes the corrections in a file like that of `byname export PROJECT corrections`.

        Returns what it made and what it left out. Raises BynameError if the file is unreadable.
        """
        rows = exchange.read_rows(Path(path))
        with self._database.deciding() as db:
            inputs.note(db, self._database.path.parent, [Path(path)])
            return exchange.take(db, rows, self._bases)

    def log(self) -> list[Correction]:
        """Returns all corrections, oldest first."""
        with self._database.reading() as db:
            return corrections.load(db)
