"""The routes of the reconciliation service, which OpenRefine matches a column against."""

from functools import cache, partial
from html import escape
from typing import Annotated, Any, TypeVar
from urllib.parse import parse_qsl, unquote

from anyio import from_thread
from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import BaseModel, ValidationError
from starlette.requests import ClientDisconnect

from byname import ids
from byname.errors import BynameError
from byname.project.drafting import MAX_NAME
from byname.serve import matching
from byname.serve.api import VERSION
from byname.serve.matching import BATCH_SIZE, FACTS, HINTS, TYPES, named
from byname.serve.models import Entity
from byname.serve.service import Served, Service

Model = TypeVar("Model", bound=BaseModel)
Prefix = Annotated[str, Query(max_length=MAX_NAME)]
Cursor = Annotated[int, Query(ge=0)]

SUGGESTIONS = 10
EXTENSION_SIZE = 5000  # ids

router = APIRouter(prefix="/reconcile", tags=["Reconciliation"])

_QUERIES = {"type": "string", "example": '{"q0": {"query": "Schumi"}}'}
_FORM = {"schema": {"type": "object", "properties": {"queries": _QUERIES}}}


@router.get("")
def manifest(
    request: Request, service: Served, queries: str | None = None, extend: str | None = None
) -> dict[str, Any]:
    """The service's manifest; with `queries` or `extend`, the same as POST."""
    if queries is None and extend is None:
        return _manifest(request)
    return _answers(request, service, queries, extend)


@router.post(
    "", openapi_extra={"requestBody": {"content": {"application/x-www-form-urlencoded": _FORM}}}
)
async def reconcile(request: Request, service: Served) -> dict[str, Any]:
    """Answers a batch of `queries`, or a data extension query in `extend`."""
    form = {
        **request.query_params,
        **dict(parse_qsl((await request.body()).decode("utf-8", "replace"))),
    }
    return await run_in_threadpool(
        _answers, request, service, *map(form.get, ("queries", "extend"))
    )


@router.get("/suggest/entity")
def suggest_entity(
    request: Request, service: Served, prefix: Prefix, cursor: Cursor = 0
) -> dict[str, Any]:
    found = service.finder(foreign=request.state.foreign).suggest(prefix)[cursor:][:SUGGESTIONS]
    return {"result": [matching.summary(e) | {"notable": named(TYPES, e.type)} for e in found]}


@router.get("/suggest/type")
def suggest_type(prefix: Prefix, cursor: Cursor = 0) -> dict[str, Any]:
    return {"result": _beginning_with(TYPES, prefix)[cursor:]}


@router.get("/suggest/property")
def suggest_property(prefix: Prefix, cursor: Cursor = 0) -> dict[str, Any]:
    return {"result": _beginning_with(HINTS | FACTS, prefix)[cursor:]}


@router.get("/properties")
def propose_properties(type: str = "", limit: Cursor = SUGGESTIONS) -> dict[str, Any]:
    """The columns that data extension can add."""
    return {"type": type, "limit": limit, "properties": named(FACTS, *FACTS)[:limit]}


@router.get("/preview", response_class=HTMLResponse)
def preview(request: Request, service: Served, id: str) -> Response:
    """A few lines on an entity."""
    id, entity = _wanted(request, service, id)
    name = entity.label if entity else ids.local_name(id) or id
    about = [TYPES.get(entity.type or ""), entity.description, entity.id] if entity else []
    lines = [f"<b>{escape(name)}</b>", *(escape(line) for line in about if line)]
    page = f'<!doctype html><meta charset="utf-8"><title>{escape(name)}</title>{"<br>".join(lines)}'
    return HTMLResponse(page, headers={"Content-Security-Policy": "default-src 'none'"})


@router.get("/view", response_class=HTMLResponse)
def view(request: Request, service: Served, id: str) -> Response:
    """Leads to an entity's Wikipedia page; without one, its preview."""
    _, entity = _wanted(request, service, id)
    return RedirectResponse(entity.url) if entity and entity.url else preview(request, service, id)


def _wanted(request: Request, service: Service, parsed: str) -> tuple[str, Entity | None]:
    """The id in a preview's address, and its entity. OpenRefine leaves + and & in it unescaped."""
    finder = service.finder(foreign=request.state.foreign)
    query = request.scope["query_string"].decode(errors="replace")
    whole = parsed if "token" in request.query_params else unquote(query.removeprefix("id="))
    return whole, finder.entity(whole) or finder.entity(parsed)


def _answers(
    request: Request, service: Service, queries: str | None, extend: str | None
) -> dict[str, Any]:
    finder_in = cache(partial(service.finder, foreign=request.state.foreign))
    if extend is not None:
        extension = _parsed(matching.Extension, "extend", extend)
        _check_size("extend.ids", len(extension.ids), EXTENSION_SIZE)
        return matching.extended(extension, finder_in(None))
    if queries is None:
        raise BynameError('give "queries", a form field that holds JSON')
    batch = _parsed(matching.Batch, "queries", queries).root
    _check_size("queries", len(batch), BATCH_SIZE)
    answers = {}
    for key, query in batch.items():
        if from_thread.run(request.is_disconnected):
            raise ClientDisconnect
        answers[key] = matching.answer(query, finder_in)
    return answers


def _parsed(model: type[Model], field: str, text: str) -> Model:
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        errors = [found | {"loc": ("form", field, *found["loc"])} for found in error.errors()]
        raise RequestValidationError(errors) from None


def _check_size(field: str, size: int, limit: int) -> None:
    if size > limit:
        raise HTTPException(413, f"{field}: send at most {limit:,} at a time")


def _beginning_with(names: dict[str, str], prefix: str) -> list[dict[str, str]]:
    start = f" {prefix.strip().lower()}"
    return named(names, *(key for key, name in names.items() if start in f" {key} {name}".lower()))


def _manifest(request: Request) -> dict[str, Any]:
    """A client that showed the token gets addresses with the key in them."""
    root, access = str(request.base_url).rstrip("/"), request.app.state.access
    service = root + (access.reconcile_path if request.state.authorized else "/reconcile")

    def path(name: str) -> dict[str, str]:
        return {"service_url": service, "service_path": f"/{name}"}

    def template(name: str) -> str:
        return f"{service}/{name}?id={{{{id}}}}"

    manifest: dict[str, Any] = {
        "versions": ["0.2"],
        "name": "byname",
        "serviceVersion": VERSION,
        "documentation": f"{root}/docs",
        "identifierSpace": f"{root}/entities/",
        "schemaSpace": "https://schema.org/Thing",
        "defaultTypes": named(TYPES, *TYPES),
        "batchSize": BATCH_SIZE,
        "view": {"url": template("view")},
        "preview": {"url": template("preview"), "width": 360, "height": 110},
        "suggest": {kind: path(f"suggest/{kind}") for kind in ("entity", "type", "property")},
        "extend": {"propose_properties": path("properties")},
    }
    if access.token and not request.state.authorized:
        manifest["authentication"] = {"type": "apiKey", "in": "query", "name": "token"}
    return manifest
