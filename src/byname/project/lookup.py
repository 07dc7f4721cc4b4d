"""Which names of a project, or of some threads, are worth looking up in Wikipedia."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import log
from pathlib import Path
from typing import NamedTuple

from byname.kb import Bases
from byname.kb.derived import bare_title
from byname.kb.net.answers import Answers, Question, fetched_path
from byname.kb.values import check_edition, is_edition
from byname.linker import Linker
from byname.model import SURE, Thread
from byname.parallel import batched
from byname.privacy.withholding import COMMON, Withheld
from byname.project.erasure import Forgotten, author_key
from byname.project.project import Project
from byname.store import names, queries
from byname.store.names import Usage
from byname.store.sql import Connection
from byname.text import fold

DOUBTFUL = 0.6  # a link that scores less may be to the namesake of a page that no base has
FREQUENT = 3  # posts, from which a name without a page is also searched for
NEIGHBOURS = 2  # names that it is searched for with, one at a time
LONGEST_SEARCHED = 3  # words
MOST_SEARCHED = 200  # names


class LookupPlan(NamedTuple):
    """What to ask each edition, the most wanted first, and what may not be sent."""

    questions: dict[str, list[Question]]
    withheld: Withheld


def wanted_names(project: Project) -> LookupPlan:
    """Returns the names without a page or with a doubtful one, by the posts that they could move.

    Raises BynameError if one of the project's bases is gone.
    """
    bases = project.linker().bases
    with project.database.reading() as db:
        usages, withheld = _public_usages(db, bases, None)
        doubtful = _in_doubt(usages, withheld)
        searched = set([*filter(_is_searched, doubtful)][:MOST_SEARCHED])
        together = names.beside(db, [usage.entity for usage in searched])
    neighbours = _Neighbours(usages, withheld)
    questions = defaultdict[str, dict[str, Question]](dict)
    for usage in doubtful:
        beside = neighbours.choose(usage, together[usage.entity]) if usage in searched else []
        questions[usage.lang].setdefault(fold(usage.surface), Question(usage.surface, beside))
    return LookupPlan({lang: list(asked.values()) for lang, asked in questions.items()}, withheld)


def unasked(project: Project, entities: Sequence[str]) -> set[str]:
    """Returns those of these entities that Wikipedia may know, and has not been asked about.

    That is none in a language whose whole Wikipedia is in use. Raises as `wanted_names` does.
    """
    bases = project.linker().bases
    whole = {base.lang for base in bases.all if base.about.origin == "dump"}
    with project.database.reading() as db:
        usages = _in_doubt(*_public_usages(db, bases, entities))
    editions = {usage.lang for usage in usages} - whole
    answers = {lang: Answers.load(fetched_path(lang), lang) for lang in editions}
    return {
        usage.entity
        for usage in usages
        if usage.lang in answers and answers[usage.lang].is_open(Question(usage.surface))
    }


def names_in(
    threads: Iterable[Thread], own: Sequence[Path], lang: str | None, advance: Callable[[int], None]
) -> LookupPlan:
    """Returns all names that the recogniser is sure of and that may be sent, by frequency.

    `own` are tables of own entities, `lang` is the edition for all threads, and `advance` is told
    of threads done. Raises BynameError for bad input.
    """
    linker = Linker(own, lang=lang)
    counts = defaultdict[str, Counter[str]](Counter)
    authors, published = set[str](), set[str]()
    users = defaultdict[str, set[object]](set)
    for batch in batched(threads, lambda thread: thread.size):
        for thread, spans in zip(batch, linker.recognize(batch), strict=True):
            edition = check_edition(lang or linker.language(thread).lang)
            authors.update(post.author for post in thread.posts if post.author)
            for post, found in zip(thread.posts, spans, strict=True):
                sure = [post.text[span.start : span.end] for span in found if span.score >= SURE]
                counts[edition].update(sure)
                for name in sure:
                    users[name].add(post.author or (thread.id, post.id))
                published.update(sure if post is thread.posts[0] and not post.author else ())
        advance(len(batch))
    common = (name for name, who in users.items() if len(who) >= COMMON)
    withheld = Withheld(authors, linker.bases, published, common)
    questions = {
        edition: [Question(name) for name, _ in found.most_common() if not withheld.name(name)]
        for edition, found in sorted(counts.items())
    }
    return LookupPlan({edition: asked for edition, asked in questions.items() if asked}, withheld)


def _public_usages(
    db: Connection, bases: Bases, among: Sequence[str] | None
) -> tuple[list[Usage], Withheld]:
    """What one commenter alone says may be private, and moves no ranking."""
    usages = names.usages(db, DOUBTFUL, among)
    published = (usage.surface for usage in usages if usage.in_article)
    common = (usage.surface for usage in usages if usage.authors >= COMMON)
    forgotten = Forgotten(db)
    withheld = Withheld(
        (author for author, _ in queries.authors(db)), bases, published, common,
        is_forgotten=lambda name: forgotten.has("author", author_key(name)),
    )  # fmt: skip

    shared = [usage for usage in usages if usage.in_article or usage.authors > 1]
    # One commenter may give the full name that settles everyone else's surname.
    public = {
        usage.entity for usage in shared if not usage.title and not withheld.name(usage.surface)
    }
    full = [u for u in usages if u.entity in public and fold(u.surface) == fold(u.name)]
    kept = dict.fromkeys([*shared, *full])
    return [u for u in kept if is_edition(u.lang) and not bases.is_own(u.name)], withheld


def _in_doubt(usages: list[Usage], withheld: Withheld) -> list[Usage]:
    """What could move a post: the entity with the most doubt first, with all its spellings."""
    usages = [usage for usage in usages if usage.doubt >= 1 and not withheld.name(usage.surface)]
    doubts = defaultdict[str, float](float)
    for usage in usages:
        doubts[usage.entity] += usage.doubt
    return sorted(usages, key=lambda u: (-doubts[u.entity], u.entity, -u.doubt, u.surface))


def _is_searched(usage: Usage) -> bool:
    is_short = len(usage.surface.split()) <= LONGEST_SEARCHED
    return is_short and not usage.title and usage.posts >= FREQUENT


class _Neighbours:
    """Chooses the names that tell a search engine which bearer of a name is meant."""

    def __init__(self, usages: Iterable[Usage], withheld: Withheld) -> None:
        self._withheld = withheld
        self._posts, self._names = Counter[str](), dict[str, str]()
        self._linked = set[str]()
        for usage in sorted(usages, key=lambda usage: -usage.posts):
            self._posts[usage.entity] += usage.posts
            if usage.title:
                self._linked.add(usage.entity)
            self._names.setdefault(usage.entity, bare_title(usage.title or usage.surface))
        self._total = self._posts.total()
        self._leaders = [entity for entity, _ in self._posts.most_common(NEIGHBOURS + 1)]

    def choose(self, usage: Usage, together: dict[str, float]) -> list[str]:
        """Returns names that stand beside this one or, failing those, the project's leaders."""
        near = sorted(together.keys() & self._names.keys())
        near.sort(key=lambda entity: -together[entity] * self._weight(entity))
        chosen: list[str] = []
        for entity in dict.fromkeys([*near, *self._leaders]):
            name = self._names[entity]
            is_other = entity != usage.entity and fold(name) != fold(usage.surface)
            if is_other and len(chosen) < NEIGHBOURS and not self._withheld.name(name):
                chosen.append(name)
        return chosen

    def _weight(self, entity: str) -> float:
        """A name that is everywhere says less, and one without a page is less likely in any."""
        rarity = log(1 + self._total / self._posts[entity])
        return rarity if entity in self._linked else rarity / 3
