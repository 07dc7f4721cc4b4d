"""`kb get`: from Wikimedia's newest dump to an installed base."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from rich.filesize import decimal

from byname import ids
from byname.errors import BynameError
from byname.kb.base import KnowledgeBase
from byname.kb.dump.build import build_from_dumps
from byname.kb.net.download import download, size_on_disk
from byname.kb.net.http import open_client
from byname.kb.net.releases import DumpFile, newest_release
from byname.kb.net.turns import Turns
from byname.kb.opening import bases_folder, cache_folder
from byname.kb.progress import Progress
from byname.kb.values import check_edition


def get_base(
    lang: str,
    mirror: str,
    *,
    progress: Progress,
    agrees: Callable[[], bool] = lambda: True,
    contact: str | None = None,
    keep: bool = False,
) -> Path | None:
    """Installs the base of the edition `lang` from the newest dump at `mirror`.

    Returns its path, or None if that dump is installed already or the user does not agree to the
    download. With `keep` the dump's files stay. Raises BynameError if they cannot be had or read.
    """
    lang = check_edition(lang)
    path, folder = bases_folder() / f"{lang}.kb", cache_folder() / "dumps" / lang
    turns = Turns(progress)
    with open_client(contact) as client:
        release = newest_release(client, mirror, lang, turns)
        if _date_of(path) >= release.date:
            progress.note(f"{path} is up to date: the newest complete dump is of {release.date}.")
            return None
        parts = release.pages + release.tables
        size = sum(part.size or 0 for part in parts)
        amount = decimal(size) if all(part.size for part in parts) else "of unknown size"
        progress.note(f"The {lang} dump of {release.date} is {amount}, in {len(parts)} files.")
        if not release.qid_date:
            progress.note("The server has no page_props table, so the base will have no QIDs.")
        elif release.qid_date < release.date:
            progress.note(
                f"The newest table of QIDs is of {release.qid_date}, so pages made since have none."
            )
        if not agrees():
            return None
        _make_room(folder, parts)
        advance = progress.stage("Downloading", size or None)
        files = download(client, parts, folder, advance, turns)
    path.parent.mkdir(parents=True, exist_ok=True)
    build_from_dumps(files, path, lang=lang, progress=progress, date=release.date)
    if not _has_qids(path):
        progress.note(
            f"The base has no QIDs. Its pages get ids such as {ids.page_id(lang, 'Title')}, unless "
            "the starter base or `byname kb fetch` knows theirs."
        )
    if keep:
        progress.note(f"The dump's files are kept in {folder}.")
    else:
        shutil.rmtree(folder)
    return path


def _has_qids(path: Path) -> bool:
    with KnowledgeBase(path) as base:
        return bool(base.query("SELECT 1 FROM pages WHERE qid IS NOT NULL LIMIT 1"))


def _date_of(path: Path) -> str:
    """The date of the dump behind an installed base, if that is there and can be read."""
    with suppress(BynameError), KnowledgeBase(path) as base:
        return base.about.date if base.about.origin == "dump" else ""
    return ""


def _make_room(folder: Path, parts: list[DumpFile]) -> None:
    """Clears what is left of an older dump, and refuses at once if the new one cannot fit."""
    folder.mkdir(parents=True, exist_ok=True)
    for outdated in set(folder.iterdir()) - {folder / part.name for part in parts}:
        outdated.unlink()
    needed = sum((part.size or 0) - size_on_disk(folder / part.name) for part in parts)
    if needed > (free := shutil.disk_usage(folder).free):
        raise BynameError(
            f"the download needs {decimal(needed)} in {folder}, which has {decimal(free)} free; "
            "make room, or set BYNAME_HOME to a folder on a larger disk"
        )
