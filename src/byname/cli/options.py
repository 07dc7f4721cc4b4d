"""Options and output that several commands share."""

import inspect
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from byname.files import replacing

Kb = Annotated[
    list[Path] | None,
    typer.Option(
        "--kb",
        metavar="PATH",
        help="A knowledge base or a table of your own entities; repeatable.",
    ),
]
Lang = Annotated[
    str | None,
    typer.Option("--lang", metavar="L", help="The language of input that states none."),
]
Workers = Annotated[
    int | None,
    typer.Option("--workers", metavar="N", min=1, help="Processes; by default as many as pay off."),
]
Cluster = Annotated[
    str | None,
    typer.Option("--cluster", metavar="ADDRESS", help="Do the work on this Dask scheduler."),
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")
]
RecognizerName = Annotated[
    str | None,
    typer.Option("--recognizer", metavar="spacy:NAME", help="Find names with a spaCy pipeline."),
]


def parameter(name: str, kind: Any, option: Any) -> inspect.Parameter:
    """Returns a parameter for `gathering`. It is None unless given, or False if `kind` is bool."""
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=False if kind is bool else None,
        annotation=Annotated[kind if kind is bool else kind | None, option],
    )


def gathering(
    command: Callable[..., None],
    options: Sequence[inspect.Parameter],
    name: str,
    make: Callable[[dict[str, Any]], object],
) -> Callable[..., None]:
    """Returns the command with these options. Its argument `name` is what `make` makes of them."""

    @wraps(command)
    def with_options(**given: Any) -> None:
        chosen = {option.name: given.pop(option.name) for option in options}
        command(**given, **{name: make(chosen)})

    own = inspect.signature(command, eval_str=True).parameters.values()
    parameters = [*(parameter for parameter in own if parameter.name != name), *options]
    with_options.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_options.__annotations__ = {p.name: p.annotation for p in parameters}
    return with_options


@contextmanager
def progress(unit: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Gives a function that counts work done, shown on standard error if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda amount: None
        return
    from rich import progress as bars
    from rich.console import Console

    columns = [
        bars.BarColumn(),
        bars.TextColumn("{task.completed:,.0f}" + (f" of {total:,} " if total else " ") + unit),
        bars.TimeRemainingColumn() if total else bars.TimeElapsedColumn(),
    ]
    console = Console(stderr=True)
    with bars.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(unit, total=total)
        yield lambda amount: bar.advance(task, amount)


def write_json_lines(records: Iterable[Any], output: Path | None) -> None:
    """Streams records to standard output, or to a file that appears only once it is whole."""
    # A lone surrogate has no UTF-8; its backslash form is also its JSON escape.
    lines = (
        (json.dumps(record, ensure_ascii=False) + "\n").encode(errors="backslashreplace")
        for record in records
    )
    if output is None or output == Path("-"):
        for line in lines:
            sys.stdout.buffer.write(line)
            sys.stdout.buffer.flush()
    else:
        with replacing(output) as partial, partial.open("wb") as file:
            file.writelines(lines)
