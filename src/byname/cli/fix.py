"""`byname fix`."""

from pathlib import Path
from typing import Annotated

import typer

from byname.cli.projects import ProjectFile, count, say
from byname.project import Project
from byname.store import Correction, Scope

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    help="Correct a project. A correction holds everywhere, or in one thread, post or mention, "
    "and outlives reruns and new bases.",
)

_TARGET = "An id, a name, a page such as nl:Title or its address, or local:Name."
_SPELLING = "The words, in any letter case."

Spelling = Annotated[str, typer.Argument(help=_SPELLING)]
Known = Annotated[str, typer.Argument(help="An entity of the project: its id or its name.")]
Target = Annotated[str, typer.Argument(help=_TARGET)]
Thread = Annotated[str | None, typer.Option(metavar="ID", help="Only in this thread.")]
Post = Annotated[str | None, typer.Option(metavar="ID", help="Only in this post.")]
Start = Annotated[
    int | None,
    typer.Option(metavar="N", min=0, help="Only the mention at this offset of the post."),
]
Only = Annotated[str | None, typer.Option(metavar="ID", help="Only this entity's mentions.")]
Exact = Annotated[bool, typer.Option("--exact", help="Match letter case and diacritics.")]
Type = Annotated[str | None, typer.Option(help="PER, ORG, LOC or MISC; by default the entity's.")]
By = Annotated[str | None, typer.Option(metavar="NAME", help="Who decided; by default you.")]


@app.command()
def link(
    path: ProjectFile, spelling: Spelling, to: Target, thread: Thread = None,
    post: Post = None, start: Start = None, entity: Only = None, exact: Exact = False,
    type: Type = None, by: By = None,
) -> None:  # fmt: skip
    """Link the mentions with a spelling to an entity."""
    fix, scope = Project(path).fix, Scope(thread, post, start)
    _made(path, fix.link(spelling, to, scope, entity=entity, exact=exact, type=type, by=by))


@app.command()
def not_name(
    path: ProjectFile, spelling: Annotated[str | None, typer.Argument(help=_SPELLING)] = None,
    thread: Thread = None, post: Post = None, start: Start = None, entity: Only = None,
    exact: Exact = False, by: By = None,
) -> None:  # fmt: skip
    """Mark a spelling, or all mentions of an entity, as no name."""
    scope = Scope(thread, post, start)
    _made(path, Project(path).fix.not_name(spelling, scope, entity=entity, exact=exact, by=by))


@app.command()
def merge(
    path: ProjectFile, entity: Known, into: Target, thread: Thread = None, post: Post = None,
    start: Start = None, by: By = None,
) -> None:  # fmt: skip
    """Give an entity's mentions to another."""
    _made(path, Project(path).fix.merge(entity, into, Scope(thread, post, start), by=by))


@app.command()
def split(
    path: ProjectFile, entity: Known,
    spelling: Annotated[str | None, typer.Option(help="Only mentions spelt so.")] = None,
    name: Annotated[str | None, typer.Option(help="The new entity's name.")] = None,
    thread: Thread = None, post: Post = None, start: Start = None, exact: Exact = False,
    by: By = None,
) -> None:  # fmt: skip
    """Make a new entity of some of an entity's mentions."""
    fix, scope = Project(path).fix, Scope(thread, post, start)
    _made(path, fix.split(entity, scope, spelling=spelling, name=name, exact=exact, by=by))


@app.command()
def rename(
    path: ProjectFile, entity: Known, name: Annotated[str, typer.Argument(help="Its new name.")],
    thread: Thread = None, post: Post = None, start: Start = None, by: By = None,
) -> None:  # fmt: skip
    """Show an entity under another name. In one thread or post, that splits it."""
    _made(path, Project(path).fix.rename(entity, name, Scope(thread, post, start), by=by))


@app.command()
def add(
    path: ProjectFile, spelling: Spelling,
    to: Annotated[str | None, typer.Argument(help=_TARGET)] = None,
    thread: Thread = None, post: Post = None, start: Start = None, exact: Exact = False,
    type: Type = None, by: By = None,
) -> None:  # fmt: skip
    """Add a missed spelling: a mention wherever those words stand."""
    scope = Scope(thread, post, start)
    _made(path, Project(path).fix.add(spelling, to, scope, exact=exact, type=type, by=by))


@app.command()
def undo(
    path: ProjectFile,
    number: Annotated[int | None, typer.Argument(help="From the log; by default the last.")] = None,
    by: By = None,
) -> None:
    """Take a correction back."""
    undone = Project(path).fix.undo(number, by=by)
    say(f"Undid correction {undone.id}: {undone}.")
    _mind_report(path)


@app.command()
def log(path: ProjectFile) -> None:
    """List the corrections: who made each, when, and whether it applies."""
    corrections = Project(path).fix.log()
    for c in corrections:
        state = {
            "active": count(c.mentions, "mention"),
            "stale": "stale: what it was about is edited or gone",
            "undone": f"undone by {c.undone_by} at {c.undone_at}",
        }[c.state]
        say(f"{c.id:>3}  {c.made_at}  {c.made_by}  {c}  [{state}]")
    if not corrections:
        say("No corrections yet.")


def _made(path: Path, correction: Correction) -> None:
    say(f"Correction {correction.id}: {correction}, for {count(correction.mentions, 'mention')}.")
    _mind_report(path)


def _mind_report(path: Path) -> None:
    if Project(path).reports():
        say(f"To see it in the report: byname report {path}")
