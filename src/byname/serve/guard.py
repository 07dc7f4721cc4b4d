"""Who may ask what: the token, the Host, other web pages, and the size of a body."""

import hmac
import ipaddress
import re
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from byname.serve.body import Body, check_size

_HOST = re.compile(r"(?:\[([0-9a-f:]+)\]|([\w.-]+))(?::\d+)?")
_DOCS = re.compile(r"/docs(/.*)?|/openapi\.json")  # the same in every installation
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, PUT",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
}


@dataclass(frozen=True)
class Access:
    """With a `token`, requests must show it. Pages from `origins` count as the server's own."""

    token: str | None = None
    origins: frozenset[str] = frozenset()


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


class Guard:
    """Refuses what `access` does not allow, before anything else sees the request.

    The reconciliation standard demands that any page may call the service. Such a request is
    marked `state.foreign`, and is answered without the project.
    """

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request, app = Request(scope), self._app
        request.state.foreign = self._is_foreign(request)
        is_preflight = "access-control-request-method" in request.headers
        try:
            self._check_source(request)
            if is_preflight and request.method == "OPTIONS":  # which cannot carry a token
                app = Response(status_code=204, headers=_PREFLIGHT)
            else:
                self._check_token(request)
            check_size(int(request.headers.get("content-length", 0)))
        except HTTPException as refusal:
            app = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
        body = Body(receive, _with_headers(send, self._headers(request)))
        await app(scope, body.receive, body.send)

    def _is_foreign(self, request: Request) -> bool:
        """Whether a browser asks on behalf of another site, or of another port of this one."""
        headers = request.headers
        if (origin := headers.get("origin")) is not None:
            is_own = origin.partition("://")[2].lower() == headers.get("host", "").lower()
            return not is_own and origin not in self._access.origins
        is_visit = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
        return headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_visit

    def _check_source(self, request: Request) -> None:
        # A site can point its own name at this machine, but then it has no token.
        host = _HOST.fullmatch(request.headers.get("host", "").lower())
        if not host or not (self._access.token or is_loopback(host[1] or host[2])):
            raise HTTPException(403, "the Host header must be localhost or 127.0.0.1")
        if request.state.foreign and not _is_reconciliation(request):
            raise HTTPException(403, "another Origin may not use this server; see --allow-origin")

    def _check_token(self, request: Request) -> None:
        if self._access.token is None:
            return
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        given = bearer if scheme.lower() == "bearer" else request.query_params.get("token")
        path = request.scope["path"]
        is_manifest = (request.method, path) == ("GET", "/reconcile") and not request.query_params
        if given is None and (is_manifest or _DOCS.fullmatch(path)):
            return
        if not hmac.compare_digest((given or "").encode(), self._access.token.encode()):
            message = "give the token, as `Authorization: Bearer TOKEN` or as `?token=TOKEN`"
            raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})

    def _headers(self, request: Request) -> dict[str, str]:
        headers = dict(_HEADERS)
        if request.scope["path"] != "/reconcile/preview":  # which OpenRefine shows in a frame
            headers["X-Frame-Options"] = "DENY"
        if (origin := request.headers.get("origin")) in self._access.origins:
            headers["Access-Control-Allow-Origin"] = str(origin)
        elif origin and request.state.foreign and _is_reconciliation(request):
            headers["Access-Control-Allow-Origin"] = "*"
        return headers


def _is_reconciliation(request: Request) -> bool:
    return bool(request.scope["path"].split("/")[1:2] == ["reconcile"])


def _with_headers(send: Send, headers: dict[str, str]) -> Send:
    async def adding(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(headers)
        await send(message)

    return adding
