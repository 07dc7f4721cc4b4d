"""`byname kb`: make, get and look into knowledge bases."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from byname.cli.fetching import KEPT, WIKIPEDIA, Api, Contact, tell_fetched
from byname.cli.kb_output import (
    base_row,
    candidate_records,
    long_job,
    print_candidates,
    print_table,
)
from byname.cli.options import Kb, write_json_lines
from byname.cli.options import progress as counting
from byname.cli.reading import Inputs, printed_notes, with_read_options
from byname.cli.summary import plain
from byname.errors import BynameError
from byname.files import refuse_overwriting
from byname.kb import OWN, Bases, KnowledgeBase
from byname.kb.opening import bases_folder, installed, open_starter
from byname.read import ReadOptions, read

app = typer.Typer(
    add_completion=False, no_args_is_help=True, help="Make, get and look into knowledge bases."
)


@app.command()
def build(
    sources: Annotated[
        list[Path],
        typer.Argument(metavar="SOURCE...", help="One wiki's dump files, or a folder of tables."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="PATH", help="The new base.")],
    lang: Annotated[
        str | None,
        typer.Option(metavar="L", help="The Wikipedia edition that the titles are from."),
    ] = None,
) -> None:
    """Make a base from Wikipedia's dumps or from tables."""
    from byname.kb.building import build_base

    with long_job("any earlier base is as it was") as progress:
        refuse_overwriting(output, sources, replaces="knowledge base")
        build_base(sources, output, lang=lang, progress=progress)
    _report(output)


@app.command()
def get(
    lang: Annotated[str, typer.Argument(metavar="LANG", help="An edition, such as en, nl or it.")],
    mirror: Annotated[
        str, typer.Option(metavar="URL", help="A server with Wikimedia's dumps.")
    ] = "https://dumps.wikimedia.org",
    contact: Contact = None,
    keep: Annotated[bool, typer.Option("--keep", help="Keep the dump's files.")] = False,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Do not ask before downloading.")
    ] = False,
) -> None:
    """Download the newest dump of a Wikipedia, and install a base made from it."""
    from byname.kb.net.get import get_base

    def agrees() -> bool:
        return yes or not sys.stdin.isatty() or typer.confirm("Download it?", True, err=True)

    with long_job("run it again to carry on; any earlier base is as it was") as progress:
        path = get_base(lang, mirror, progress=progress, agrees=agrees, contact=contact, keep=keep)
    if path:
        _report(path)


@app.command()
@with_read_options
def fetch(
    inputs: Inputs = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="PATH", help="Add to this base, not an installed one."
        ),
    ] = None,
    lang: Annotated[
        str | None, typer.Option(metavar="L", help="Ask this edition, not each thread's own.")
    ] = None,
    api: Api = WIKIPEDIA,
    contact: Contact = None,
    kb: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="PATH", help="A table of your own entities, whose names are not sent."
        ),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="List the names, and send nothing.")
    ] = False,
    *,
    reading: ReadOptions,
) -> None:
    """Ask Wikipedia about just the names in your input, and keep the answers for offline use."""
    from byname.kb.net.answers import Answers, fetched_path
    from byname.kb.net.fetch import fetch_names
    from byname.project.lookup import names_in

    with counting("threads") as advance:
        threads = read(inputs or ["-"], reading, printed_notes())
        names, withheld = names_in(threads, kb or [], lang, advance)
    if output and len(names) > 1:
        raise BynameError(
            f"the input is in {' and '.join(names)}, and a base holds one language; "
            "give --lang, or leave out -o to install one base for each"
        )
    if not names:
        print("The input has no names to ask for.", file=sys.stderr)
    for edition, found in names.items():
        path = output or fetched_path(edition)
        if dry_run:
            answers = Answers.load(path, edition)
            for title in sorted({t for question in found for t in answers.new_titles(question)}):
                print(f"{edition}\t{plain(title)}")
            continue
        if not output:
            path.parent.mkdir(parents=True, exist_ok=True)
        with long_job(KEPT, "names") as progress:
            fetched = fetch_names(
                found,
                edition,
                path,
                api,
                contact=contact,
                progress=progress,
                withheld=withheld.title,
            )
        tell_fetched(fetched, edition)
        _report(path)


@app.command()
def lookup(
    name: Annotated[str, typer.Argument(metavar="NAME", help="In any letter case.")],
    kb: Kb = None,
    lang: Annotated[
        str | None,
        typer.Option(metavar="L", help="The language to prefer; by default the first base's."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Write JSON Lines.")] = False,
) -> None:
    """Show what a name can mean."""
    bases = Bases(kb or ())
    lang = (lang or next(base.lang for base in bases.all if base.lang != OWN)).lower()
    records = candidate_records(bases, name, lang)
    if not records:
        print(f"No base knows {name!r}.", file=sys.stderr)
    elif as_json:
        write_json_lines(records, None)
    else:
        print_candidates(records)


@app.command("list")
def list_bases() -> None:
    """Show the installed bases, which every command uses."""
    rows = []
    for path in installed():
        try:
            rows.append(base_row(KnowledgeBase(path), str(path)))
        except BynameError as error:
            print(f"byname: {error}", file=sys.stderr)
    rows += [base_row(base, "bundled") for base in open_starter()]
    print_table(["language", "from", "date", "entities", "size", "file"], rows)
    if not installed():
        print(f"None is installed in {bases_folder()}; see `byname kb get`.", file=sys.stderr)


def _report(path: Path) -> None:
    with KnowledgeBase(path) as base:
        about = base.about
    kind = f"{'page' if about.pages == 1 else 'pages'} in {about.lang}"
    if about.lang == OWN:
        kind = "of your own entities (give --lang if they are Wikipedia's pages)"
    print(f"{path} has {about.pages:,} {kind}.", file=sys.stderr)
