"""What the benchmarks share: the gold sets, the stand-in bases and tables in Markdown."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from byname.kb.building import build_base
from byname.read import json_lines

BUILD = Path(__file__).parent.parent / "build"
LANGUAGES = ("en", "nl", "it")


def gold(shared: Path, name: str) -> list[dict[str, Any]]:
    return [record for _, record in json_lines(shared / "data" / "gold" / f"{name}.jsonl")]


def stand_in_bases(shared: Path) -> list[Path]:
    """The three stand-in bases, built into `build/` the first time."""
    paths = [BUILD / f"{lang}.kb" for lang in LANGUAGES]
    BUILD.mkdir(exist_ok=True)
    for path in paths:
        if not path.exists():
            build_base([shared / "data" / "kb" / path.stem], path)
    return paths


def write_lines(path: Path, records: Iterable[Any]) -> Path:
    with path.open("w") as file:
        file.writelines(json.dumps(record) + "\n" for record in records)
    return path


def heading(*cells: str) -> None:
    print()
    row(cells)
    print("|" + "---|" * len(cells))


def row(cells: Sequence[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
