"""`byname run`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from byname.cli import fetching, options
from byname.cli.projects import count, say, told
from byname.cli.reading import Inputs, printed_notes, with_read_options
from byname.errors import BynameError
from byname.files import kind_of, refuse_overwriting
from byname.link import METHODS
from byname.project import Project, reports
from byname.read import ReadOptions
from byname.store import Changes

app = typer.Typer(add_completion=False)


@app.command()
@with_read_options
def run(
    path: Annotated[
        Path, typer.Option("--project", metavar="FILE", help="The project; made if it is new.")
    ],
    inputs: Inputs = None,
    kb: options.Kb = None,
    no_kb: Annotated[
        bool, typer.Option("--no-kb", help="Stop using the bases that earlier runs were given.")
    ] = False,
    lang: options.Lang = None,
    method: Annotated[
        str | None, typer.Option(help=f"One of: {', '.join(METHODS)}. The project remembers it.")
    ] = None,
    recognizer: options.RecognizerName = None,
    report: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where the report goes; by default beside the project."),
    ] = None,
    no_report: Annotated[bool, typer.Option("--no-report", help="Write no report.")] = False,
    authors: Annotated[
        bool, typer.Option("--authors", help="Show commenters' names in the report.")
    ] = False,
    fetch: fetching.Fetch = False,
    fetch_seconds: fetching.Seconds = fetching.SECONDS,
    contact: fetching.Contact = None,
    api: fetching.Api = fetching.WIKIPEDIA,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    *,
    reading: ReadOptions,
) -> None:
    """Add comments to a project, link what is new, show who leads and write the report.

    The project remembers its bases. Without INPUT: finish a stopped run, or apply a new base.
    """
    if (kb and no_kb) or (report and no_report):
        raise BynameError("an option and its --no- form were both given; leave one out")
    project = Project(path, recognizer=recognizer)
    if not inputs and not reading.articles:
        if lang or not project.database.exists():
            raise BynameError("give the files to add, or - for standard input")
        say("No INPUT (- is standard input): bringing the project up to date.")
    given = [*(inputs or ()), *map(Path, reading.articles)]
    if not no_report:
        report = _report_path(report, reports.beside(path), project, [*given, *(kb or ())])
    changes = project.add(
        inputs or (),
        reading=reading,
        notes=printed_notes(),
        kb=[] if no_kb else kb or None,
        lang=lang,
        method=method,
        workers=workers,
        cluster=cluster,
        progress=options.progress,
    )
    failure = None
    if fetch:
        _tell(changes, otherwise=[])
        failure = fetching.fetch_wanted(project, api, contact, fetch_seconds)
        changes = project.add(workers=workers, cluster=cluster, progress=options.progress)
    try:
        if report:
            from byname.report import write_report

            write_report(project, report, authors=authors)
            for other, named in project.reports(withdrawn=True).items():
                write_report(project, other, authors=named)
    finally:  # the project has changed, whatever becomes of the report
        _tell(changes, otherwise=[] if fetch else ["Nothing changed."])
    from byname.cli.leaders import show_leaders  # Polars is slow to import

    leaders = show_leaders(project)
    if not fetch:
        fetching.suggest_fetching(project, leaders)
    if report:
        say(f"Report: {report}")
    if failure:
        raise BynameError(f"the comments are added, but --fetch did not finish: {failure}")


def _report_path(given: Path | None, default: Path, project: Project, inputs: list[Path]) -> Path:
    """Checks the report's place before the work rather than after it."""
    report = given or default
    refuse_overwriting(report, inputs, project=project)
    if report.resolve() == project.path.resolve() or report.is_dir():
        raise BynameError(f"the report cannot go to {report}; give --report FILE.html")
    if not report.parent.is_dir():
        raise BynameError(f"there is no folder {report.parent}")
    if not given and report.exists() and kind_of(report) != "report":
        raise BynameError(f"{report} is no byname report; move it, or give --report FILE.html")
    return report


def _tell(changes: Changes, otherwise: list[str]) -> None:
    for line in [*_arrived(changes), *told(changes)] or otherwise:
        say(line)


def _arrived(c: Changes) -> Iterator[str]:
    if c.new_threads or c.new_comments:
        known = f" ({c.known_comments:,} were there already)" if c.known_comments else ""
        threads, comments = count(c.new_threads, "thread"), count(c.new_comments, "comment")
        yield f"Added {threads} and {comments}{known}."
    elif c.known_comments and not (c.edited_posts or c.linked_threads):
        yield f"Nothing changed: {count(c.known_comments, 'comment')} already in the project."
    if c.moved_comments:
        yield f"Moved {count(c.moved_comments, 'comment')} to the thread that the file now gives."
    if c.edited_posts:
        yield f"Replaced {count(c.edited_posts, 'post')} that came back edited."
    if c.forgotten_posts:
        yield f"Left out {count(c.forgotten_posts, 'post')} that the project was told to forget."
