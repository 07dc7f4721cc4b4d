"""The server's routes put together, and its failures as answers."""

from collections.abc import AsyncIterator, Callable
from concurrent.futures import BrokenExecutor
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline
from starlette.requests import ClientDisconnect

from byname.errors import BynameError, Outdated
from byname.read.values import encodable
from byname.report import page
from byname.report.writing import title_of
from byname.serve import api, audit, corrections, paste, reconcile, review
from byname.serve.access import Access
from byname.serve.body import MAX_BODY
from byname.serve.guard import Guard
from byname.serve.live import LiveReport, Stale
from byname.serve.models import Problem
from byname.serve.service import Service

WEB = Path(__file__).resolve().parent / "web"


def create_app(service: Service, access: Access, *, authors: bool = False) -> FastAPI:
    """Returns the ASGI application. With `authors`, its review page shows commenters' names."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        service.workers.close()

    app = FastAPIOffline(
        title="byname",
        summary="Tells you who and what a discussion is about.",
        version=api.VERSION,
        redoc_url=None,
        static_url="/docs/static",
        swagger_ui_parameters={"validatorUrl": None},
        lifespan=lifespan,
        # The guard checks the token; this only tells the documentation about it.
        dependencies=[Depends(HTTPBearer(auto_error=False))] if access.token else [],
        responses={
            413: {"model": Problem, "description": f"The body is over {MAX_BODY:,} bytes"},
            422: {"model": Problem, "description": "The request is malformed"},
        },
    )
    app.state.service, app.state.access = service, access
    app.add_middleware(Guard, access=access)
    for kind, (status, describe) in _FAILURES.items():
        app.add_exception_handler(kind, _answering(status, describe))
    app.include_router(api.router)
    app.include_router(paste.router)
    app.include_router(reconcile.router)
    if project := service.project:
        live = LiveReport(project, authors=authors)
        app.include_router(corrections.routes(project, live))
        app.include_router(review.report_routes(project, live, authors=authors))
        app.include_router(audit.routes(project, live))
        _add_page(app, "/", title_of(project), "review.js")
    _add_page(app, "/paste" if project else "/", "Paste a thread", "paste.js")
    return app


def _add_page(app: FastAPI, path: str, title: str, script: str) -> None:
    styles = [*page.STYLES, WEB / "review.css"]
    key = f'<data id="key" value="{app.state.access.key("page") or ""}"></data>\n'
    html = page.opening(title, WEB / script, styles, live=True) + key + page.CLOSING
    app.add_api_route(path, lambda: HTMLResponse(html), include_in_schema=False)


def _malformed(error: RequestValidationError) -> str:
    """The first few faults, each after its field. The input itself is not sent back."""
    faults = []
    for fault in error.errors()[:3]:
        source, *path = fault["loc"]
        field = ".".join(map(str, path)) if path and isinstance(path[0], str) else source
        faults.append(f"{field}: {fault['msg']}")
    return "; ".join(faults)[:1000]


_FAILURES: dict[type[Exception], tuple[int, Callable[[Any], str]]] = {
    BynameError: (422, str),
    RequestValidationError: (422, _malformed),
    ClientDisconnect: (400, lambda _: "the client has left"),
    Outdated: (409, lambda error: f"Not saved, as the project has changed: {error}."),
    Stale: (409, lambda _: "The project has changed since this was shown."),
    BrokenExecutor: (503, lambda _: "a worker was killed, perhaps for its memory; try again"),
}


def _answering(status: int, describe: Callable[[Any], str]) -> Callable[..., Any]:
    async def answer(_: Request, error: Exception) -> Response:
        return JSONResponse({"detail": encodable(describe(error))}, status)

    return answer
