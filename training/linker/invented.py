"""The invented threads in `threads/`, whose README gives the markup."""

import re
from collections.abc import Iterator
from pathlib import Path

from training.labels.sources import Record

FOLDER = Path(__file__).parent / "threads"
MARKED = re.compile(r"\[([^\[\]|]+)(?:\|([^\[\]]+))?\]")


def invented_threads(path: Path) -> Iterator[Record]:
    """The threads of a file whose name begins with their language, in the gold sets' format."""
    for number, block in enumerate(f"\n{path.read_text(encoding='utf-8')}".split("\n= ")[1:]):
        posts: list[Record] = []
        labels: dict[str, str] = {}
        for i, line in enumerate(filter(None, block.splitlines())):
            parent = f"p{i - 1}" if line.startswith("> ") else "p0" if i else None
            text, mentions = _unmarked(line.removeprefix("> ").replace(" ⏎ ", "\n"), labels)
            posts.append({"id": f"p{i}", "parent": parent, "text": text, "mentions": mentions})
        yield {"id": f"invented-{path.stem}-{number}", "lang": path.stem[:2], "posts": posts}


def _unmarked(line: str, labels: dict[str, str]) -> tuple[str, list[Record]]:
    text, mentions, position = "", [], 0
    for match in MARKED.finditer(line):
        surface, label = match.groups()
        label = labels[surface.lower()] = label or labels.get(surface.lower(), surface)
        text += line[position : match.start()]
        mention: Record = {"start": len(text), "end": len(text) + len(surface)}
        mentions.append(mention | ({"name": label[1:]} if label[0] == "~" else {"title": label}))
        text, position = text + surface, match.end()
    return text + line[position:], mentions
