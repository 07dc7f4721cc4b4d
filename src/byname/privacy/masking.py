"""Taking commenters' names out of texts and entities, while every count stays as it is."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate, compress, count

from byname import ids
from byname.privacy.commenters import Commenters, Place, is_handle
from byname.read.quotes import joined
from byname.store import Known, entities, queries
from byname.store.columns import Mentions, Posts
from byname.store.sql import Connection

MASK = "[commenter]"


class Masked:
    """A text with places replaced by the mask."""

    def __init__(self, text: str, places: Sequence[Place]) -> None:
        self._starts = [start for start, _ in places]
        self._ends = [end for _, end in places]
        self._shifts = [0, *accumulate(len(MASK) - (end - start) for start, end in places)]
        kept = zip([0, *self._ends], [*self._starts, len(text)], strict=True)
        self.text = MASK.join(text[start:end] for start, end in kept)

    def moved(self, start: int, end: int) -> Place:
        """Where a stretch lies now. One that touches a masked place takes in its whole mask."""
        first, last = bisect_right(self._ends, start), bisect_left(self._starts, end)
        if first < last:
            start, end = min(start, self._starts[first]), max(end, self._ends[last - 1])
        return start + self._shifts[first], end + self._shifts[last]


class Masker:
    """Knows a project's commenters, and the entities that are only their names.

    An entity with a page, or one that an article names, is public even if it also comments.
    """

    def __init__(self) -> None:
        self._commenters, self._public, self._hidden = Commenters(()), set[str](), frozenset[str]()
        self._inside = defaultdict[str, set[Place]](set)  # an entity's mentions within masks

    def update(self, db: Connection) -> int:
        """Reads the project, and gives a number that changes when the masks may."""
        self._commenters = Commenters(
            author for author, comments in queries.authors(db) if comments or is_handle(author)
        )
        self._public = queries.public_entities(db)
        self._hidden = frozenset(
            entity
            for entity, name, *_ in entities.names(db)
            if entity not in self._public and self._is_commenter(name)
        )
        return hash((self._commenters, self._hidden))

    @property
    def hidden(self) -> frozenset[str]:
        """The ids of the entities that are only a commenter's name."""
        return self._hidden

    def may_mask(self, text: str) -> bool:
        """Returns False, quickly, for most texts that need no mask beyond `hidden` entities."""
        return self._commenters.may_be_in(text)

    def mask(self, text: str, mentions: Sequence[tuple[int, int, str]] = ()) -> Masked:
        """The text without commenters' names, given its mentions and their entities."""
        places = [(start, end) for start, end, entity in mentions if entity in self._hidden]
        public = [(start, end) for start, end, entity in mentions if entity in self._public]
        for start, end in self._commenters.places(text):
            name = end - len(text[start:end].lstrip("@ "))
            before = bisect_right(public, name, key=lambda place: place[0])
            if not before or public[before - 1][1] < end:
                places.append((start, end))
        return Masked(text, joined(places))

    def apply(self, posts: Posts, mentions: Mentions) -> None:
        """Masks the posts' texts in place, and moves their quotes and mentions along."""
        suspects = {*compress(mentions.posts, map(self._hidden.__contains__, mentions.entities))}
        suspects.update(compress(count(), map(self._commenters.may_be_in, posts.texts)))
        for post in suspects:
            numbers = mentions.within(post)
            spans = [(mentions.starts[n], mentions.ends[n], mentions.entities[n]) for n in numbers]
            masked = self.mask(posts.texts[post], spans)
            posts.texts[post] = masked.text
            if post in posts.quotes:
                posts.quotes[post] = [masked.moved(*quote) for quote in posts.quotes[post]]
            for number, (start, end, entity) in zip(numbers, spans, strict=True):
                moved = mentions.starts[number], mentions.ends[number] = masked.moved(start, end)
                if masked.text[slice(*moved)] == MASK:
                    self._inside[entity].add((posts.keys[post], start))

    def masked_entities(
        self, db: Connection, catalog: Mapping[str, Known], numbers: Mapping[str, int]
    ) -> dict[str, Known]:
        """Stand-ins for the entities that would give a commenter away, once all posts are masked.

        Those are commenters, pieces of their names, and people who are labelled by one.
        """
        totals = entities.totals(db)
        pieces = {e for e, places in self._inside.items() if len(places) >= totals.get(e, 0)}
        hidden, places, masked = self._hidden | (pieces - self._public), count(1), {}
        for entity in filter(catalog.__contains__, numbers):
            known, alias = catalog[entity], f"masked:{numbers[entity]}"
            if entity in hidden:
                name = f"{MASK} {next(places)}"
                masked[entity] = Known(alias, name, None, None, None, known.type, name)
            elif known.label != known.name or ids.suffix_of(entity):
                particulars = [*known.label.split(", ")[1:], ids.suffix_of(entity)]
                if any(map(self._is_commenter, filter(None, particulars))):
                    masked[entity] = known._replace(id=alias, label=known.name)
        return masked

    def _is_commenter(self, name: str) -> bool:
        return name in self._commenters or bool(self._commenters.places(name))
