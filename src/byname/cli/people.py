"""`byname people`."""

from pathlib import Path
from typing import Annotated

import typer

from byname.cli import options
from byname.files import refuse_overwriting

app = typer.Typer(add_completion=False)


@app.command()
def people(
    documents: Annotated[
        Path, typer.Argument(metavar="DOCS.jsonl", help="Lines with name, id, text and maybe lang.")
    ],
    output: options.Output = None,
    method: Annotated[
        str, typer.Option(metavar="M", help="default, paper, all-in-one or one-in-one.")
    ] = "default",
    kb: options.Kb = None,
    lang: options.Lang = None,
    phonebook: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A table of name and count; by default an estimate."),
    ] = None,
    diameter_rare: Annotated[
        float, typer.Option(metavar="D", help="For paper: for a name listed fewer than 3 times.")
    ] = 0.98,
    diameter_common: Annotated[
        float, typer.Option(metavar="D", help="For paper: for the other names.")
    ] = 0.90,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="Of the input files, if not UTF-8.")
    ] = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
) -> None:
    """Say which documents that mention a name are about the same person."""
    from byname.people.cluster import cluster_people
    from byname.people.inputs import read_documents, read_phonebook

    refuse_overwriting(output, [documents, *filter(None, [phonebook]), *(kb or [])])
    listed = read_phonebook(phonebook, encoding) if phonebook else None
    given = list(read_documents(documents, encoding))
    with options.progress("documents", len(given)) as advance:
        answers = cluster_people(
            given, method=method, kb=kb or [], lang=lang, phonebook=listed,
            diameters=(diameter_rare, diameter_common), workers=workers, cluster=cluster,
            progress=advance,
        )  # fmt: skip
    options.write_json_lines(answers, output)
