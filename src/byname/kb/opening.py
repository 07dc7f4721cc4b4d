"""Where bases are kept, and how tables become a base the first time that they are used."""

import atexit
import hashlib
import os
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from byname.errors import BynameError
from byname.kb.base import KnowledgeBase
from byname.kb.sources import STARTER_TABLES, is_table, starter_languages

if TYPE_CHECKING:
    from byname.kb.index import Index

COMPILED = STARTER_TABLES / "compiled"  # made when the package is built

_RECIPE = ("schema.py", "writer.py", "derived.py", "describing.py", "index.py", "indexing.py")
_BUILDING = threading.Lock()  # threads of one process would share a partial file


def bases_folder() -> Path:
    """Returns the folder of the installed bases, which every command uses without being told."""
    home = os.environ.get("BYNAME_HOME")
    return (Path(home) if home else platformdirs.user_data_path("byname")) / "bases"


def cache_folder() -> Path:
    """Returns the folder for everything that can be made or downloaded again."""
    home = os.environ.get("BYNAME_HOME")
    return Path(home) / "cache" if home else platformdirs.user_cache_path("byname")


def installed() -> list[Path]:
    """Returns the installed bases' paths. `nl.kb`, from a dump, comes before `nl.fetched.kb`."""
    paths = (path for path in bases_folder().glob("*.kb") if not path.name.startswith("."))
    return sorted(paths, key=lambda path: (len(path.suffixes), path.name))


def open_all(paths: Iterable[Path], *, starter: bool) -> Iterator[KnowledgeBase]:
    """Yields the bases at `paths`, then the installed ones, then the starter's if wanted."""
    yield from map(open_base, [*paths, *installed()])
    if starter:
        yield from open_starter()


def open_starter() -> Iterator[KnowledgeBase]:
    """Yields the starter's base for each language: as compiled, or anew if its tables changed."""
    for lang, content in _starter_contents().items():
        compiled = COMPILED / f"{lang}-{_version(content)}.kb"
        if compiled.exists():
            yield KnowledgeBase(compiled)
        else:
            yield _cached(f"{STARTER_TABLES} {lang}", content, partial(_build_starter, lang))


def compile_starter() -> None:
    """Puts the starter's bases in the package, so that the first run need not build them."""
    COMPILED.mkdir(exist_ok=True)
    outdated = set(COMPILED.iterdir())
    for lang, content in _starter_contents().items():
        if (path := COMPILED / f"{lang}-{_version(content)}.kb") not in outdated:
            _build_starter(lang, path, _version(content))
        outdated.discard(path)
    for path in outdated:
        path.unlink()


def _starter_contents() -> dict[str, str]:
    content = _digest(sorted(STARTER_TABLES.glob("*.tsv")))
    return {lang: content + lang for lang in starter_languages()}


def open_index(base: KnowledgeBase) -> "Index":
    """Returns a base's index. That of a base from an earlier byname is made once, in the cache."""
    from byname.kb.index import VERSION, Index

    has_index = base.query("SELECT 1 FROM sqlite_master WHERE name = 'index_about'")
    if not has_index or base.query("SELECT version FROM index_about") != [(VERSION,)]:
        build = partial(_build_index, base)
        base = _cached(f"index of {base.path}", f"{base.version} {VERSION}", build, recipe="")
    return Index(base.query)


def open_base(path: Path) -> KnowledgeBase:
    """Returns the base in a file, or the cached one built from a table or a folder of tables.

    Raises BynameError if the path does not exist or holds none of these.
    """
    if not path.exists():
        raise BynameError(
            f"there is no knowledge base {path}; `byname kb list` shows what there is"
        )
    if path.is_dir():
        files = sorted(filter(is_table, path.iterdir()))
        names = [path.resolve().name, *(file.name for file in files)]
        return _cached(str(path), f"{names} {_digest(files)}", partial(_build_tables, path))
    if is_table(path):
        return _cached(str(path), _digest([path]), partial(_build_tables, path))
    return KnowledgeBase(path)


def _digest(files: list[Path]) -> str:
    digests = []
    for path in files:
        with path.open("rb") as file:
            digests.append(hashlib.file_digest(file, "sha256").hexdigest())
    return " ".join(digests)


@cache
def _recipe() -> str:
    """The code that turns tables into a base, so that a new byname makes its own."""
    here = Path(__file__).parent
    return _digest([*(here / name for name in _RECIPE), *sorted(here.glob("sources/*.py"))])


def _version(content: str, recipe: str | None = None) -> str:
    recipe = _recipe() if recipe is None else recipe
    return hashlib.sha256(os.fsencode(f"{recipe} {content}")).hexdigest()[:16]


def _cached(
    source: str, content: str, build: Callable[[Path, str], None], recipe: str | None = None
) -> KnowledgeBase:
    """Builds once for each content. Processes that race each write a whole, equal file."""
    slot = hashlib.sha256(os.fsencode(source)).hexdigest()[:12]
    version = _version(content, recipe)
    path = cache_folder() / f"{slot}-{version}.kb"
    with suppress(BynameError, OSError):  # missing or damaged
        return KnowledgeBase(path)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    if not os.access(path.parent, os.W_OK | os.X_OK):
        path = Path(tempfile.mkdtemp(prefix="byname-")) / path.name
        atexit.register(shutil.rmtree, path.parent, ignore_errors=True)
    with _BUILDING:
        build(path, version)
        base = KnowledgeBase(path)
    for outdated in set(path.parent.glob(f"{slot}-*.kb")) - {path}:
        with suppress(OSError):
            outdated.unlink()
    return base


def _build_starter(lang: str, path: Path, version: str) -> None:
    from byname.kb.sources.starter import build_starter

    build_starter(lang, path, version)


def _build_index(base: KnowledgeBase, path: Path, version: str) -> None:
    from byname.kb.writer import write_separate_index

    write_separate_index(base, path, version)


def _build_tables(source: Path, path: Path, version: str) -> None:
    from byname.kb.sources.tables import build_from_tables

    build_from_tables(source, path, version=version)
