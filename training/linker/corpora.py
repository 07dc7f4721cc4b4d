"""The corpora that the linker learns from: labelled threads, cut up in several ways."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from byname.model import Post, Thread
from byname.recognize import Recognizer
from training.labels import labelled_threads
from training.labels.sources import LANGUAGES, Record, fold, records
from training.linker.given import as_given
from training.linker.gold import GoldReader, Item
from training.linker.invented import FOLDER, invented_threads
from training.linker.leaders import weakly_labelled
from training.linker.noise import misspelt
from training.linker.recognized import as_if_unseen, with_odd_spans
from training.linker.renaming import Renamer
from training.recognizer.corpus import is_held_out

BASES = ("starter", "thinned", "stand-ins")
MIXED = ("labels", "leaders")  # the large sets, which hold several corpora
NO_SPANS = ("renamed", "local", "given")  # layouts that teach entities only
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
    Source("leaders", 0.4, 0.2, 0),
    Source("invented", 0.8, 1.2, 0),
    Source("neel_it.dev", 0.4, 0, 0, is_threaded=False),
    Source("clin26_nl.dev", 0.3, 0, 0, is_threaded=False),
    Source("mena.dev", 0.5, 0.3, 0, is_threaded=False),
    Source("neel2016.train", 0.4, 0, 0, is_threaded=False),
]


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
    if name == "leaders":
        return list(weakly_labelled(shared))
    if name == "invented":
        threads = [t for path in sorted(FOLDER.glob("*.txt")) for t in invented_threads(path)]
        return threads + [misspelt(thread) for thread in threads if thread["posts"][1:]]
    return records(shared / "data" / "gold" / f"{name}.jsonl")


def corpora(
    shared: Path, read_gold: GoldReader, rename: Renamer, recognizer: Recognizer
) -> Iterator[Corpus]:
    """Each set in several layouts, with a corpus for each site or kind of thread and each fold."""
    for source in SOURCES:
        families = defaultdict(list)
        for thread in read_source(shared, source.name):
            name = thread["id"].removesuffix("-misspelt")
            family = re.match(r"[a-z_]*-?[a-z]*", name)[0] if source.name in MIXED else ""
            families[thread["lang"], family, fold(name)].append(thread)
        for (lang, family, half), threads in families.items():
            random = Random(f"{source.name} {lang} {family} {half}")
            read = [_items(t, read_gold, recognizer, _was_seen(source, t)) for t in threads]
            layouts = list(_layouts(source, read, recognizer, random))
            if source.is_threaded:
                pieces = (
                    piece
                    for items in read
                    for piece in _pieces(items, random, random.choice([8, 400]), 0)
                )
                renamed = [rename(piece, lang, random) for piece in pieces]
                layouts.append(("renamed", random.choice(BASES[::2]), renamed))
                stories = [x for items in read for x in rename.local_stories(items, lang, random)]
                layouts += [("local", random.choice(BASES[::2]), stories)] if stories else []
            if source.name not in MIXED:
                given = [[as_given(item, lang, read_gold, random) for item in t] for t in read]
                layouts.append(("given", "stand-ins", given))
            for layout, bases, parts in layouts:
                built = [Thread("", tuple(item.post for item in part), lang) for part in parts]
                counts = source._replace(spans=0, scores=0) if layout in NO_SPANS else source
                items = [item for part in parts for item in part]
                yield Corpus(counts, layout, bases, half, built, items)


def _layouts(
    source: Source, read: list[list[Item]], recognizer: Recognizer, random: Random
) -> Iterator[tuple[str, str, list[list[Item]]]]:
    """Threads as they are, as single comments, in pieces and recased, each with its bases."""
    for bases in [random.choice(BASES)] if source.name in MIXED else BASES[::2]:
        yield "whole", bases, read
    if source.is_threaded:
        bases, odd = random.sample(BASES, 3), [_spoilt(items, random) for items in read]
        yield "singles", bases[0], [piece for items in odd for piece in _pieces(items, random, 1)]
        yield "pieces", bases[1], [piece for items in read for piece in _pieces(items, random, 80)]
    if source.is_threaded and source.name != "leaders":
        pieces = (piece for items in odd for piece in _pieces(items, random, 80, 0))
        yield "recased", bases[2], [_recased(piece, recognizer) for piece in pieces]


def _was_seen(source: Source, thread: Record) -> bool:
    """Whether the recogniser learned from a thread's labels."""
    is_taught = source.name == "labels" or source.name.startswith("comments")
    return is_taught and not is_held_out(thread["id"])


def _items(
    thread: Record, read_gold: GoldReader, recognizer: Recognizer, was_seen: bool
) -> list[Item]:
    pairs = list(zip(thread["posts"], read_gold(thread), strict=True))
    share, random = LONGEST / len(pairs), Random(thread["id"])
    pairs[1:] = [pair for pair in pairs[1:] if pair[1] is not None or random.random() < share]
    found, items = recognizer.find([post["text"] for post, _ in pairs]), []
    for (record, labels), spans in zip(pairs, found, strict=True):
        post, sample = (
            Post(record["id"], record["text"], record.get("parent")),
            record.get("sample"),
        )
        if was_seen and labels is not None:
            spans = as_if_unseen(post.text, spans, thread["id"])
        items.append(Item(post, spans, labels, sample in (None, "runs"), sample == "partial"))
    return items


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
        if random.random() < 0.4
        else x
        for x in items
    ]


def _recased(items: list[Item], recognizer: Recognizer) -> list[Item]:
    """The labelled posts, of which some are put in lower case and a few in capitals.

    A few get no spans, as from a recogniser that relies on capitals.
    """
    items = [items[0], *(item for item in items[1:] if item.labels is not None)]
    texts = {
        i: (str.upper if i % 6 == 3 else str.lower)(x.post.text)
        for i, x in enumerate(items)
        if i % 2
    }
    texts = {i: text for i, text in texts.items() if len(text) == len(items[i].post.text)}
    for (i, text), spans in zip(texts.items(), recognizer.find([*texts.values()]), strict=True):
        items[i] = items[i]._replace(
            post=replace(items[i].post, text=text), spans=spans * (i % 14 != 1)
        )
    return items
