"""A base from the tables `entities`, `names` and `links`."""

import gzip
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from byname.kb.derived import content_words
from byname.kb.values import About, Entry
from byname.kb.writer import Writer, writing

CONTEXT_NEIGHBOURS = 24


def _rows(path):
    with gzip.open(path, "rt", encoding="utf-8", newline="\n") as f:
        next(f)
        for line in f:
            yield line.rstrip("\n").split("\t")


def build_from_tables(
    source: Path, path: Path, *, lang: str | None = None, version: str = ""
) -> None:
    entries = [
        Entry(t, q or None, k or None, int(p), e or None, d)
        for t, q, k, p, e, d in _rows(source / "entities.tsv.gz")
    ]
    entries.sort(key=lambda entry: -entry.popularity)
    number = {entry.title: n for n, entry in enumerate(entries, 1)}
    with writing(path, About(lang or source.name, "tables", version=version)) as writer:
        writer.add_pages(entries)
        writer.add_names(
            (n, number[t], s, int(c))
            for n, t, s, c in _rows(source / "names.tsv.gz")
            if t in number
        )
        add_graph(
            writer,
            entries,
            (
                (number[a], number[b])
                for a, b in _rows(source / "links.tsv.gz")
                if a in number and b in number
            ),
        )


def add_graph(writer: Writer, entries: list[Entry], links: Iterator[tuple[int, int]]) -> None:
    """Adds the links both ways. The titles of a page's neighbours serve as its context words."""
    forward, backward = defaultdict(list), defaultdict(list)
    for source, target in links:
        forward[source].append(target)
        backward[target].append(source)
    writer.add_links(sorted(forward.items()))
    writer.add_backlinks(sorted(backward.items()))

    @cache
    def title_words(page: int) -> tuple[str, ...]:
        return tuple(content_words(entries[page - 1].title))

    def context(page: int) -> str:
        neighbours = sorted(forward.get(page, []))[:100] + sorted(backward.get(page, []))[:100]
        words = Counter([word for neighbour in neighbours for word in title_words(neighbour)])
        return " ".join(word for word, _ in words.most_common(CONTEXT_NEIGHBOURS))

    writer.add_words((page, context(page)) for page in sorted(forward.keys() | backward.keys()))
