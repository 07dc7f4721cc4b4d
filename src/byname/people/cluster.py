"""`cluster_people`: which of the documents that mention a name are about the same person."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from byname import parallel
from byname.errors import BynameError
from byname.kb import Bases
from byname.linker import Linker
from byname.model import Post, Thread
from byname.people.default import method as default
from byname.people.document import Document, main_languages, name_key
from byname.people.features.bearers import bearers
from byname.people.features.professions import LOCAL
from byname.people.features.statements import Statement, statements, towns
from byname.people.inputs import parse_documents, phonebook_of
from byname.people.labels import describe
from byname.people.paper import method as paper
from byname.people.persons import Person, best_spelling

METHODS = ("default", "paper", "all-in-one", "one-in-one")

Result = TypeVar("Result")


@dataclass(frozen=True)
class ClusterSettings:
    """What each worker needs. The paper's `idf` is known only after a first pass."""

    method: str
    linker: Linker
    phonebook: Mapping[str, float] | None
    diameters: tuple[float, float]
    idf: dict[paper.PaperFeature, float] | None = None

    def listings(self, name: str, lang: str) -> float:
        """Returns the bearers of a name, by the phonebook if there is one."""
        if self.phonebook is None:
            return bearers(name, lang, self.linker.bases)
        return self.phonebook.get(name_key(name), 0)


@dataclass(frozen=True)
class NameDocuments:
    """One name's documents, in an order that does not depend on the input's."""

    documents: list[Document]
    features: list[set[paper.PaperFeature]] | None = None

    @property
    def size(self) -> int:
        """The length of its texts in characters."""
        return sum(len(document.text) for document in self.documents)


def cluster_people(
    documents: Iterable[Document | Mapping[str, Any]],
    *,
    method: str = "default",
    kb: Sequence[str | Path] | str | Path = (),
    lang: str | None = None,
    phonebook: Mapping[str, float] | str | Path | None = None,
    diameters: tuple[float, float] = paper.DIAMETERS,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Callable[[int], None] = lambda documents: None,
) -> list[dict[str, Any]]:
    """Returns the `name`, `id`, `person` and `label` of each document, in their order.

    Args:
        documents: Each has a `name`, an `id`, a `text` and optionally a `lang`.
        method: `default`, the 2011 `paper`, or its baselines `all-in-one` and `one-in-one`.
        kb: Knowledge bases. The starter base lies underneath.
        lang: The language of documents that state none. By default it is detected.
        phonebook: How many people have each name, or a table of that. By default it is estimated.
        diameters: For `paper`: that for a name listed fewer than three times, and for the others.
        workers: Processes; by default as many as pay off.
        cluster: The address of a Dask scheduler to do the work.
        progress: Is told each time how many more documents are done.

    Raises:
        BynameError: For a malformed document or phonebook, an unknown method or a bad diameter.
    """
    if method not in METHODS:
        raise BynameError(f"there is no method {method!r}; choose from {', '.join(METHODS)}")
    if not all(0 <= diameter <= 1 for diameter in diameters):
        raise BynameError("a diameter is 1 minus a cosine, so it must lie between 0 and 1")
    listed = None if phonebook is None else phonebook_of(phonebook)
    settings = ClusterSettings(method, Linker(kb, lang=lang), listed, diameters)
    given = parse_documents(documents)
    names = _by_name(given)

    def each(
        function: Callable[[ClusterSettings, NameDocuments], Result], names: list[NameDocuments]
    ) -> Iterator[Result]:
        batches = parallel.batched(names, lambda name: name.size)
        state = (function, settings)
        results = parallel.map_batches(_apply, state, batches, workers=workers, cluster=cluster)
        return chain.from_iterable(results)

    if method == "paper":
        _refuse_large(names)
        found = list(each(_features, names))
        names = [replace(name, features=f) for name, f in zip(names, found, strict=True)]
        settings = replace(settings, idf=paper.inverse_frequencies(chain.from_iterable(found)))
    persons: dict[Document, Person] = {}
    for name, answers in zip(names, each(_persons, names), strict=True):
        persons.update(zip(name.documents, answers, strict=True))
        progress(len(answers))
    return [
        {"name": d.name, "id": d.id, "person": persons[d].entity.id, "label": persons[d].label}
        for d in given
    ]


def _by_name(documents: Iterable[Document]) -> list[NameDocuments]:
    by_key = defaultdict(list)
    for document in dict.fromkeys(documents):
        by_key[name_key(document.name)].append(document)
    return [
        NameDocuments(sorted(same, key=lambda d: (str(d.id), d.name))) for same in by_key.values()
    ]


def _refuse_large(names: list[NameDocuments]) -> None:
    for name in names:
        if len(name.documents) > paper.MAX_DOCUMENTS:
            raise BynameError(
                f"{name.documents[0].name!r} has more than {paper.MAX_DOCUMENTS:,} documents, "
                "which is the limit of the paper's method; the default method has none"
            )


def _apply(
    state: tuple[Callable[[ClusterSettings, NameDocuments], Result], ClusterSettings],
    batch: list[NameDocuments],
) -> list[Result]:
    function, settings = state
    return [function(settings, name) for name in batch]


def _features(settings: ClusterSettings, name: NameDocuments) -> list[set[paper.PaperFeature]]:
    return paper.features(_settled(name.documents, settings.linker), settings.linker)


def _persons(settings: ClusterSettings, name: NameDocuments) -> list[Person]:
    documents, bases = _settled(name.documents, settings.linker), settings.linker.bases
    spelling, langs = documents[0].name, main_languages(d.lang for d in documents)
    listings, stated = settings.listings(spelling, langs[0]), _statements(documents, bases)
    if settings.method == "default":
        texts = [document.text for document in documents]
        clusters = default.group(spelling, texts, langs, listings, towns(stated, listings))
    elif name.features is not None and settings.idf is not None:
        diameter = paper.diameter_for(listings, settings.diameters)
        clusters = paper.group(name.features, settings.idf, diameter)
    else:
        clusters = [i * (settings.method == "one-in-one") for i in range(len(documents))]
    return describe(documents, stated, clusters, bases, with_pages=settings.method == "default")


def _statements(documents: list[Document], bases: Bases) -> list[Statement]:
    roles = [document.role() for document in documents]
    places = [[role.setting] if role.setting and role.field in LOCAL else [] for role in roles]
    return statements(roles, places, [document.lang or "" for document in documents], bases)


def _settled(documents: list[Document], linker: Linker) -> list[Document]:
    """The documents with one spelling of their name, and each with a language."""
    name = best_spelling(document.name for document in documents)
    samples = (Thread("", (Post("", d.text),), d.lang) for d in documents)
    langs = (linker.language(sample).lang for sample in samples)
    return [replace(d, name=name, lang=lang) for d, lang in zip(documents, langs, strict=True)]
