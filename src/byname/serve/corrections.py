"""`byname fix` over HTTP, and what the review page shows before a correction is made."""

from collections.abc import Iterator
from typing import Any

from fastapi import APIRouter, Depends

from byname.errors import BynameError
from byname.ids import PIVOT
from byname.project import Project, naming
from byname.project.drafting import FixRequest, outdated
from byname.project.preview import Example
from byname.serve.live import LiveReport
from byname.serve.models import Fix, Id, Logged, Undo, Whole
from byname.store import Correction, Scope, entities, posts


def routes(project: Project, live: LiveReport) -> APIRouter:
    """Returns the routes under `/corrections`."""

    def redacting() -> Iterator[None]:
        try:
            yield
        except BynameError as error:
            raise type(error)(live.redact(str(error))) from None

    router = APIRouter(
        prefix="/corrections", tags=["Corrections"], dependencies=[Depends(redacting)]
    )

    @router.get("")
    def log() -> list[Logged]:
        """All corrections, oldest first."""
        return [_logged(correction, live) for correction in project.fix.log()]

    @router.post("")
    def correct(fix: Fix) -> Logged:
        """Makes a correction. It is in the project file when the answer comes."""
        return _logged(project.fix.make(_request(fix)), live)

    @router.post("/undo")
    def undo(which: Undo) -> Logged:
        """Takes a correction back. It stays in the log."""
        return _logged(project.fix.undo(which.id, by=which.by), live)

    @router.post("/preview")
    def preview(fix: Fix, total: Whole | None = None) -> dict[str, Any]:
        """How many mentions a correction would take in, with examples. Nothing is saved.

        With `total`, the answer is 409 unless `entity` has that many mentions.
        """
        with project.snapshot(), project.database.reading() as db:
            if fix.entity and total not in (None, entities.count_mentions(db, fix.entity)):
                raise outdated(db, fix.entity)
            correction, _, examples = project.fix.preview(_request(fix))
        return {
            "mentions": correction.mentions,
            "exact": correction.exact,
            "warning": correction.warning and live.redact(correction.warning),
            "examples": [_excerpt(example, live) for example in examples],
        }

    @router.get("/page", include_in_schema=False)
    def page(address: Id) -> dict[str, Any]:
        """What a page's id or address leads to and, if no base has it, the nearest that one has."""
        bases = project.linker().bases
        with project.database.reading() as db:
            found = naming.target(db, address, lambda: bases, posts.main_language(db) or PIVOT)
            unknown = found is None or naming.is_unknown_page(db, found.entity, lambda: bases)
            near = naming.near_page(db, found.entity, bases) if found and unknown else None
        return {"name": found.entity.name if found else address, "unknown": unknown, "near": near}

    return router


def _request(fix: Fix) -> FixRequest:
    fields = fix.model_dump(exclude=set(Scope._fields))
    return FixRequest(**fields, scope=Scope(fix.thread, fix.post, fix.start))


def _excerpt(example: Example, live: LiveReport) -> tuple[str, str, str]:
    masked = live.masked(example.post, example.text)
    return Example(example.post, masked.text, *masked.moved(example.start, example.end)).excerpt()


def _logged(c: Correction, live: LiveReport) -> Logged:
    return Logged(
        id=c.id, description=live.redact(str(c)), state=c.state, mentions=c.mentions,
        made_by=c.made_by, made_at=c.made_at, warning=c.warning and live.redact(c.warning),
    )  # fmt: skip
