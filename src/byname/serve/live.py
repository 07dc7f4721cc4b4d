"""The report's data for a project that changes: only the parts that differ are packed again."""

import secrets
import threading
from collections.abc import Collection, Sequence

from byname.project import Project
from byname.report.packing import Packer, Part, packed
from byname.report.writing import title_of
from byname.store.sql import revision


class Stale(Exception):
    """A page asked for something from a state of the project that has passed."""


class LiveReport:
    """Parts go by a name that changes with their content, so a page never mixes two states."""

    def __init__(self, project: Project, *, authors: bool) -> None:
        self._project, self._packer = project, Packer(authors=authors)
        self.server = secrets.token_hex(4)  # parts and their numbers last only as long as this
        self._lock = threading.Lock()
        self._revision, self._head = -1, b""
        self._parts: dict[int, Part] = {}

    def head(self) -> bytes:
        """The head of the project as it is now, which lists the parts."""
        with self._lock, self._project.database.reading() as db:
            if (current := revision(db)) != self._revision:
                self._parts = {
                    name: self._parts.get(name) or self._packer.part(db, threads)
                    for name, threads in self._packer.plan(db)
                }
                head = self._packer.head(db, title_of(self._project))
                state = {"revision": current, "server": self.server}
                self._head = packed(head | {"parts": list(self._parts)} | state)
                self._revision = current
            return self._head

    def part(self, name: int) -> Part:
        if (part := self._parts.get(name)) is None:
            raise Stale
        return part

    def masked(
        self, text: str, mentions: Sequence[tuple[int, int, str]]
    ) -> tuple[str, list[tuple[int, int]]]:
        """Returns a text as the page may show it, and the offsets that its mentions have there.

        A mention is given by its offsets and its entity's id.
        """
        if (masker := self._packer.masker) is None:
            return text, [(start, end) for start, end, _ in mentions]
        if self._revision < 0:
            self.head()
        masked = masker.mask(text, mentions)
        return masked.text, [masked.moved(start, end) for start, end, _ in mentions]

    def locate(self, posts: Collection[int]) -> dict[int, tuple[int, int]]:
        """For the keys of posts, their parts and their numbers in them."""
        if len(found := self._located(set(posts))) == len(posts):
            return found
        self.head()
        return self._located(set(posts))

    def _located(self, wanted: set[int]) -> dict[int, tuple[int, int]]:
        return {
            key: (name, part.post_keys.index(key))
            for name, part in self._parts.items()
            for key in wanted.intersection(part.post_keys)
        }
