"""The labelled threads that the linker learns from, with the recogniser's spans."""

import json
import pickle
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from byname.evaluate.forms import Record
from byname.model import Mention, Post, Span, Spans, Thread
from byname.recognize import Recognizer
from byname.recognize.given import given_spans
from training.linker.noise import misspelt

INVENTED = Path(__file__).parent / "threads"
LANGUAGES = ("en", "nl", "it")
MARKED = re.compile(r"([\[{])([^\[\]{}|]+)(?:\|([^\[\]{}]+))?[\]}]")


class Source(NamedTuple):
    """A labelled set, and how much its links, its spans and its outcomes count.

    Sets with gaps, or with other conventions, would teach the scores to doubt right answers.
    """

    name: str
    links: float
    spans: float
    trust: float = 0
    step: int = 1  # one thread in so many is used


SOURCES = [
    *(Source(f"threads_{lang}.dev", 1, 1, trust=1) for lang in LANGUAGES),
    Source("invented", 0.8, 0.6),
    Source("misspelt", 0.5, 0.2),
    Source("neel_it.dev", 0.5, 0.4, trust=0.2),
    Source("mena.dev", 0.5, 0.3, trust=0.5),
    Source("neel2016.train", 0.35, 0.2, trust=0.05, step=2),
    Source("tweebank.dev", 0, 0.5),
    Source("kind.dev", 0, 0.3, step=5),
    Source("conll2002_nl.dev", 0, 0.3, step=3),
]


class Case(NamedTuple):
    """A thread with its gold mentions and what the recogniser found in it."""

    source: Source
    thread: Thread
    gold: dict[tuple[int, int, int], Record]  # by post, start and end
    recognised: Spans
    given: Spans  # the gold spans, typed by the recogniser


def records(shared: Path, name: str) -> list[Record]:
    """The threads of one set."""
    if name == "invented":
        return [record for lang in LANGUAGES for record in invented(lang)]
    if name == "misspelt":
        return [misspelt(record) for record in records(shared, "invented") if record["posts"][1:]]
    with (shared / "data/gold" / f"{name}.jsonl").open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def invented(lang: str) -> Iterator[Record]:
    """The threads in `threads/`, whose README gives the markup."""
    blocks = f"\n{(INVENTED / f'{lang}.txt').read_text(encoding='utf-8')}".split("\n= ")[1:]
    for number, block in enumerate(blocks):
        posts: list[Record] = []
        labels: dict[str, str] = {}
        for i, line in enumerate(block.splitlines()):
            parent = f"p{i - 1}" if line.startswith("> ") else "p0" if i else None
            text, mentions = _unmarked(line.removeprefix("> "), labels)
            posts.append({"id": f"p{i}", "parent": parent, "text": text, "mentions": mentions})
        yield {"id": f"invented-{lang}-{number}", "lang": lang, "posts": posts}


def _unmarked(line: str, labels: dict[str, str]) -> tuple[str, list[Record]]:
    text, mentions, position = "", [], 0
    for match in MARKED.finditer(line):
        bracket, surface, label = match.groups()
        label = labels[surface.lower()] = label or labels.get(surface.lower(), surface)
        text += line[position : match.start()]
        mention: Record = {"start": len(text), "end": len(text) + len(surface)}
        mention |= {"name": label[1:]} if label[0] == "~" else {"title": label}
        mentions.append(mention | {"common_noun": bracket == "{"})
        text, position = text + surface, match.end()
    return text + line[position:], mentions


def load(shared: Path, sources: Sequence[Source], recognizer: Recognizer) -> list[Case]:
    """The cases of these sets."""
    return [
        _case(source, record, recognizer)
        for source in sources
        for record in records(shared, source.name)[:: source.step]
    ]


def _case(source: Source, record: Record, recognizer: Recognizer) -> Case:
    gold, posts = {}, []
    for number, post in enumerate(record["posts"]):
        text, mentions = post["text"], []
        for mention in post["mentions"]:
            start, end = mention["start"] + (text[mention["start"]] == "#"), mention["end"]
            if not re.search(r"@\w*$", text[max(0, start - 30) : start + 1]):
                gold[number, start, end] = mention
                mentions.append(Mention(start, end, text[start:end]))
        posts.append(Post(post["id"], text, post.get("parent"), mentions=tuple(mentions)))
    thread = Thread(record["id"], tuple(posts), record["lang"])
    recognised = recognizer.find([post.text for post in posts])
    return Case(source, thread, gold, recognised, given_spans(posts, recognizer))


class Remembering:
    """A recogniser that reads each text once, and keeps its spans in a folder between runs."""

    def __init__(self, recognizer: Recognizer, folder: Path) -> None:
        self._recognizer, self.version = recognizer, recognizer.version
        self._path = folder / f"spans-{self.version}.pickle"
        self._spans: dict[str, list[Span]] = {}
        if self._path.exists():
            self._spans = pickle.loads(self._path.read_bytes())

    def find(self, texts: Sequence[str]) -> list[list[Span]]:
        if new := [text for text in texts if text not in self._spans]:
            self._spans.update(zip(new, self._recognizer.find(new), strict=True))
        return [self._spans[text] for text in texts]

    def save(self) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.write_bytes(pickle.dumps(self._spans))
