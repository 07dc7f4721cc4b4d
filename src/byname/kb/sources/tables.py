"""A base from a folder of tables, or from one table of a user's own entities."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from pathlib import Path

from byname.errors import BynameError
from byname.ids import PIVOT
from byname.kb.progress import Progress
from byname.kb.sources import is_table
from byname.kb.sources.graph import add_graph, add_neighbours_words
from byname.kb.sources.rows import entity_rows, link_rows, name_rows
from byname.kb.values import OWN, About, Entry
from byname.kb.writer import NameRow, writing
from byname.parallel import without_collection
from byname.read.formats.source import error_at
from byname.text import languages


@without_collection()
def build_from_tables(
    source: Path,
    path: Path,
    *,
    lang: str | None = None,
    version: str = "",
    progress: Progress | None = None,
) -> None:
    """Writes a base to `path` from a table of entities or a folder of tables.

    With `lang`, the titles are pages of that Wikipedia. Without, they are the user's own entities.
    Raises BynameError if a table is not valid.
    """
    progress = progress or Progress()
    tables = _tables_in(source) if source.is_dir() else {"entities": source}
    if not lang and source.is_dir() and source.resolve().name in languages():
        lang = source.resolve().name
    progress.stage("Reading")
    entries, aliases = _read_entities(
        tables["entities"], is_own=not lang, alone=not source.is_dir()
    )
    lang = lang or (_language(entries, source) if source.is_dir() else OWN)
    numbers = _Numbers(entries)
    progress.stage("Writing")
    with writing(path, About(lang, "tables", version=version)) as writer:
        writer.add_pages(entries)
        writer.add_names(numbers.of_names(aliases))
        if "names" in tables:
            writer.add_names(numbers.of_names(name_rows(tables["names"])))
        if "links" in tables:
            graphs = add_graph(writer, numbers.of_links(link_rows(tables["links"])))
            add_neighbours_words(writer, entries, lang, *graphs)
    if numbers.unknown:
        progress.note(
            f"Rows left out because a title is not among the entities: {numbers.unknown:,}, "
            f"such as {numbers.example!r}."
        )


def _tables_in(folder: Path) -> dict[str, Path]:
    tables: dict[str, Path] = {}
    for file in sorted(filter(is_table, folder.iterdir())):
        name = file.name.partition(".")[0].lower()
        if name in ("entities", "names", "links") and tables.setdefault(name, file) != file:
            raise BynameError(f"{folder} has both {tables[name].name} and {file.name}; keep one")
    if "entities" not in tables:
        raise BynameError(f"{folder} has no table entities.tsv; for dumps or bases, name the files")
    return tables


def _read_entities(
    path: Path, *, is_own: bool, alone: bool
) -> tuple[list[Entry], list[tuple[str, str, str, int]]]:
    """The entities, most popular first, and their aliases. Rows with one title are one entity."""
    entries: dict[str, Entry] = {}
    aliases = []
    for line, entry, names in entity_rows(path, alone=alone):
        earlier = entries.setdefault(entry.title, entry)
        if earlier is not entry:
            if is_own and any(
                a and b and a != b for a, b in zip(_marks(earlier), _marks(entry), strict=True)
            ):
                problem = (
                    f"a second {entry.title!r}; tell namesakes apart, as in '{entry.title} (mayor)'"
                )
                raise error_at(str(path), line, problem)
            entries[entry.title] = Entry._make(a or b for a, b in zip(earlier, entry, strict=True))
        aliases += [(name, entry.title, "alias", 1) for name in names]
    if not entries:
        raise BynameError(f"{path} lists no entities under its header")
    return sorted(entries.values(), key=attrgetter("popularity"), reverse=True), aliases


_marks = attrgetter("qid", "type", "description")


def _language(entries: list[Entry], folder: Path) -> str:
    """Tables with English titles throughout come from a Wikipedia."""
    english = [entry.english_title == entry.title for entry in entries if entry.english_title]
    if len(english) * 2 <= len(entries):
        return OWN
    if all(english):
        return PIVOT
    raise BynameError(
        f"the tables in {folder} do not say which Wikipedia they are from; "
        f"run `byname kb build {folder} -o FILE --lang LANGUAGE`"
    )


class _Numbers:
    """Turns titles into page numbers, and counts the rows whose title has none."""

    def __init__(self, entries: list[Entry]) -> None:
        self._of = {entry.title: number for number, entry in enumerate(entries, 1)}
        self.unknown, self.example = 0, ""

    def of_names(self, rows: Iterable[tuple[str, str, str, int]]) -> Iterator[NameRow]:
        for name, title, source, uses in rows:
            if page := self._of.get(title) or self._missed(title):
                yield name, page, source, uses

    def of_links(self, rows: Iterable[tuple[str, str]]) -> Iterator[tuple[int, int]]:
        for here, there in rows:
            source = self._of.get(here) or self._missed(here)
            if source and (target := self._of.get(there) or self._missed(there)):
                yield source, target

    def _missed(self, title: str) -> int | None:
        page = self._of.get(" ".join(title.split()))
        if not page:
            self.unknown, self.example = self.unknown + 1, self.example or title
        return page
