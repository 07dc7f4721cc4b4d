"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from byname.errors import BynameError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a path to write to, which takes the place of `path` only if the block succeeds."""
    if path.is_dir():
        raise BynameError(f"{path} is a folder; give a file name to write to")
    if path.exists() and not path.is_file():  # a pipe or a device, such as /dev/stdout
        yield path
        return
    path = path.resolve()
    if not path.parent.is_dir():
        raise BynameError(f"cannot write {path.name}: there is no folder {path.parent}")
    partial = path.with_name(f".{os.getpid()}.partial.{path.name}")
    try:
        yield partial
        if path.exists():
            partial.chmod(path.stat().st_mode)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
