"""The tables `forgotten`, `inputs` and `signatures`: what a project recognises by its digest."""

import hashlib
from typing import Literal

from byname.store.sql import Connection, column, one


class Digests:
    """A table of digests, keyed with the project's salt. Each stands for a tuple of strings."""

    def __init__(self, db: Connection, table: Literal["forgotten", "inputs", "signatures"]) -> None:
        self._db, self._table = db, table
        self._salt: bytes = one(db, "SELECT salt FROM project")
        self._digests = set(column(db, f"SELECT digest FROM {table}"))

    def __bool__(self) -> bool:
        return bool(self._digests)

    def digest(self, *parts: str) -> bytes:
        """Returns the digest of these strings."""
        return hashlib.blake2b(ascii(parts).encode(), key=self._salt, digest_size=16).digest()

    def add(self, *parts: str) -> None:
        """Stores the digest of these strings."""
        self._digests.add(digest := self.digest(*parts))
        self._db.execute(f"INSERT OR IGNORE INTO {self._table} VALUES (?)", (digest,))

    def has(self, *parts: str) -> bool:
        """Returns whether these strings were added."""
        return self.digest(*parts) in self._digests
