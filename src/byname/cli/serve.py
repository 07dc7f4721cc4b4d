"""`byname serve`."""

import re
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from byname.cli import options
from byname.cli.report import Authors
from byname.errors import BynameError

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
        typer.Option(metavar="SECRET", envvar="BYNAME_TOKEN", help="What clients must show."),
    ] = None,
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
    from byname.serve.guard import Access, is_loopback
    from byname.serve.service import open_service

    if token is None and not is_loopback(host):
        raise BynameError(
            f"other machines could reach {host!r}, so set a long secret with --token or "
            "BYNAME_TOKEN; `python -c 'import secrets; print(secrets.token_urlsafe())'` makes one"
        )
    if token is not None and not re.fullmatch(r"[!-~]+", token):
        raise BynameError("a token is made of ASCII letters, digits and marks, without spaces")
    access = Access(token, frozenset(map(_origin, origins or ())))
    with listening.listen(host, port) as listener, suppress(KeyboardInterrupt):
        service = open_service(path, kb, lang, workers)
        server = listening.server_for(create_app(service, access, authors=authors))
        address, secret = listening.address_of(listener), "?token=TOKEN" if token else ""
        print(
            f"{'Review' if path else 'Paste a thread'}: {address}/{secret}\n"
            f"API: {address}/docs\nOpenRefine: {address}/reconcile{secret}\nCtrl+C stops it.",
            flush=True,
        )
        server.run([listener])


def _origin(given: str) -> str:
    if not re.fullmatch(r"https?://[^/*\s]+/?", given):
        raise BynameError(f"{given!r} is no origin; write it like http://127.0.0.1:3333")
    return given.lower().removesuffix("/")
