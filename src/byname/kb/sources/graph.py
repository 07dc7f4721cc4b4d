"""Links, and context words that stand in for a page's text, for sources that fit in memory."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain

from byname.kb.derived import content_words
from byname.kb.values import Entry
from byname.kb.writer import Writer

NEIGHBOURS = 60  # the most popular of a page, each way, lend it the words of their titles
WORDS = 24

Graph = dict[int, list[int]]


def add_graph(writer: Writer, links: Iterable[tuple[int, int]]) -> tuple[Graph, Graph]:
    """Adds links between page numbers, and returns them by source and by target."""
    forward: Graph = defaultdict(list)
    backward: Graph = defaultdict(list)
    for source, target in links:
        if source != target:
            forward[source].append(target)
            backward[target].append(source)
    writer.add_links(sorted(forward.items()))
    writer.add_backlinks(sorted(backward.items()))
    return forward, backward


def add_neighbours_words(
    writer: Writer, entries: Sequence[Entry], lang: str, *graphs: Graph
) -> None:
    """Gives each page the commonest words in the titles of the pages next to it."""

    @cache
    def title_words(page: int) -> tuple[str, ...]:
        return tuple(content_words(entries[page - 1].title, lang))

    def context(page: int) -> str:
        near = chain.from_iterable(sorted(graph.get(page, ()))[:NEIGHBOURS] for graph in graphs)
        words = list(chain.from_iterable(map(title_words, near)))
        if len(words) > WORDS:
            words = [word for word, _ in Counter(words).most_common(WORDS)]
        return " ".join(words)

    writer.add_words((page, context(page)) for page in sorted(set(chain(*graphs))))
