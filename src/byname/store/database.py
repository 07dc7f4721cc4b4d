"""Transactions on a project file, with SQLite's failures put in a user's words."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from byname.errors import BynameError
from byname.store import migrations
from byname.store.migrations import APPLICATION, FORMAT
from byname.store.sql import Connection, one, revision

PATIENCE = 900  # seconds that a writer waits for another
_DAMAGED = "is damaged or cut short; restore it from a copy, or start a new project"
_NO_PROJECT = "is not a byname project"
_CAUSES = {
    sqlite3.SQLITE_NOTADB: _NO_PROJECT,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full. It is whole; make room and repeat this",
    sqlite3.SQLITE_IOERR: "could not be read or written: is the disk full? Mend that and repeat",
    sqlite3.SQLITE_READONLY: "is read-only; work on a copy that you may write to",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened; check its permissions and its folder's",
    sqlite3.SQLITE_BUSY: "is locked by another program; close that and repeat this",
}


class Database:
    """Each transaction has a connection of its own, so threads and processes can share a file."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._shown = path
        self._pinned = threading.local()
        self._checked = False
        self.exists()

    def exists(self) -> bool:
        """Whether there is a project. Anything else in its place is refused, and left alone."""
        if not self._checked and self.path.exists():
            if not self.path.is_file():
                raise BynameError(f"{self._shown} is not a file; a project is one, like my.byname")
            if not self._is_blank():
                self._check()
                self._checked = True
        return self._checked

    def create(self) -> None:
        if self.exists():
            return
        if not self.path.parent.is_dir():
            raise BynameError(f"cannot make {self._shown}: there is no folder {self._shown.parent}")
        self.path.touch()
        with self._connect() as db:
            db.execute("BEGIN EXCLUSIVE")
            if not one(db, "PRAGMA application_id"):  # else another process was first
                migrations.create(db)
            db.execute("COMMIT")

    @property
    def writable(self) -> bool:
        return all(os.access(path, os.W_OK) for path in (self.path, self.path.resolve().parent))

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One state of the project, whatever is written meanwhile."""
        if pinned := getattr(self._pinned, "connection", None):
            yield pinned
            return
        self._require()
        with self._connect() as db:
            db.execute("BEGIN")
            yield db

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Makes every `reading` in this block and on this thread see the same state."""
        outer = getattr(self._pinned, "connection", None)
        with self.reading() as db:
            revision(db)  # the first read fixes the state
            self._pinned.connection = db
            try:
                yield
            finally:
                self._pinned.connection = outer

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All of the block's changes or none. A block that changes nothing writes nothing."""
        self._require()
        with self._connect() as db:
            db.execute("BEGIN IMMEDIATE")
            db.execute("UPDATE project SET revision = revision + 1")
            before = db.total_changes
            yield db
            db.execute("COMMIT" if db.total_changes > before else "ROLLBACK")

    @contextmanager
    def kept_open(self) -> Iterator[None]:
        """Spares a series of transactions from each emptying the log as it closes."""
        with self._connect() as db:
            revision(db)
            yield

    def scrub(self) -> None:
        """Leaves no trace of deleted rows, in the file or in the log beside it."""
        with self._connect() as db:
            db.execute("VACUUM")
            if one(db, "PRAGMA wal_checkpoint(TRUNCATE)"):
                raise BynameError(f"{self._shown} {_CAUSES[sqlite3.SQLITE_BUSY]}")

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        real = self.path.resolve()
        # Reading a read-only project must not need a log beside it, nor leave one.
        frozen = not self.writable and not Path(f"{real}-wal").exists()
        uri = f"{real.as_uri()}?{'immutable=1' if frozen else 'mode=rw'}"
        try:
            with closing(
                sqlite3.connect(
                    uri, PATIENCE, uri=True, isolation_level=None, check_same_thread=False
                )
            ) as db:
                db.executescript(
                    "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;PRAGMA cache_size = -65536"
                )
                yield db
        except sqlite3.DatabaseError as error:
            cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            if cause is None:
                raise
            raise BynameError(f"{self._shown} {cause} ({error})") from error
        except UnicodeEncodeError as error:
            raise BynameError(f"{error.object[:60]!r} is not valid Unicode text") from error

    def _is_blank(self) -> bool:
        """Whether the file is empty, or all that a kill left of one being made."""
        if self.path.stat().st_size % 512:  # SQLite would take a file of one byte for empty
            return False
        with self._connect() as db:
            return not one(db, "PRAGMA schema_version") and not one(db, "PRAGMA application_id")

    def _require(self) -> None:
        if not self.exists():
            raise BynameError(f"there is no project {self._shown}; `byname run` makes one")

    def _check(self) -> None:
        with self._connect() as db:
            if one(db, "PRAGMA application_id") != APPLICATION:
                raise BynameError(f"{self._shown} {_NO_PROJECT}")
            if (version := one(db, "PRAGMA user_version")) > FORMAT:
                raise BynameError(
                    f"{self._shown} is from a newer byname (format {version}; this one reads "
                    f"up to {FORMAT}): upgrade byname"
                )
            if self.path.stat().st_size % one(db, "PRAGMA page_size"):
                raise BynameError(f"{self._shown} {_DAMAGED}")
            if self.writable:
                db.execute("PRAGMA journal_mode = WAL")
            if version < FORMAT:
                db.execute("BEGIN IMMEDIATE")
                migrations.migrate(db)
                db.execute("COMMIT")
