"""The columns that users add to a table of their own entities, such as `party`."""

from pathlib import Path

from byname.kb.sources.rows import ENTITY_HEADERS, entity_rows
from byname.model import Value
from byname.read.fields.cells import typed
from byname.read.formats.source import open_source
from byname.read.formats.table import column_key
from byname.read.formats.tables import open_tables


def own_columns(path: Path) -> dict[str, dict[str, Value]]:
    """Returns the filled cells outside the name, aliases, type and QID, by the entity's name.

    Of several rows for one entity, the first that fills a cell counts. Raises BynameError if the
    file is no table of entities.
    """
    titles = [entry.title for _, entry, _ in entity_rows(path, alone=True)]
    headers = {role: list(map(column_key, names)) for role, names in ENTITY_HEADERS.items()}
    known = {key for keys in headers.values() for key in keys}
    columns: dict[str, dict[str, Value]] = {title: {} for title in titles}
    with open_source(path, None) as source:
        for table in open_tables(source, known):
            present = list(map(column_key, table.header))
            used = {
                role: next((key for key in keys if key in present), None)
                for role, keys in headers.items()
                if role != "description"
            }
            if not used["title"]:
                continue
            rows = [cells for _, _, cells in table.rows]
            for at, name in enumerate(table.header):
                if name and present[at] not in used.values():
                    values = typed(name, [cells[at] for cells in rows])
                    for title, value in zip(titles, values, strict=True):
                        if value is not None:
                            columns[title].setdefault(name, value)
            break
    return columns
