"""The routes of the reconciliation service, which OpenRefine matches a column against."""

from functools import cache, partial
from html import escape
from typing import Annotated, Any, TypeVar
from urllib.parse import parse_qsl, urlencode

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import BaseModel, ValidationError

from byname import ids
from byname.errors import BynameError
from byname.project.drafting import MAX_NAME
from byname.serve import matching
from byname.serve.api import VERSION
from byname.serve.matching import BATCH_SIZE, FACTS, HINTS, TYPES, named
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
    entity = service.finder(foreign=request.state.foreign).entity(id)
    name = entity.label if entity else ids.local_name(id) or id
    about = [TYPES.get(entity.type or ""), entity.description, entity.id] if entity else []
    lines = [f"<b>{escape(name)}</b>", *(escape(line) for line in about if line)]
    page = f'<!doctype html><meta charset="utf-8"><title>{escape(name)}</title>{"<br>".join(lines)}'
    return HTMLResponse(page, headers={"Content-Security-Policy": "default-src 'none'"})


@router.get("/view", response_class=HTMLResponse)
def view(request: Request, service: Served, id: str) -> Response:
    """Leads to an entity's Wikipedia page; without one, its preview."""
    entity = service.finder(foreign=request.state.foreign).entity(id)
    return RedirectResponse(entity.url) if entity and entity.url else preview(request, service, id)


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
    return {key: matching.answer(query, finder_in) for key, query in batch.items()}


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
    """A client that gave its token in the address gets addresses that carry it on."""
    root = str(request.base_url).rstrip("/")
    token = request.query_params.get("token")
    carried = urlencode({"token": token}) if token else ""

    def path(name: str) -> dict[str, str]:
        return {
            "service_url": f"{root}/reconcile",
            "service_path": f"/{name}?{carried}".rstrip("?"),
        }

    def template(name: str) -> str:
        return f"{root}/reconcile/{name}?id={{{{id}}}}&{carried}".rstrip("&")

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
    if request.app.state.access.token:
        manifest["authentication"] = {"type": "apiKey", "in": "query", "name": "token"}
    return manifest
