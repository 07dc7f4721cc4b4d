"""`kb build`: tells dumps from tables, and guards against losing a file."""

from collections.abc import Sequence
from pathlib import Path

from byname.errors import BynameError
from byname.kb.base import is_base
from byname.kb.progress import Progress
from byname.kb.sources import is_table
from byname.kb.values import check_edition


def build_base(
    sources: Sequence[Path],
    path: Path,
    *,
    lang: str | None = None,
    progress: Progress | None = None,
) -> None:
    """Writes a base from one wiki's dump files, a folder of tables, or a table of entities.

    Raises BynameError if a source is missing or cannot be read, or a table comes with other
    sources.
    """
    lang, progress = lang and check_edition(lang), progress or Progress()
    sources = list({source.resolve(): source for source in sources}.values())
    for source in sources:
        if not source.exists():
            raise BynameError(f"there is no file or folder {source}")
    _check_output(path)
    tables = [source for source in sources if source.is_dir() or is_table(source)]
    if tables and len(sources) > 1:
        raise BynameError(f"build {tables[0]} on its own; --kb can be given more than once")
    if tables:
        from byname.kb.sources.tables import build_from_tables

        build_from_tables(tables[0], path, lang=lang, progress=progress)
    else:
        from byname.kb.dump.build import build_from_dumps

        build_from_dumps(sources, path, lang=lang, progress=progress)


def _check_output(path: Path) -> None:
    """Refuses now what would otherwise fail, or destroy a dump, after an hour's work."""
    if not path.parent.is_dir():
        raise BynameError(f"cannot write {path.name}: there is no folder {path.parent}")
    if path.exists() and not path.is_file():
        raise BynameError(f"{path} is no ordinary file; give a file name such as en.kb")
    if path.exists() and path.stat().st_size and path.suffix != ".kb" and not is_base(path):
        raise BynameError(f"{path} is no knowledge base, and would be lost; give another file")
