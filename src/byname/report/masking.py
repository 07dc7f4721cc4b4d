"""Taking commenters' names out of texts and entities, while every count stays as it is."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Self

from byname.read.quotes import joined
from byname.report.commenters import Commenters, Place, is_handle
from byname.store.database import Connection, column

MASK = "[commenter]"

_AUTHORS = "SELECT DISTINCT author, position > 0 FROM posts WHERE author IS NOT NULL"
_PUBLIC = """
    SELECT id FROM entities WHERE coalesce(title, qid) IS NOT NULL UNION
    SELECT entity FROM posts CROSS JOIN mentions ON post = key WHERE position = 0"""
_NAMES = "SELECT id, name FROM entities WHERE mentions > 0"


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

    def __init__(self, commenters: Commenters, public: set[str], hidden: frozenset[str]) -> None:
        self._commenters, self.public, self.hidden = commenters, public, hidden

    @classmethod
    def of(cls, db: Connection) -> Self:
        commenters = Commenters(
            author for author, comments in db.execute(_AUTHORS) if comments or is_handle(author)
        )
        public = set(column(db, _PUBLIC))
        hidden = frozenset(
            entity
            for entity, name in db.execute(_NAMES)
            if entity not in public and (name in commenters or any(commenters.places(name)))
        )
        return cls(commenters, public, hidden)

    def __hash__(self) -> int:
        return hash((self._commenters, self.hidden))

    def mask(self, text: str, mentions: Sequence[tuple[int, int, str]] = ()) -> Masked | None:
        """The text without commenters' names, given its mentions; None if it holds none."""
        places = [(start, end) for start, end, entity in mentions if entity in self.hidden]
        for start, end in self._commenters.places(text):
            name = end - len(text[start:end].lstrip("@ "))
            if not any(s <= name and end <= e and who in self.public for s, e, who in mentions):
                places.append((start, end))
        return Masked(text, joined(places)) if places else None

    def clean(self, text: str) -> str:
        masked = self.mask(text)
        return masked.text if masked else text
