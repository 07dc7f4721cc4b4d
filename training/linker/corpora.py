"""The corpora that the linker learns from: labelled threads, cut up in several ways."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

from byname.model import Post, Span, Thread
from byname.recognize import Recognizer
from training.labels import labelled_threads
from training.labels.sources import LANGUAGES, Record, fold, records
from training.linker.gold import GoldReader, Labels
from training.linker.invented import FOLDER, invented_threads
from training.linker.noise import misspelt
from training.linker.recognized import with_odd_spans

BASES = ("starter", "thinned", "stand-ins")
LONGEST = 1500  # posts of a thread
UNLABELLED_KEPT = 0.3  # of the pieces of a thread that have no label


class Source(NamedTuple):
    """A labelled set, and how much its links, its spans and its outcomes count.

    Sets with gaps, or with other conventions, would teach the scores to doubt right answers.
    """

    name: str
    links: float
    spans: float
    scores: float
    is_threaded: bool = True


SOURCES = [
    Source("labels", 1, 1, 1),
    *(Source(f"comments_{lang}.train", 1.5, 1.5, 2) for lang in LANGUAGES),
    *(Source(f"threads_{lang}.dev", 1, 1, 1) for lang in LANGUAGES),
    Source("invented", 0.6, 0.4, 0),
    Source("neel_it.dev", 0.4, 0, 0, is_threaded=False),
    Source("mena.dev", 0.5, 0.3, 0, is_threaded=False),
    Source("neel2016.train", 0.4, 0, 0, is_threaded=False),
]


class Item(NamedTuple):
    """A post with its recognised spans, and its labels if it has been labelled."""

    post: Post
    spans: list[Span]
    labels: Labels | None
    is_typical: bool  # it was not chosen for being hard


@dataclass
class Corpus:
    """Threads that are linked together, against one of `BASES`. All are of one `fold`."""

    source: Source
    layout: str
    bases: str
    fold: int
    threads: list[Thread]
    items: list[Item]  # one for each post


def read_source(shared: Path, name: str) -> list[Record]:
    """The threads of one of `SOURCES`."""
    if name == "labels":
        return labelled_threads(shared)
    if name == "invented":
        threads = [t for path in sorted(FOLDER.glob("*.txt")) for t in invented_threads(path)]
        return threads + [misspelt(thread) for thread in threads if thread["posts"][1:]]
    return records(shared / "data" / "gold" / f"{name}.jsonl")


def corpora(
    shared: Path, read_gold: GoldReader, recognizers: Sequence[Recognizer]
) -> Iterator[Corpus]:
    """Each set as it is, and the threaded ones in pieces, as single comments and in lower case.

    `recognizers` has one for each fold, which did not learn from that fold's threads.
    """
    for source in SOURCES:
        families = defaultdict(list)
        for thread in read_source(shared, source.name):
            family = re.match(r"[a-z]*-?[a-z]*", thread["id"])[0] * (source.name == "labels")
            families[thread["lang"], family, fold(thread["id"].removesuffix("-misspelt"))].append(
                thread
            )
        for (lang, family, half), threads in families.items():
            random = Random(f"{source.name} {lang} {family} {half}")
            read = [_items(thread, read_gold, recognizers[half]) for thread in threads]
            layouts = [("whole", "starter", read), ("whole", "stand-ins", read)]
            if source.name == "labels":
                layouts = [("whole", random.choice(BASES), read)]
            if source.is_threaded:
                odd = [_spoilt(items, random) for items in read]
                pieces = [piece for items in read for piece in _pieces(items, random, 80)]
                singles = [piece for items in odd for piece in _pieces(items, random, 1)]
                lower = [
                    _lowered(p, recognizers[half]) for t in odd for p in _pieces(t, random, 80, 0)
                ]
                cuts = {"pieces": pieces, "singles": singles, "lower": lower}
                layouts += zip(cuts, random.sample(BASES, 3), cuts.values(), strict=True)
            for layout, bases, parts in layouts:
                built = [
                    Thread(str(i), tuple(x.post for x in part), lang)
                    for i, part in enumerate(parts)
                ]
                yield Corpus(
                    source, layout, bases, half, built, [x for part in parts for x in part]
                )


def _items(thread: Record, read_gold: GoldReader, recognizer: Recognizer) -> list[Item]:
    pairs = list(zip(thread["posts"], read_gold(thread), strict=True))
    share = LONGEST / len(pairs)
    random = Random(thread["id"])
    pairs[1:] = [pair for pair in pairs[1:] if pair[1] is not None or random.random() < share]
    found = recognizer.find([post["text"] for post, _ in pairs])
    return [
        Item(Post(p["id"], p["text"], p.get("parent")), spans, labels, p.get("sample") != "unsure")
        for (p, labels), spans in zip(pairs, found, strict=True)
    ]


def _pieces(
    items: list[Item], random: Random, longest: int, kept: float = UNLABELLED_KEPT
) -> Iterator[list[Item]]:
    """Runs of up to `longest` comments, under the article or under none."""
    start, empty = 1, Item(Post("root", ""), [], None, False)
    while start < len(items):
        piece = items[start : (start := start + random.randint(1, longest))]
        if any(item.labels is not None for item in piece) or random.random() < kept:
            has_article = longest > 1 and random.random() < 0.6
            yield [items[0]._replace(labels=None) if has_article else empty, *piece]


def _spoilt(items: list[Item], random: Random) -> list[Item]:
    return [
        x._replace(spans=with_odd_spans(x.post.text, x.spans, random))
        if random.random() < 0.3
        else x
        for x in items
    ]


def _lowered(items: list[Item], recognizer: Recognizer) -> list[Item]:
    """The labelled posts, of which every other is put in lower case."""
    items = [items[0], *(item for item in items[1:] if item.labels is not None)]
    some = [
        i
        for i in range(1, len(items), 2)
        if len(items[i].post.text.lower()) == len(items[i].post.text)
    ]
    texts = [items[i].post.text.lower() for i in some]
    for i, text, spans in zip(some, texts, recognizer.find(texts), strict=True):
        items[i] = items[i]._replace(
            post=Post(items[i].post.id, text, items[i].post.parent), spans=spans
        )
    return items
