"""Who may ask what: the token, the Host, other web pages, and the size of a body."""

import hmac
import ipaddress
import re

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from byname.serve.access import Access
from byname.serve.body import Allowance, Body, check_size

_HOST = re.compile(r"(?:\[([0-9a-f:]+)\]|([\w.-]+))(?::\d+)?")
_DOCS = re.compile(r"/docs(/.*)?|/openapi\.json")  # the same in every installation
_KEYED = re.compile(r"/reconcile/([0-9a-f]{64})(/.*)?")
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, PUT",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
}
_LOCKED = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Token needed · byname</title>
<style>
:root { color-scheme: light dark; font: 1rem/1.5 system-ui; }
body { max-width: 34rem; margin: 15vh auto; padding: 1rem; }
input, button { font: inherit; }
</style>
<h1>This page needs a token</h1>
<p>Open the whole address that <code>byname serve</code> printed when it started, or paste what
follows <code>?token=</code> in it. Unless you set one, the token is new at every start.</p>
<form><label>Token <input name="token" type="password" required autofocus></label>
<button>Open</button></form>
</html>
"""


def is_loopback(host: str) -> bool:
    """Returns whether a name or an address can only mean this machine."""
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


class Guard:
    """Refuses what `access` does not allow, before anything else sees the request.

    It leaves two facts in the request's state. `authorized`: it showed the token or a key.
    `foreign`: it comes from a page that is not trusted. The reconciliation standard demands that
    any page may call the service, so that answers such a page, but without the project.
    """

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access, self._allowance = app, access, Allowance()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if keyed := _KEYED.fullmatch(scope["path"]):
            scope["path"] = f"/reconcile{keyed[2] or ''}".rstrip("/")
        request, app = Request(scope), self._app
        shown = keyed[1] if keyed else _shown_token(request)
        request.state.authorized = self._opens(request, shown)
        request.state.foreign = self._is_foreign(request)
        try:
            self._check_source(request)
            if request.method == "OPTIONS" and "access-control-request-method" in request.headers:
                app = Response(status_code=204, headers=_PREFLIGHT)  # it cannot carry a token
            elif not request.state.authorized:
                self._check_open(request, shown)
            check_size(int(request.headers.get("content-length", 0)))
        except HTTPException as refusal:
            app = _refusing(request, refusal)
        with Body(receive, _with_headers(send, self._headers(request)), self._allowance) as body:
            await app(scope, body.receive, body.send)

    def _opens(self, request: Request, shown: str | None) -> bool:
        valid = [self._access.token, self._access.key("page")]
        if _is_reconciliation(request):
            valid.append(self._access.key("reconcile"))
        return any(hmac.compare_digest((shown or "").encode(), s.encode()) for s in valid if s)

    def _is_foreign(self, request: Request) -> bool:
        """Whether a browser asks on behalf of a site, or a port of this one, that is untrusted."""
        if (site := _asking_site(request)) is None or site in self._access.origins:
            return False
        host = site.partition("://")[2].lower()
        if host and host == request.headers.get("host", "").lower():
            return False
        is_openrefine = _is_reconciliation(request) and _names_loopback(host)
        return not (is_openrefine and request.state.authorized)

    def _check_source(self, request: Request) -> None:
        # A site can point its own name at this machine. Other names take a token of the user's.
        host = request.headers.get("host", "").lower()
        any_name = self._access.token and not self._access.seed
        if not (_HOST.fullmatch(host) if any_name else _names_loopback(host)):
            raise HTTPException(403, "the Host header must be localhost or 127.0.0.1; see --token")
        if request.state.foreign and not _is_reconciliation(request):
            raise HTTPException(403, "another Origin may not use this server; see --allow-origin")

    def _check_open(self, request: Request, shown: str | None) -> None:
        path = request.scope["path"]
        is_manifest = (request.method, path) == ("GET", "/reconcile") and not request.query_params
        if self._access.token and not (shown is None and (is_manifest or _DOCS.fullmatch(path))):
            message = (
                "give the token that `byname serve` printed, "
                "as `Authorization: Bearer TOKEN` or as `?token=TOKEN`"
            )
            raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})

    def _headers(self, request: Request) -> dict[str, str]:
        headers = dict(_HEADERS)
        if request.scope["path"] != "/reconcile/preview":  # which OpenRefine shows in a frame
            headers["X-Frame-Options"] = "DENY"
        if (origin := request.headers.get("origin")) in self._access.origins:
            headers["Access-Control-Allow-Origin"] = str(origin)
        elif origin and _is_reconciliation(request):
            headers["Access-Control-Allow-Origin"] = "*"
        return headers


def _shown_token(request: Request) -> str | None:
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return bearer
    given = request.query_params.get("token")
    return given and given.replace(" ", "+")  # a token has no spaces, but a typed + reads as one


def _asking_site(request: Request) -> str | None:
    """The origin of the page that asks: "" if it is hidden, and None if no other page does."""
    headers = request.headers
    if (origin := headers.get("origin")) is not None:
        return origin
    is_visit = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
    if is_visit or headers.get("sec-fetch-site") not in ("cross-site", "same-site"):
        return None
    is_frame = headers.get("sec-fetch-dest") == "iframe"  # which sends no Origin
    return "/".join(headers.get("referer", "").split("/")[:3]) if is_frame else ""


def _names_loopback(host_and_port: str) -> bool:
    host = _HOST.fullmatch(host_and_port)
    return host is not None and is_loopback(host[1] or host[2])


def _is_reconciliation(request: Request) -> bool:
    return bool(request.scope["path"].split("/")[1:2] == ["reconcile"])


def _refusing(request: Request, refusal: HTTPException) -> Response:
    if refusal.status_code == 401 and "text/html" in request.headers.get("accept", ""):
        return HTMLResponse(_LOCKED, 401, refusal.headers)
    return JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)


def _with_headers(send: Send, headers: dict[str, str]) -> Send:
    async def adding(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(headers)
        await send(message)

    return adding
