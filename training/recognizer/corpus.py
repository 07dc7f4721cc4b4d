"""Reads the training text: real comments, the open sets and the written comments."""

import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from training.labels import labelled_threads
from training.labels.sources import real_threads, records

WRITTEN = Path(__file__).parent.parent / "written"
TYPE_LETTERS = {"P": "PER", "O": "ORG", "L": "LOC", "M": "MISC"}
MARKED = re.compile(r"\[([^\[\]|]+)\|([POLM])\]")
LONGEST = 800  # characters in an example
HELD_OUT = 16  # one thread in so many


class Part(NamedTuple):
    """A name, or with no type the text between two names."""

    text: str
    type: str = ""
    certain: bool = True  # false for a name that only the teacher saw


class Example(NamedTuple):
    """A text as its parts."""

    parts: list[Part]
    lang: str

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.parts)

    def names(self) -> Iterator[tuple[int, int, Part]]:
        """Each name with its start and end."""
        end = 0
        for part in self.parts:
            start, end = end, end + len(part.text)
            if part.type:
                yield start, end, part


Corpus = dict[str, list[Example]]  # by source


def labelled_example(
    text: str, lang: str, names: Iterable[tuple[int, int, str]], *, certain: bool = True
) -> Example:
    """The text with names given as start, end and type. Of two that overlap, the first is kept."""
    parts, position = [], 0
    for start, end, kind in sorted(names):
        start += text[start] == "#"
        if position <= start < end and "@" not in text[max(0, start - 1) : start + 1]:
            parts += [Part(text[position:start]), Part(text[start:end], kind, certain)]
            position = end
    return Example([*parts, Part(text[position:])], lang)


def post_examples(post: dict[str, Any], lang: str) -> Iterator[Example]:
    """A post in the gold format as examples; a long one is cut between sentences."""
    text, start = post["text"], 0
    names = [(m["start"], m["end"], m.get("type") or "MISC") for m in post.get("mentions", ())]
    while start < len(text):
        stop = start + LONGEST
        if stop < len(text):
            cuts = (text.rfind(mark, start + LONGEST // 3, stop) for mark in ("\n", ". ", " "))
            stop = next((cut + 1 for cut in cuts if cut > 0), stop)
            stop = next((b for a, b, _ in names if a < stop < b), stop)
        inside = [(a - start, b - start, kind) for a, b, kind in names if start <= a < stop]
        if text[start:stop].strip():
            yield labelled_example(text[start:stop], lang, inside)
        start = stop


def is_held_out(thread_id: str) -> bool:
    """Whether a real thread is kept from training, to measure on."""
    return zlib.crc32(thread_id.encode()) % HELD_OUT == 0


def labelled_comments(shared: Path) -> list[dict[str, Any]]:
    """The real threads with labels; only their labelled posts have `mentions`."""
    gold = sorted((shared / "data" / "gold").glob("comments_*.train.jsonl"))
    return [*labelled_threads(shared), *(thread for path in gold for thread in records(path))]


def read_corpus(shared: Path) -> Corpus:
    """Every source. `labelled` and `dev` are real comments with labels, `real_*` those without."""
    corpus: Corpus = {"written": written_examples()}
    seen: set[str] = set()

    def add(source: str, post: dict[str, Any], lang: str) -> None:
        if post["text"] not in seen:
            seen.add(post["text"])
            corpus.setdefault(source, []).extend(post_examples(post, lang))

    for thread in labelled_comments(shared):
        for post in thread["posts"]:
            if "mentions" in post:
                add("dev" if is_held_out(thread["id"]) else "labelled", post, thread["lang"])
    for thread in real_threads(shared):
        for post in () if is_held_out(thread["id"]) else thread["posts"]:
            add(f"real_{thread['lang']}", post, thread["lang"])
    for path in sorted((shared / "data" / "train" / "labelled").iterdir()):
        for thread in records(path):
            for post in thread["posts"]:
                add(path.name.partition(".")[0], post, thread["lang"])
    for path in sorted((shared / "data" / "train" / "silver").iterdir()):
        lang = path.name.partition(".")[0]
        for record in records(path):
            add(f"open_{lang}", {"text": record["text"]}, lang)
    return corpus


def parse_marked(line: str, lang: str) -> Example:
    """Reads `thanks [Ada|P]` as a text with one name."""
    first, *cells = MARKED.split(line)
    parts = [Part(first)]
    for name, letter, after in zip(cells[::3], cells[1::3], cells[2::3], strict=True):
        parts += [Part(name, TYPE_LETTERS[letter]), Part(after)]
    return Example(parts, lang)


def written_examples() -> list[Example]:
    """The invented, model-labelled comments."""
    return [
        parse_marked(line, path.stem[:2])
        for path in sorted(WRITTEN.glob("*.txt"))
        for line in path.read_text(encoding="utf-8").splitlines()
        if line.strip()
    ]


def written_table(name: str, languages: Iterable[str]) -> dict[tuple[str, str], list[str]]:
    """The lists in one of the written tables, by language and kind."""
    found: dict[tuple[str, str], list[str]] = {}
    for row in (WRITTEN / name).read_text(encoding="utf-8").splitlines()[1:]:
        lang, kind, cell = row.split("\t")
        for each in languages if lang == "any" else [lang]:
            key = each, TYPE_LETTERS.get(kind, kind)
            found.setdefault(key, []).extend(filter(None, cell.split("|")))
    return found
