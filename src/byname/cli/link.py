"""`byname link`."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from byname.cli import options
from byname.cli.reading import Inputs, printed_notes, with_read_options
from byname.errors import BynameError
from byname.files import refuse_overwriting
from byname.link import METHODS, STEPS
from byname.linker import Linker
from byname.model import Thread
from byname.read import ReadOptions, read

app = typer.Typer(add_completion=False)


@app.command()
@with_read_options
def link(
    inputs: Inputs = None,
    output: options.Output = None,
    lang: options.Lang = None,
    kb: options.Kb = None,
    method: Annotated[str, typer.Option(help=f"One of: {', '.join(METHODS)}.")] = "default",
    without: Annotated[
        list[str] | None,
        typer.Option(metavar="STEP", help=f"A step of paper to leave out: {', '.join(STEPS)}."),
    ] = None,
    given_mentions: Annotated[
        bool, typer.Option("--given-mentions", help="Link exactly the input's mentions.")
    ] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Add the evidence and the runners-up.")
    ] = False,
    recognizer: options.RecognizerName = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    *,
    reading: ReadOptions,
) -> None:
    """Find and link the names in threads: a summary on a terminal, otherwise JSON Lines."""
    if not inputs and sys.stdin.isatty():
        raise BynameError('give a file, or pipe text in: echo "Schumi wins again" | byname link')
    inputs = inputs or [Path("-")]
    refuse_overwriting(output, [*inputs, *map(Path, reading.articles), *(kb or ())])
    linker = Linker(
        kb or (),
        method=method,
        without=without or (),
        lang=lang,
        given_mentions=given_mentions,
        recognizer=recognizer,
        explain=explain,
    )
    threads = read(inputs, replace(reading, mentions=given_mentions), printed_notes())
    linked = _counted(linker.link_all(threads, workers=workers, cluster=cluster))
    if output is None and sys.stdout.isatty():
        from byname.cli.summary import show_explanations, show_summary

        (show_explanations if explain else show_summary)(linked)
    else:
        options.write_json_lines((thread.to_dict() for thread in linked), output)


def _counted(threads: Iterable[Thread]) -> Iterator[Thread]:
    with options.progress("posts") as advance:
        for thread in threads:
            advance(len(thread.posts))
            yield thread
