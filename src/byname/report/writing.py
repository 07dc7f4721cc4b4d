"""Writing the report, a part at a time, so that memory does not grow with the project."""

from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from byname.project import reports
from byname.report import page
from byname.report.packing import Packer, packed

if TYPE_CHECKING:
    from byname.project import Project


def write_report(project: "Project", path: str | Path, *, authors: bool = False) -> None:
    """Writes a project's report. Commenters' names are in it only with `authors`."""
    with project.writing_report(Path(path), authors=authors) as file:
        file.writelines(report_of(project, authors=authors))


def report_of(project: "Project", *, authors: bool = False) -> Iterator[bytes]:
    """Yields the report's file in pieces. Commenters' names are in it only with `authors`."""
    yield from reports.signed(_content(project, authors=authors))
    yield page.CLOSING.encode()


def _content(project: "Project", *, authors: bool) -> Iterator[bytes]:
    title, packer = title_of(project), Packer(authors=authors)
    yield page.opening(title, page.WEB / "report.js").encode()
    with project.database.reading() as db:
        plan = list(packer.plan(db))
        for number, (_, threads) in enumerate(plan):
            part = packer.part(db, threads)
            yield _block(str(number), part.columns)
            for place, texts in enumerate(part.pages):
                yield _block(f"{number}/{place}", texts)
        head = packer.head(db, title) | packer.columns(db) | {"parts": list(range(len(plan)))}
        yield _block("head", packed(head))


def title_of(project: "Project") -> str:
    """Returns the project's file name without its suffix, and with `?` for what is not UTF-8."""
    return project.path.name.removesuffix(".byname").encode(errors="replace").decode()


def _block(name: str, data: bytes) -> bytes:
    """An element with data, in base 64 so that no text in it can close the element."""
    return b'<script type="text/plain" id="data/%b">%b</script>\n' % (
        name.encode(),
        b64encode(data),
    )
