"""Taking a port and answering on it."""

import errno
import socket

import uvicorn
from starlette.types import ASGIApp

from byname.errors import BynameError


def listen(host: str, port: int) -> socket.socket:
    """A socket that holds the port. Clients that come early wait until the server runs."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise BynameError(f"port {port} is in use; choose another with --port") from None
        raise BynameError(f"cannot listen on {host!r}, port {port}: {error}") from None
    # Or an answer's body waits 40 ms for the receipt of its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    host = socket.gethostname() if host in ("0.0.0.0", "::") else host
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def server_for(app: ASGIApp) -> uvicorn.Server:
    """It logs no requests, since an address may hold a name or the token."""
    config = uvicorn.Config(
        app, log_level="warning", access_log=False, ws="none", timeout_graceful_shutdown=5
    )
    return uvicorn.Server(config)
