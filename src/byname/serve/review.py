"""The routes that only the review page uses."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse

from byname.model import Thread
from byname.project import Project
from byname.report.writing import report_of
from byname.serve.live import LiveReport, Stale
from byname.serve.models import Entity, Name, Number
from byname.serve.service import Served
from byname.store import posts

NEIGHBOURS = 150  # posts before a mention's own that its alternatives are weighed in


def report_routes(project: Project, live: LiveReport, *, authors: bool) -> APIRouter:
    router = APIRouter(prefix="/review", include_in_schema=False)

    def unmasked(found: Iterable[Entity]) -> list[Entity]:
        return [e for e in found if e.title or live.redact(e.label) == e.label]

    @router.get("/revision")
    def revision() -> dict[str, Any]:
        """Either value differs from the head's once the page's data is out of date."""
        return {"revision": project.revision(), "server": live.server}

    @router.get("/data/head")
    def head() -> Response:
        return _bytes(live.head())

    @router.get("/data/{part}")
    def columns(part: Number) -> Response:
        return _bytes(live.part(part).columns)

    @router.get("/data/{part}/{page}")
    def texts(part: Number, page: Number) -> Response:
        if page >= len(pages := live.part(part).pages):
            raise Stale
        return _bytes(pages[page])

    @router.get("/mentions/{part}/{number}")
    def mention(service: Served, part: Number, number: Number) -> dict[str, Any]:
        """What a correction calls a mention of the report, and what else it may mean."""
        if number >= len((packed := live.part(part)).starts):
            raise Stale
        start = packed.starts[number]
        thread = _up_to(project, packed.post_keys[packed.posts[number]])
        found = next((m for m in thread.posts[-1].mentions if m.start == start), None)
        if found is None:
            raise Stale
        masks = packed.masks.get(packed.post_keys[packed.posts[number]], ())
        is_masked = any(first < found.end and start < last for first, last in masks)
        others = [] if is_masked else service.finder(thread.lang).alternatives(thread, start)
        return {
            "thread": thread.id, "post": thread.posts[-1].id, "start": start,
            "spelling": found.surface, "entity": found.entity,
            "candidates": unmasked(others),
        }  # fmt: skip

    @router.get("/entities")
    def search(service: Served, q: Name) -> list[Any]:
        """What a name may mean, less the commenters."""
        return unmasked(service.finder().search(q))

    @router.get("/suggestions")
    def suggest(service: Served, prefix: Name) -> list[Entity]:
        """The entities with a name that begins so, less the commenters."""
        return unmasked(service.finder().suggest(prefix))

    @router.get("/posts/{part}/{number}")
    def post(part: Number, number: Number) -> dict[str, str]:
        """What a correction calls a post of the report."""
        if number >= len(keys := live.part(part).post_keys):
            raise Stale
        return dict(zip(("thread", "post"), _ids(project, keys[number]), strict=True))

    @router.get("/report.html")
    def report() -> Response:
        pieces = report_of(project, authors=authors)
        return StreamingResponse(pieces, 200, {"Content-Disposition": "attachment"}, "text/html")

    return router


def _bytes(data: bytes) -> Response:
    return Response(data, media_type="application/octet-stream")


def _ids(project: Project, post: int) -> tuple[str, str]:
    with project.database.reading() as db:
        if (row := posts.ids_of(db, post)) is None:
            raise Stale
    return row


def _up_to(project: Project, post: int) -> Thread:
    """A post's thread, cut to the article and the last comments up to that post."""
    with project.snapshot():
        thread_id, post_id = _ids(project, post)
        thread = project.thread(thread_id)
    article, *comments = (thread.posts[position] for position in thread.reading_order())
    stop = next((at for at, comment in enumerate(comments, 1) if comment.id == post_id), 0)
    return replace(thread, posts=(article, *comments[:stop][-NEIGHBOURS:]))
