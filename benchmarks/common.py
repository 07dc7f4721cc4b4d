"""What the benchmarks share: the gold sets, the stand-in bases, timing and tables in Markdown."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from byname.kb.building import build_base
from byname.read import json_lines

BUILD = Path(__file__).parent.parent / "build"
HELD_OUT = BUILD / "linker"  # the weights that were fitted without each fold of the `leaders`
LANGUAGES = ("en", "nl", "it")


def gold(shared: Path, name: str) -> list[dict[str, Any]]:
    return [record for _, record in json_lines(shared / "data" / "gold" / f"{name}.jsonl")]


def stand_in_bases(shared: Path) -> list[Path]:
    """The three stand-in bases, built into `build/` the first time."""
    paths = [BUILD / f"{lang}.kb" for lang in LANGUAGES]
    BUILD.mkdir(exist_ok=True)
    for path in paths:
        if not path.exists():
            print(f"Building {path} once, which takes minutes.", file=sys.stderr, flush=True)
            build_base([shared / "data" / "kb" / path.stem], path)
    return paths


def write_lines(path: Path, records: Iterable[Any]) -> Path:
    with path.open("w") as file:
        file.writelines(json.dumps(record) + "\n" for record in records)
    return path


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # at its peak, of the largest process


def usage_of(*arguments: object, client: Callable[[Any], None] | None = None) -> Usage:
    """Runs Python with these arguments. `client` gets the process, to use a server and stop it."""
    started = time.monotonic()
    output = subprocess.PIPE if client else subprocess.DEVNULL
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=output, text=True)
    if client:
        client(process)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode and not client:
        sys.exit(f"{arguments} failed")
    cpu = usage.ru_utime + usage.ru_stime
    return Usage(time.monotonic() - started, cpu, usage.ru_maxrss / 1024)


def heading(*cells: str) -> None:
    print()
    row(cells)
    print("|" + "---|" * len(cells))


def row(cells: Sequence[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
