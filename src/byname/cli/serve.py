"""`byname serve`."""

import re
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlencode

import typer

from byname.cli import options
from byname.cli.report import Authors
from byname.errors import BynameError

if TYPE_CHECKING:
    from byname.serve.access import Access

app = typer.Typer(add_completion=False)


@app.command()
def serve(
    path: Annotated[
        Path | None, typer.Argument(metavar="[PROJECT]", help="The project to review.")
    ] = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")
    ] = 8642,
    kb: options.Kb = None,
    lang: options.Lang = None,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. Beyond loopback, give --token.")
    ] = "127.0.0.1",
    token: Annotated[
        str | None,
        typer.Option(
            metavar="SECRET",
            envvar="BYNAME_TOKEN",
            help="What clients must show. With a project, a random one by default.",
        ),
    ] = None,
    no_token: Annotated[
        bool, typer.Option("--no-token", help="Open the project to every user of this machine.")
    ] = False,
    origins: Annotated[
        list[str] | None,
        typer.Option("--allow-origin", metavar="URL", help="Trust this site's pages. Repeatable."),
    ] = None,
    authors: Authors = False,
    workers: options.Workers = None,
) -> None:
    """Review a project in a browser, and answer HTTP and OpenRefine's reconciliation requests.

    Without PROJECT, the page takes a pasted thread. Without --kb, the project's bases are used.
    """
    if not all(map(find_spec, ("fastapi", "fastapi_offline", "uvicorn"))):
        raise BynameError("the server needs FastAPI; install byname with its `serve` extra")
    from byname.serve import listening
    from byname.serve.app import create_app
    from byname.serve.service import open_service

    trusted = frozenset(map(_origin, origins or ()))
    access = _access(path, host, token, trusted, no_token=no_token)
    with listening.listen(host, port) as listener, suppress(KeyboardInterrupt):
        service = open_service(path, kb, lang, workers)
        server = listening.server_for(create_app(service, access, authors=authors))
        address = listening.address_of(listener)
        query = f"?{urlencode({'token': access.token})}" if access.token else ""
        print(
            f"{'Review' if path else 'Paste a thread'}: {address}/{query}\n"
            f"API: {address}/docs\nOpenRefine: {address}{access.reconcile_path}\nCtrl+C stops it.",
            flush=True,
        )
        server.run([listener])


def _access(
    project: Path | None, host: str, token: str | None, origins: frozenset[str], *, no_token: bool
) -> "Access":
    from byname.serve.access import Access, private_access
    from byname.serve.guard import is_loopback

    if token is None and not is_loopback(host):
        raise BynameError(
            f"other machines could reach {host!r}, so set a long secret with --token or "
            "BYNAME_TOKEN; `python -c 'import secrets; print(secrets.token_urlsafe())'` makes one"
        )
    if token is not None and no_token:
        raise BynameError("--no-token does not go with a token from --token or BYNAME_TOKEN")
    if token is not None and not re.fullmatch(r"[!-~]+", token):
        raise BynameError("a token is made of ASCII letters, digits and marks, without spaces")
    if project and token is None and not no_token:
        return private_access(project, origins)
    return Access(token, origins)


def _origin(given: str) -> str:
    if not re.fullmatch(r"https?://[^/*\s]+/?", given):
        raise BynameError(f"{given!r} is no origin; write it like http://127.0.0.1:3333")
    return given.lower().removesuffix("/")
