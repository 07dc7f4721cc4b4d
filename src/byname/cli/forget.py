"""`byname forget`."""

from pathlib import Path
from typing import Annotated

import typer

from byname.cli.options import progress
from byname.cli.projects import ProjectFile, count, say
from byname.errors import BynameError
from byname.project import Project

app = typer.Typer(add_completion=False)


@app.command()
def forget(
    path: ProjectFile,
    author: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A commenter to erase. Repeatable.")
    ] = None,
    thread: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="A thread to erase. Repeatable.")
    ] = None,
) -> None:
    """Erase an author's or a thread's text for good, and keep it out of later runs."""
    if not author and not thread:
        raise BynameError("say what to forget, with --author NAME or --thread ID")
    project = Project(path)
    rewritten = list[Path]()

    def rewrite(report: Path, authors: bool) -> None:
        from byname.report import write_report

        write_report(project, report, authors=authors)
        rewritten.append(report)

    changes = project.forget(
        authors=author or (), threads=thread or (), progress=progress, rewrite=rewrite
    )
    say(f"Erased {count(changes.forgotten_posts, 'post')}; later runs leave them out.")
    if changes.blanked_posts:
        say(f"Blanked quotations of them in {count(changes.blanked_posts, 'other post')}.")
    if changes.erased_corrections:
        say(f"Erased {count(changes.erased_corrections, 'correction')} about them alone.")
    for report in rewritten:
        say(f"Rewrote {report}.")
    say("Your input files, exports and copies of the report still hold the text.")
