"""The model, method and bases behind a project's results, remembered from run to run."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from byname.errors import BynameError
from byname.files import places_of
from byname.linker import Linker
from byname.store import corpus, results, setups
from byname.store.setups import Setup
from byname.store.sql import Connection
from byname.store.values import Changes

if TYPE_CHECKING:
    from byname.recognize import Recognizer

_ANOTHER = "Give the bases to use with --kb, or --no-kb to relink without them"


def linker_for(
    last: Setup | None, folder: Path, kb: Sequence[str | Path] | None, method: str | None,
    recognizer: "Recognizer | str | None",
) -> Linker:  # fmt: skip
    """Returns a linker like that of the `last` setup, except for what is given.

    `folder` is the project's. Raises BynameError if a base that the last one had is gone.
    """
    earlier = last.options if last else {"kb": [], "recognizer": None}
    linker = Linker(
        [_found(places, folder) for places in earlier["kb"]] if kb is None else kb,
        method=method or (last.method if last else "default"),
        recognizer=recognizer or earlier["recognizer"],
    )
    available = _languages(_described(linker))  # opening the bases refuses a bad one in time
    if last and kb is None and (lost := _languages(last.bases) - available):
        raise BynameError(
            f"this project was linked with an installed base for {', '.join(sorted(lost))}, which "
            f"`byname kb list` no longer shows. {_ANOTHER}"
        )
    return linker


def adopt(
    db: Connection, linker: Linker, recognizer: object, folder: Path, changes: Changes
) -> int:
    """Records the linker, and returns its setup's key. A new setup makes all threads wait."""
    from importlib.metadata import version

    last = setups.latest(db)
    recognizer = recognizer or (last and last.options["recognizer"])
    options = {
        "kb": [places_of(path, folder) for path in linker.kb],
        "recognizer": recognizer if isinstance(recognizer, str) else None,
    }
    new = (version("byname"), linker.recognizer.version, linker.method, _described(linker))
    if last and new == (last.byname, last.recognizer, last.method, last.bases):
        if options != last.options:
            setups.set_options(db, last.key, options)
        return last.key
    current = setups.insert(db, *new, options)
    results.relink_all(db)
    corpus.mark_all_names_changed(db)
    if last:
        changes.setup += _differences(last, current)
        if last.recognizer != current.recognizer:
            results.clear_spans(db)
    return current.key


def _found(places: list[str], folder: Path) -> Path:
    for place in places:
        if (path := Path(os.path.normpath(folder / place))).exists():
            return path
    raise BynameError(f"this project was linked with {places[0]}, which is gone. {_ANOTHER}")


def _described(linker: Linker) -> list[dict[str, Any]]:
    names = ("lang", "origin", "date", "version", "pages")
    return [{name: getattr(base.about, name) for name in names} for base in linker.bases.all]


def _languages(bases: list[dict[str, Any]]) -> set[str]:
    return {base["lang"] for base in bases if base["origin"] != "starter"}


def _differences(old: Setup, new: Setup) -> list[str]:
    notes = [
        f"{name} {getattr(new, name)} takes the place of {getattr(old, name)}"
        for name in ("byname", "recognizer", "method")
        if getattr(old, name) != getattr(new, name)
    ]
    for verb, first, second in (("now using", new, old), ("no longer using", old, new)):
        notes += [
            f"{verb} the base {base['lang']} ({base['origin']}, {base['pages']:,} entities, "
            f"version {base['version'][:8]})"
            for base in first.bases
            if base not in second.bases
        ]
    return notes or ["the bases are in another order"]
