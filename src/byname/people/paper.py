"""The method of Zanoli, Corcoglioniti and Girardi (2011): five kinds of feature, IDF and QT."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from byname.model import Mention, Post, Thread
from byname.people.bearers import split_name
from byname.people.document import Document, main_languages
from byname.people.keyphrases import keyphrases, topics
from byname.people.pairs import Corpus, indicator, normalised, weighted
from byname.people.qt import qt_clusters
from byname.people.roles import role_at
from byname.people.words import Array
from byname.text import fold

if TYPE_CHECKING:
    from byname.linker import Linker

KINDS = ("topic", "keyphrase", "profession", "entity", "id")
AMBIGUOUS = 3  # listings in the phonebook
DIAMETERS = (0.98, 0.90)  # for a name that is not ambiguous, and for one that is
MAX_DOCUMENTS = 10_000  # of one name: QT needs all distances at once
EXCERPT = {"start": 80, "reach": 150, "limit": 2}  # what the linker reads of a document

Feature = tuple[str, str]  # a kind and a value


def features(documents: Sequence[Document], linker: "Linker") -> list[set[Feature]]:
    """The features of each of one name's documents, which all have a language."""
    name, langs = documents[0].name, main_languages(d.lang for d in documents)
    corpus = Corpus(name, [document.text for document in documents], langs)
    threads = [Thread("", (Post("", d.excerpt(**EXCERPT)),), d.lang) for d in documents]
    linked = linker.link_batch(threads)
    found = []
    for topic, phrases, thread in zip(topics(corpus), keyphrases(corpus), linked, strict=True):
        found.append({("keyphrase", phrase) for phrase in phrases} | set(_named(name, thread)))
        found[-1].update([("topic", topic)] if topic else [])
    return found


def _named(name: str, thread: Thread) -> Iterator[Feature]:
    """The profession given to the name, its id in the knowledge base, and the other entities."""
    post, surname = thread.posts[0], split_name(name)[1].split()[-1]
    for start, end in Document(name, "", post.text).occurrences(EXCERPT["limit"]):
        if field := role_at(post.text, start, end, thread.lang or "en").field:
            yield "profession", field
    for mention in post.mentions:
        if not _is_bearer(mention, surname):
            yield "entity", fold(mention.entity or mention.surface)
        elif mention.title or mention.qid:
            yield "id", str(mention.entity)


def _is_bearer(mention: Mention, surname: str) -> bool:
    return mention.type == "PER" and surname in fold(mention.surface).split()


def inverse_frequencies(documents: Iterable[Collection[Feature]]) -> dict[Feature, float]:
    """The paper's IDF over all documents. A feature that is seen once is left out: it weighs 0."""
    counts: Counter[Feature] = Counter()
    total = 0
    for total, document in enumerate(documents, 1):  # noqa: B007
        counts.update(document)
    return {feature: math.log(total / count) for feature, count in counts.items() if count > 1}


def distances(documents: Sequence[Collection[Feature]], idf: dict[Feature, float]) -> Array:
    """1 − cosine, rounded so that equal distances are equal. An empty vector is far from all."""
    present, columns = indicator(documents)
    vectors = weighted(present, np.array([idf.get(feature, 0.0) for feature in columns]))
    cosines = normalised((vectors @ vectors.T).toarray(), damping=1e-12)
    rounded: Array = np.round(1 - cosines, 6).astype(np.float32)
    return rounded


def diameter_for(listings: float, diameters: tuple[float, float] = DIAMETERS) -> float:
    """The dynamic threshold."""
    return diameters[listings >= AMBIGUOUS]


def group(
    documents: Sequence[Collection[Feature]], idf: dict[Feature, float], diameter: float
) -> list[int]:
    """A person's number for each document of one name."""
    persons = [0] * len(documents)
    for person, cluster in enumerate(qt_clusters(distances(documents, idf), diameter)):
        for member in cluster:
            persons[member] = person
    return persons
