"""The method of Zanoli, Corcoglioniti and Girardi (2011): five kinds of feature, IDF and QT."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from byname.model import Mention, Post, Thread
from byname.people.document import Document, main_languages
from byname.people.features.bearers import SHARED, split_name
from byname.people.features.matrices import Array, indicator, normalised, weighted
from byname.people.features.roles import role_at
from byname.people.features.table import TermTable
from byname.people.paper.keyphrases import keyphrases, topics
from byname.people.paper.qt import qt_clusters
from byname.text import fold

if TYPE_CHECKING:
    from byname.linker import Linker

KINDS = ("topic", "keyphrase", "profession", "entity", "id")
DIAMETERS = (0.98, 0.90)  # for a name that is not ambiguous, and for one that is
MAX_DOCUMENTS = 10_000  # of one name: QT needs all distances at once
EXCERPT = {"start": 80, "reach": 150, "limit": 2}  # what the linker reads of a document

PaperFeature = tuple[str, str]  # a kind and a value


def features(documents: Sequence[Document], linker: "Linker") -> list[set[PaperFeature]]:
    """Returns the features of each of one name's documents, which all have a language."""
    name, langs = documents[0].name, main_languages(d.lang for d in documents)
    table = TermTable(name, [document.text for document in documents], langs)
    threads = [Thread("", (Post("", d.excerpt(**EXCERPT)),), d.lang) for d in documents]
    linked = linker.link_batch(threads)
    found = []
    for topic, phrases, thread in zip(topics(table), keyphrases(table), linked, strict=True):
        found.append({("keyphrase", phrase) for phrase in phrases} | set(_named(name, thread)))
        found[-1].update([("topic", topic)] if topic else [])
    return found


def _named(name: str, thread: Thread) -> Iterator[PaperFeature]:
    """The profession given to the name, its id in the knowledge base, and the other entities."""
    post, surname = thread.posts[0], split_name(name)[1].split()[-1]
    for start, end in Document(name, "", post.text).occurrences(EXCERPT["limit"]):
        if field := role_at(post.text, start, end, thread.lang or "").field:
            yield "profession", field
    for mention in post.mentions:
        if not _is_bearer(mention, surname):
            yield "entity", fold(mention.entity or mention.surface)
        elif mention.title or mention.qid:
            yield "id", str(mention.entity)


def _is_bearer(mention: Mention, surname: str) -> bool:
    return mention.type == "PER" and surname in fold(mention.surface).split()


def inverse_frequencies(documents: Iterable[Collection[PaperFeature]]) -> dict[PaperFeature, float]:
    """Returns the paper's IDF over all documents, less features seen once, which weigh 0."""
    counts: Counter[PaperFeature] = Counter()
    total = 0
    for total, document in enumerate(documents, 1):  # noqa: B007
        counts.update(document)
    return {feature: math.log(total / count) for feature, count in counts.items() if count > 1}


def distances(
    documents: Sequence[Collection[PaperFeature]], idf: dict[PaperFeature, float]
) -> Array:
    """Returns 1 − cosine, rounded so that ties are exact. An empty vector is far from all."""
    present, columns = indicator(documents)
    vectors = weighted(present, np.array([idf.get(feature, 0.0) for feature in columns]))
    cosines = normalised((vectors @ vectors.T).toarray(), damping=1e-12)
    rounded: Array = np.round(1 - cosines, 6).astype(np.float32)
    return rounded


def diameter_for(listings: float, diameters: tuple[float, float] = DIAMETERS) -> float:
    """Returns the dynamic threshold: the diameter for a name with so many listings."""
    return diameters[listings >= SHARED]


def group(
    documents: Sequence[Collection[PaperFeature]], idf: dict[PaperFeature, float], diameter: float
) -> list[int]:
    """Returns a person's number for each document of one name."""
    persons = [0] * len(documents)
    for person, cluster in enumerate(qt_clusters(distances(documents, idf), diameter)):
        for member in cluster:
            persons[member] = person
    return persons
