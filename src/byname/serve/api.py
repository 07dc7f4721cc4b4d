"""The HTTP API: linking, entities and health."""

from importlib.metadata import version
from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException, Query, Request, Response

from byname.serve import models
from byname.serve.linking import Job
from byname.serve.service import Served

VERSION = version("byname")

router = APIRouter()

_THREAD = {"schema": {"$ref": "#/components/schemas/Thread"}, "example": models.EXAMPLE_THREAD}


@router.post(
    "/link",
    tags=["Linking"],
    response_model=models.Thread,
    openapi_extra={"requestBody": {"required": True, "content": {"application/json": _THREAD}}},
)
async def link(
    request: Request,
    service: Served,
    lang: Annotated[models.Language | None, Query(description="If the thread has none.")] = None,
    method: Literal["default", "paper", "paper-baseline"] | None = None,
    given_mentions: Annotated[bool, Query(description="Link exactly its mentions.")] = False,
    explain: Annotated[bool, Query(description="Add evidence and runners-up.")] = False,
) -> Response:
    """Finds and links the names in one thread, exactly as `byname link` does. Nothing is stored."""
    given = {"lang": lang, "method": method, "given_mentions": given_mentions, "explain": explain}
    job = Job(await request.body(), {name: value for name, value in given.items() if value})
    return Response(
        await service.workers.link(job, request.is_disconnected), media_type="application/json"
    )


@router.get("/entities", tags=["Entities"])
def search(
    service: Served,
    q: Annotated[models.Name, Query(description="A name, however typed.")],
    lang: models.Language | None = None,
    type: Annotated[models.Type | None, Query(description="What the name is known to be.")] = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 10,
) -> list[models.Candidate]:
    """What a name may mean, the likeliest first."""
    return service.finder(lang).search(q, type)[:limit]


@router.get("/entities/{id:path}", tags=["Entities"], responses={404: {"model": models.Problem}})
def entity(service: Served, id: str, lang: models.Language | None = None) -> models.Entity:
    """One entity, such as `Q9671` or `en:Rome`. A project's former ids give their successors."""
    if found := service.finder(lang).entity(id):
        return found
    raise HTTPException(404, f"no entity has the id {id!r:.100}")


@router.get("/health", tags=["Server"])
async def health(service: Served) -> dict[str, Any]:
    """The versions in use. The server answers only once it can link."""
    linker, workers = service.linker, service.workers
    return {
        "status": "ok",
        "version": VERSION,
        "recognizer": linker.recognizer.version,
        "method": linker.method,
        "bases": [base.about._asdict() for base in linker.bases.all],
        "workers": workers.count if workers.ready else 1,
        "project": service.project is not None,
    }
