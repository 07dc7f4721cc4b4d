"""`byname eval`."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from byname.cli import options
from byname.errors import BynameError
from byname.read import json_lines

app = typer.Typer(add_completion=False)

Records = list[dict[str, Any]]


@app.command()
def evaluate(
    gold: Annotated[Path, typer.Argument(help="Labelled threads, or documents with persons.")],
    predicted: Annotated[Path, typer.Argument(help="The output of link or people.")],
    against: Annotated[
        Path | None, typer.Option(metavar="OTHER", help="Test the difference with another run.")
    ] = None,
    kb: options.Kb = None,
    at: Annotated[int, typer.Option(metavar="N", min=1, help="For entity precision at N.")] = 10,
    errors: Annotated[bool, typer.Option("--errors", help="List the errors, by kind.")] = False,
) -> None:
    """Score a run against labels, with both papers' measures. Prints one JSON object."""
    wanted, given = _records(gold), _records(predicted)
    other = _records(against) if against else None
    if not wanted:
        raise BynameError(f"{gold} is empty")
    if "persons" in wanted[0]:
        from byname.evaluate.people import report

        result = report(wanted, given, other)
    else:
        result = _score_links(wanted, given, other, kb or [], at, errors)
    print(json.dumps(result, indent=2 if sys.stdout.isatty() or errors else None))


def _records(path: Path) -> Records:
    return [record for _, record in json_lines(path)]


def _score_links(
    gold: Records, predicted: Records, other: Records | None, kb: list[Path], at: int, errors: bool
) -> dict[str, Any]:
    from byname.evaluate import links
    from byname.evaluate.forms import scored
    from byname.kb import Bases

    bases = Bases(kb, starter=not kb)
    wanted, given = scored(gold, bases, gold=True), scored(predicted, bases, gold=False)
    if {str(thread.get("id")) for thread in gold}.isdisjoint(str(t.get("id")) for t in predicted):
        raise BynameError("the two files share no thread id; are they about the same threads?")
    result = links.report(wanted, given, at=at)
    if other is not None:
        rival = scored(other, bases, gold=False)
        result["against"] = links.report(wanted, rival, at=at)
        result["mcnemar"] = links.mcnemar(wanted, given, rival)
    if errors:
        listed: dict[str, Records] = {kind: [] for kind in result["errors"]}
        for kind, place, surface, right, wrong in links.errors(wanted, given):
            fields = {"surface": surface, "gold": right, "predicted": wrong}
            listed[kind].append(place._asdict() | fields)
        result["error_list"] = listed
    return result
