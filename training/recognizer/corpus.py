"""Reads the training text: labelled sets, teacher-labelled text and the written comments."""

import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

WRITTEN = Path(__file__).parent.parent / "written"
LANGUAGES = ("en", "nl", "it")
TYPE_LETTERS = {"P": "PER", "O": "ORG", "L": "LOC", "M": "MISC"}
MARKED = re.compile(r"\[([^\[\]|]+)\|([POLM])\]")
# Only these sets mark products and works as byname does. The others lack MISC, or put
# nationalities or common nouns in it.
STRICT_SETS = {"wnut17", "tweebank"}


class Label(NamedTuple):
    start: int
    end: int
    type: str
    probability: float = 1.0


class Example(NamedTuple):
    text: str
    labels: list[Label]
    lang: str
    loose: bool = False  # a word outside the labels may be O or MISC


def _records(path: Path) -> Iterator[Any]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        yield from map(json.loads, file)


def labelled(data: Path, name: str) -> list[Example]:
    """One of the sets in the data folder's `labelled/`."""
    loose = name not in STRICT_SETS
    return [
        Example(
            post["text"],
            [
                Label(m["start"], m["end"], m["type"])
                for m in post["mentions"]
                if not (loose and m["type"] == "MISC")
            ],
            thread["lang"],
            loose,
        )
        for thread in _records(data / "labelled" / f"{name}.jsonl.gz")
        for post in thread["posts"]
    ]


def silver(folder: Path, lang: str) -> list[Example]:
    """Open text with a teacher's soft labels."""
    return [
        Example(record["text"], [Label(*m) for m in record["mentions"]], lang)
        for record in _records(folder / f"{lang}.jsonl.gz")
    ]


def parse_marked(line: str, lang: str) -> Example:
    """Reads `thanks [Ada|P]` as a text with one label."""
    text, labels, position = "", [], 0
    for match in MARKED.finditer(line):
        text += line[position : match.start()]
        labels.append(Label(len(text), len(text) + len(match[1]), TYPE_LETTERS[match[2]]))
        text += match[1]
        position = match.end()
    return Example(text + line[position:], labels, lang)


def written() -> list[Example]:
    """The invented, model-labelled comments."""
    return [
        parse_marked(line, path.stem[:2])
        for path in sorted(WRITTEN.glob("*.txt"))
        for line in path.read_text(encoding="utf-8").splitlines()
        if line.strip()
    ]


def written_names() -> dict[tuple[str, str], list[str]]:
    """Names to swap into sentences, by language and type."""
    names = defaultdict(list)
    for path in WRITTEN.glob("*.tsv"):
        for row in path.read_text(encoding="utf-8").splitlines()[1:]:
            lang, letter, cell = row.split("\t")
            for each in LANGUAGES if lang == "any" else [lang]:
                names[each, TYPE_LETTERS[letter]] += filter(None, cell.split("|"))
    return names
