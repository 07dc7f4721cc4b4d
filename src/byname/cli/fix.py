"""`byname fix`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from byname.cli.projects import ProjectFile, count, say
from byname.project import Project
from byname.project.drafting import FixRequest
from byname.project.preview import Preview
from byname.store import Scope

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    help="Correct a project. A correction holds everywhere, or in one thread, post or mention, "
    "and outlives reruns and new bases.",
)

_TARGET = "An id, a name, a page such as nl:Title or its address, or local:Name."
_SPELLING = "The words, in any letter case."

Spelling = Annotated[str, typer.Argument(help=_SPELLING)]
Existing = Annotated[str, typer.Argument(help="An entity of the project: its id or its name.")]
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
DryRun = Annotated[bool, typer.Option("--dry-run", help="Only show what it would take in.")]
By = Annotated[str | None, typer.Option(metavar="NAME", help="Who decided; by default you.")]


@app.command()
def link(
    path: ProjectFile, spelling: Spelling, to: Target, thread: Thread = None,
    post: Post = None, start: Start = None, entity: Only = None, exact: Exact = False,
    type: Type = None, by: By = None, dry_run: DryRun = False,
) -> None:  # fmt: skip
    """Link the mentions with a spelling to an entity."""
    scope = Scope(thread, post, start)
    request = FixRequest("link", scope, spelling, entity, to, type=type, exact=exact, by=by)
    _make(path, request, dry_run)


@app.command()
def not_name(
    path: ProjectFile, spelling: Annotated[str | None, typer.Argument(help=_SPELLING)] = None,
    thread: Thread = None, post: Post = None, start: Start = None, entity: Only = None,
    exact: Exact = False, by: By = None, dry_run: DryRun = False,
) -> None:  # fmt: skip
    """Mark a spelling, or all mentions of an entity, as no name."""
    scope = Scope(thread, post, start)
    _make(path, FixRequest("not-name", scope, spelling, entity, exact=exact, by=by), dry_run)


@app.command()
def merge(
    path: ProjectFile, entity: Existing, into: Target, thread: Thread = None, post: Post = None,
    start: Start = None, by: By = None, dry_run: DryRun = False,
) -> None:  # fmt: skip
    """Give an entity's mentions to another."""
    scope = Scope(thread, post, start)
    _make(path, FixRequest("merge", scope, entity=entity, to=into, by=by), dry_run)


@app.command()
def split(
    path: ProjectFile, entity: Existing,
    spelling: Annotated[str | None, typer.Option(help="Only mentions spelt so.")] = None,
    name: Annotated[
        str | None, typer.Option(help="The new entity's name, or that of an earlier split.")
    ] = None,
    thread: Thread = None, post: Post = None, start: Start = None, exact: Exact = False,
    by: By = None, dry_run: DryRun = False,
) -> None:  # fmt: skip
    """Make a new entity of some of an entity's mentions."""
    scope = Scope(thread, post, start)
    request = FixRequest("split", scope, spelling, entity, name=name, exact=exact, by=by)
    _make(path, request, dry_run)


@app.command()
def rename(
    path: ProjectFile, entity: Existing, name: Annotated[str, typer.Argument(help="Its new name.")],
    thread: Thread = None, post: Post = None, start: Start = None, by: By = None,
) -> None:  # fmt: skip
    """Show an entity under another name. In one thread or post, that splits it."""
    _make(path, FixRequest("rename", Scope(thread, post, start), entity=entity, name=name, by=by))


@app.command("type")
def set_type(
    path: ProjectFile, entity: Existing,
    type: Annotated[str, typer.Argument(help="PER, ORG, LOC or MISC.")], by: By = None,
) -> None:  # fmt: skip
    """Give an entity another type."""
    _make(path, FixRequest("type", entity=entity, type=type, by=by))


@app.command()
def add(
    path: ProjectFile, spelling: Spelling,
    to: Annotated[str | None, typer.Argument(help=_TARGET)] = None,
    thread: Thread = None, post: Post = None, start: Start = None,
    exact: Annotated[
        bool | None,
        typer.Option(
            "--exact/--any-case",
            help="Match letter case and diacritics, or not. By default only if the spelling is "
            "an ordinary word in lower case, as May is.",
        ),
    ] = None,
    type: Type = None, by: By = None, dry_run: DryRun = False,
) -> None:  # fmt: skip
    """Add a missed spelling: a mention wherever those words stand."""
    scope = Scope(thread, post, start)
    _make(path, FixRequest("add", scope, spelling, to=to, type=type, exact=exact, by=by), dry_run)


@app.command("import")
def import_file(
    path: ProjectFile,
    file: Annotated[Path, typer.Argument(help="From `byname export PROJECT corrections`.")],
) -> None:
    """Make the corrections in a file, such as another project's."""
    made, known, undone, skipped = Project(path).fix.import_file(file)
    say(f"Made {count(len(made), 'correction')}.")
    for correction in made:
        if not correction.mentions:
            say(f"  {correction.id}: {correction} applies to nothing yet.")
    if known or undone:
        say(f"Passed over {known:,} that the project has, and {undone:,} that were undone.")
    for line, reason in skipped.items():
        say(f"Left out line {line}: {reason}")
    _mind_report(path)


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


def _make(path: Path, request: FixRequest, dry_run: bool = False) -> None:
    fix = Project(path).fix
    is_wide = request.scope.post is None and request.kind not in ("rename", "type")
    if dry_run or is_wide:
        preview = fix.preview(request)
        for line in _previewed(preview) if dry_run or preview.examples else ():
            say(line, file=sys.stdout if dry_run else sys.stderr)
    correction = preview.correction if dry_run else fix.make(request)
    if correction.warning:
        say(correction.warning, file=sys.stderr)
    if dry_run:
        say(f"Not saved: {correction}.")
        return
    say(f"Correction {correction.id}: {correction}, for {count(correction.mentions, 'mention')}.")
    _mind_report(path)


def _previewed(preview: Preview) -> Iterator[str]:
    typed = ", ".join(f"{words} ×{n:,}" for words, n in preview.surfaces.most_common(8))
    yield f"It takes in {count(preview.correction.mentions, 'mention')}{': ' * bool(typed)}{typed}"
    for before, words, after in (example.excerpt() for example in preview.examples):
        yield f"  {before:>40}[{words}]{after}"


def _mind_report(path: Path) -> None:
    if Project(path).reports():
        say(f"To see it in the report: byname report {path}")
