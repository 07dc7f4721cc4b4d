"""`byname fix` over HTTP."""

from fastapi import APIRouter

from byname.errors import BynameError
from byname.project import Project
from byname.serve.models import Fix, Logged, Undo
from byname.store import Correction, Scope

# For each kind, the fields that it needs and those that it may have.
_FIELDS = {
    "link": ({"spelling", "to"}, {"entity", "exact", "type"}),
    "add": ({"spelling"}, {"to", "exact", "type"}),
    "not-name": (set(), {"spelling", "entity", "exact"}),
    "merge": ({"entity", "to"}, set()),
    "split": ({"entity"}, {"spelling", "name", "exact"}),
    "rename": ({"entity", "name"}, set()),
}


def routes(project: Project) -> APIRouter:
    router = APIRouter(prefix="/corrections", tags=["Corrections"])

    @router.get("")
    def log() -> list[Logged]:
        """All corrections, oldest first."""
        return list(map(_logged, project.fix.log()))

    @router.post("")
    def correct(fix: Fix) -> Logged:
        """Makes a correction. It is in the project file when the answer comes."""
        return _logged(_make(project, fix))

    @router.post("/undo")
    def undo(which: Undo) -> Logged:
        """Takes a correction back. It stays in the log."""
        return _logged(project.fix.undo(which.id, by=which.by))

    return router


def _make(project: Project, fix: Fix) -> Correction:
    given = fix.model_dump(exclude={"kind", "thread", "post", "start", "by"}, exclude_defaults=True)
    needed, optional = _FIELDS[fix.kind]
    if missing := needed - given.keys():
        raise BynameError(f'the kind {fix.kind} needs "{min(missing)}"')
    if extra := given.keys() - needed - optional:
        raise BynameError(f'the kind {fix.kind} takes no "{min(extra)}"')
    if fix.kind == "merge":
        given["into"] = given.pop("to")
    method = getattr(project.fix, fix.kind.replace("-", "_"))
    made: Correction = method(**given, scope=Scope(fix.thread, fix.post, fix.start), by=fix.by)
    return made


def _logged(c: Correction) -> Logged:
    return Logged(
        id=c.id, description=str(c), state=c.state, mentions=c.mentions,
        made_by=c.made_by, made_at=c.made_at,
    )  # fmt: skip
