"""A project's tables and its network, in the formats that other programs read."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from byname.analysis import Query
from byname.errors import BynameError
from byname.files import replacing

if TYPE_CHECKING:
    from byname.project import Project

FORMATS = ("csv", "tsv", "parquet", "jsonl", "graphml")
NETWORK = "network"


def format_for(what: str, path: Path | None, given: str | None = None) -> str:
    """Returns the format `given`, else the one that the file's name tells, else CSV.

    Raises BynameError if `what` cannot be written in it.
    """
    suffix = path.suffix.lower().removeprefix(".") if path else ""
    chosen = (given or suffix or ("graphml" if what == NETWORK else "csv")).lower()
    chosen = "jsonl" if chosen == "ndjson" else chosen
    allowed = ("graphml",) if what == NETWORK else FORMATS[:-1]
    if chosen not in allowed:
        raise BynameError(
            f'cannot write {what} as "{chosen}"; end the file\'s name in, or give as --format, '
            f"one of: {', '.join(allowed)}"
        )
    return chosen


def save(
    project: "Project", what: str, path: str | Path, format: str | None = None, period: str = "day",
    **options: Any,
) -> None:  # fmt: skip
    """Writes a table or the network to a file, which appears only once it is whole.

    The options are those of `Project.table`. Raises BynameError if the file may not be replaced.
    """
    path = Path(path)
    format = format_for(what, path, format)
    with replacing(path, project=project) as partial, partial.open("wb") as file:
        write(project, what, file, format, period=period, **options)


def write(project: "Project", what: str, file: BinaryIO, format: str, **options: Any) -> None:
    """Writes one of the project's tables, or its network, to an open file."""
    from byname.analysis.pairs import network
    from byname.export.graphml import write_graphml
    from byname.export.tables import write_table

    if what == NETWORK:
        with project.database.reading() as db:
            nodes, edges = network(db, Query(**options))
        write_graphml(nodes, edges, file)
    else:
        write_table(project.table(what, **options), file, format)
