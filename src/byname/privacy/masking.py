"""Taking commenters' names out of a project's texts, entities and messages."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import accumulate, count

from byname import ids
from byname.privacy.commenters import Commenter, Commenters, is_handle
from byname.privacy.cues import cues_around
from byname.privacy.figures import Figures, has_page, well_known
from byname.privacy.references import Knowledge, Linked, Message, References
from byname.privacy.tokens import Place, key_of, runs, tokenize
from byname.read.quotes import joined
from byname.store import ShownEntity, entities, queries
from byname.store.columns import (
    Listed,
    MentionColumns,
    Posts,
    grouped,
    listed_threads,
    read_mentions,
    read_posts,
)
from byname.store.sql import Connection

MASK = "[commenter]"
STAND_IN = "masked:"  # begins the id of an entity that stands for masked mentions
DISCUSSED = 20  # mentions, from which an entity outweighs a commenter with part of its name
RECURRING = 4  # the same for one that has a page


class Masked:
    """A text with `places`, which are in order and do not overlap, replaced by the mask."""

    def __init__(self, text: str, places: Sequence[Place]) -> None:
        self._starts = [start for start, _ in places]
        self._ends = [end for _, end in places]
        self._shifts = [0, *accumulate(len(MASK) - (end - start) for start, end in places)]
        kept = zip([0, *self._ends], [*self._starts, len(text)], strict=True)
        self.text = MASK.join(text[start:end] for start, end in kept)

    def touches(self, start: int, end: int) -> bool:
        """Returns whether any of a span of the original text is masked."""
        return bisect_right(self._ends, start) < bisect_left(self._starts, end)

    def moved(self, start: int, end: int) -> Place:
        """Returns where a span lies now. One that touches a masked place takes in its mask."""
        first, last = bisect_right(self._ends, start), bisect_left(self._starts, end)
        if first < last:
            start, end = min(start, self._starts[first]), max(end, self._ends[last - 1])
        return start + self._shifts[first], end + self._shifts[last]


class Masker:
    """Masks a project a few threads at a time, and remembers the names that it has masked.

    Call `update` first, and again whenever the project has changed.
    """

    def __init__(self) -> None:
        self._commenters: dict[str, Commenter] = {}
        self._everyone = Commenters(())
        self._masked = set[str]()  # as typed

    def update(self, db: Connection) -> int:
        """Reads the project's authors and entities. Returns a number that changes with them."""
        authors = [name for name, comments in queries.authors(db) if comments or is_handle(name)]
        if self._commenters.keys() != set(authors):
            self._commenters = {author: Commenter(author) for author in authors}
            self._everyone = Commenters(self._commenters.values())
        catalog, public = entities.catalog(db), frozenset(queries.public_entities(db))
        named = {
            entity.id
            for entity in catalog.values()
            if any(c.is_distinctive for c in self._everyone.whole(key_of(entity.name)))
        }
        public |= {entity for entity in named - public if _holds_office(db, entity)}
        totals = entities.totals(db)
        discussed = {entity for entity in catalog.keys() - named if totals[entity] >= DISCUSSED}
        public |= {entity for entity in discussed if _is_local_figure(catalog[entity])}
        pages = (entity.id for entity in catalog.values() if has_page(entity))
        frequent = frozenset(discussed).union(page for page in pages if totals[page] >= RECURRING)
        private = (catalog[entity] for entity in named - public)
        hidden = frozenset(e.id for e in private if not (has_page(e) or well_known(e.name)))
        figures = Figures(catalog, public)
        self._known = Knowledge(self._everyone, figures, catalog, public, frequent, hidden)
        return hash((frozenset(authors), public, frequent, hidden))

    def places(
        self, threads: Sequence[Listed], posts: Posts, mentions: MentionColumns
    ) -> dict[int, Sequence[Place]]:
        """Returns the places to mask in these threads' posts, by the number of the post."""
        linked = defaultdict[int, list[Linked]](list)
        for post, start, end, entity in zip(*mentions[:4], strict=True):
            linked[post].append((start, end, entity))
        found, first = dict[int, Sequence[Place]](), 0
        for thread in threads:
            messages = [
                Message(
                    posts.texts[n],
                    self._commenters.get(posts.authors[n] or ""),
                    n - first - posts.parents[n],
                    linked.get(n, ()),
                )
                for n in range(first, first + thread.posts)
            ]
            for at, places in References(messages, thread.lang or "", self._known).places().items():
                found[first + at] = joined(places)
                self._masked.update(messages[at].text[a:b].lstrip("@ ") for a, b in places)
            first += thread.posts
        return found

    def stand_ins(self, numbers: Mapping[str, int]) -> dict[str, ShownEntity]:
        """Returns what to show for those of these numbered entities that would give a name away.

        Those are the `stand_in`s of masked mentions, and people who are labelled by a commenter.
        """
        places, shown = count(1), {}
        for entity, number in numbers.items():
            alias, known = f"{STAND_IN}{number}", self._known.catalog.get(original(entity))
            if known and entity != known.id:
                name = f"{MASK} {next(places)}"
                shown[entity] = ShownEntity(alias, name, None, None, None, known.type, name)
            elif known and (known.label != known.name or ids.suffix_of(entity)):
                particulars = f"{known.label.removeprefix(known.name)}, {ids.suffix_of(entity)}"
                if self.redact(particulars).text != particulars:
                    shown[entity] = known._replace(id=alias, label=known.name)
        return shown

    def redact(self, text: str) -> Masked:
        """Masks a text that is in no thread, such as a message or an entity's name.

        It loses the commenters' full names, and whatever `places` has masked so far, except
        inside the longer name of someone public.
        """
        tokens, places, resume = tokenize(text), [], 0
        for at, (start, _, _) in enumerate(tokens):
            for stop, key in reversed(list(runs(text, tokens, at))) if at >= resume else ():
                typed = text[start : tokens[stop - 1].end]
                is_public = stop - at > 1 and self._known.figures.is_called(typed)
                is_name = not is_public and any(c.is_distinctive for c in self._everyone.whole(key))
                if typed in self._masked or (is_name and (is_handle(typed) or not typed.islower())):
                    places.append((start, start + len(typed)))
                elif not is_public:
                    continue
                resume = stop
                break
        return Masked(text, places)


def stand_in(entity_id: str) -> str:
    """Returns the key under which an entity's masked mentions are counted, apart from the rest."""
    return STAND_IN + entity_id


def original(key: str) -> str:
    """Returns the id of the entity behind a `stand_in`; an entity's own id stays as it is."""
    return key.removeprefix(STAND_IN)


def masked_posts(
    db: Connection, only: Container[int] | None = None
) -> Iterator[tuple[int, Masked]]:
    """Yields the key and the masked text of each of a project's posts that names a commenter.

    `only` has the keys of the threads that are wanted.
    """
    masker = Masker()
    masker.update(db)
    for threads in grouped(t for t in listed_threads(db) if only is None or t.key in only):
        posts = read_posts(db, threads)
        for post, places in masker.places(threads, posts, read_mentions(db, posts.keys)).items():
            yield posts.keys[post], Masked(posts.texts[post], places)


def _is_local_figure(entity: ShownEntity) -> bool:
    return " " in entity.name and not well_known(entity.name)


def _holds_office(db: Connection, entity_id: str) -> bool:
    uses = queries.uses(db, entity_id)
    return any(cues_around(text, start, end, lang or "").office for text, start, end, lang in uses)
