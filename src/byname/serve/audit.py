"""The routes of the review page's audit."""

import io
from typing import Any

from fastapi import APIRouter, Response
from pydantic import Field

from byname.privacy.masking import MASK
from byname.project import Project, audit
from byname.serve.live import LiveReport
from byname.serve.models import Number, Strict, Whole
from byname.store import audits
from byname.store.audits import AuditedMention, AuditedPost


class SampleSize(Strict):
    size: int = Field(ge=1, le=audits.LARGEST_SAMPLE)


class Draw(SampleSize):
    seed: Whole | None = None


class Marks(Strict):
    verdicts: list[audits.Verdict]
    missed: int = Field(ge=0, le=100_000)


class NewMarks(Marks):
    shown: Marks | None = Field(description="What the post had when the page showed it.")


def routes(project: Project, live: LiveReport) -> APIRouter:
    """Returns the routes under `/review/audits`. Those that change an audit answer its state."""
    router = APIRouter(prefix="/review/audits", include_in_schema=False)

    @router.get("")
    def listed() -> list[dict[str, Any]]:
        with project.database.reading() as db:
            return [drawn._asdict() for drawn in audits.load(db)]

    @router.post("")
    def draw(wanted: Draw) -> dict[str, Any]:
        with project.database.deciding() as db:
            number = audit.draw(db, wanted.size, wanted.seed)
        return state(number)

    @router.get("/{number}")
    def state(number: Number) -> dict[str, Any]:
        with project.database.reading() as db:
            drawn = audit.numbered(db, number)
            sample = audits.sample(db, drawn)
            return drawn._asdict() | {
                "posts": [{"place": p.place, "judged": p.verdicts is not None} for p in sample],
                "largest": audits.largest_size(db, number),
                "estimates": {
                    level: {name: share and share._asdict() for name, share in shares.items()}
                    for level, shares in audit.estimates(sample).items()
                },
                "changes": audit.changes_since(db, drawn),
                "methods": audit.methods_paragraph(db, drawn, sample),
            }

    @router.put("/{number}")
    def enlarge(number: Number, wanted: SampleSize) -> dict[str, Any]:
        with project.database.deciding() as db:
            audits.enlarge(db, number, wanted.size)
        return state(number)

    @router.get("/{number}/verdicts.csv")
    def verdicts(number: Number) -> Response:
        from byname.export.tables import write_table
        from byname.project import tables

        with project.database.reading() as db:
            write_table(tables.audits(db, number), file := io.BytesIO(), "csv")
        return Response(file.getvalue(), 200, {"Content-Disposition": "attachment"}, "text/csv")

    @router.get("/{number}/posts/{place}")
    def post(number: Number, place: Number) -> dict[str, Any]:
        with project.database.reading() as db:
            return _shown(audit.post_at(db, number, place), live)

    @router.put("/{number}/posts/{place}")
    def judge(number: Number, place: Number, marks: NewMarks) -> dict[str, Any]:
        shown = audit.Judgement(**marks.shown.model_dump()) if marks.shown else None
        with project.database.deciding() as db:
            audit.judge(db, number, place, audit.Judgement(marks.verdicts, marks.missed), shown)
        return state(number)

    return router


def _shown(post: AuditedPost, live: LiveReport) -> dict[str, Any]:
    """The frozen post without commenters' names, and where the live one is in the page's data."""
    mentions = post.mentions or []
    masked = live.masked(post.post, post.text)

    def described(mention: AuditedMention) -> dict[str, Any]:
        start, end = masked.moved(mention.start, mention.end)
        shown = {"start": start, "end": end, "type": mention.type}
        if masked.touches(mention.start, mention.end):
            return shown | {"label": f"{MASK}, linked to a page" if mention.title else MASK}
        if mention.title:
            return shown | {"label": mention.label, "id": mention.entity, "title": mention.title}
        return shown | {"label": live.redact(mention.label)}

    marks = audit.judgement_of(post)
    return {
        "text": masked.text,
        "mentions": list(map(described, mentions)),
        "quotes": [masked.moved(*quote) for quote in post.quotes],
        "known": post.mentions is not None,
        "marks": marks and marks._asdict(),
        "live": live.locate([post.post]).get(post.post),
    }
