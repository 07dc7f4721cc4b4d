"""The report's data for a project that changes: only the parts that differ are packed again."""

import secrets
import threading
from collections.abc import Collection
from typing import Any

from byname.privacy.masking import Masked
from byname.project import Project
from byname.report.packing import PackedPart, Packer, packed
from byname.report.writing import title_of
from byname.store import posts
from byname.store.columns import fingerprint
from byname.store.sql import Connection, revision


class Stale(Exception):
    """A page asked for something from a state of the project that has passed."""


class LiveReport:
    """Parts go by a name that changes with their content, so a page never mixes two states."""

    def __init__(self, project: Project, *, authors: bool) -> None:
        self._project, self._packer = project, Packer(authors=authors)
        self.server = secrets.token_hex(4)  # parts and their numbers last only as long as this
        self._lock = threading.Lock()
        self._revision, self._head = -1, b""
        self._parts: dict[int, PackedPart] = {}
        self._columns: tuple[int | None, dict[str, Any]] = None, {}

    def head(self) -> bytes:
        """The head of the project as it is now, which lists the parts."""
        with self._lock, self._project.database.reading() as db:
            if (current := revision(db)) != self._revision:
                self._parts = {
                    name: self._parts.get(name) or self._packer.part(db, threads)
                    for name, threads in self._packer.plan(db)
                }
                head = self._packer.head(db, title_of(self._project)) | self._packed_columns(db)
                state = {"revision": current, "server": self.server}
                head["originals"] = self._packer.originals()
                self._head = packed(head | {"parts": list(self._parts)} | state)
                self._revision = current
            return self._head

    def _packed_columns(self, db: Connection) -> dict[str, Any]:
        """A correction changes only the columns that go by entity, and most projects have none."""
        known, fields = self._columns
        current = fingerprint(db)
        if current != known or any(column["level"] != "post" for column in fields["columns"]):
            self._columns = current, self._packer.columns(db)
        return self._columns[1]

    def part(self, name: int) -> PackedPart:
        if (part := self._parts.get(name)) is None:
            raise Stale
        return part

    def masked(self, post: int, text: str) -> Masked:
        """Returns a `text` that the post with this key has or had, as the page may show it."""
        if (masker := self._packer.masker) is None:
            return Masked(text, ())
        self.head()
        with self._project.database.reading() as db:
            if text != posts.text_of(db, post):
                return masker.redact(text)
        masks = (part.masks[post] for part in self._parts.values() if post in part.masks)
        return Masked(text, next(masks, ()))

    def redact(self, message: str) -> str:
        """Returns a message, or an entity's name, without the names that the page masks."""
        if (masker := self._packer.masker) is None:
            return message
        if self._revision < 0:
            self.head()
        return masker.redact(message).text

    def locate(self, keys: Collection[int]) -> dict[int, tuple[int, int]]:
        """For the keys of posts, their parts and their numbers in them."""
        if len(found := self._located(set(keys))) == len(keys):
            return found
        self.head()
        return self._located(set(keys))

    def _located(self, wanted: set[int]) -> dict[int, tuple[int, int]]:
        return {
            key: (name, part.post_keys.index(key))
            for name, part in self._parts.items()
            for key in wanted.intersection(part.post_keys)
        }
