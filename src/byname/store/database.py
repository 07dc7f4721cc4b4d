"""Transactions on a project file, with SQLite's failures put in a user's words."""

import json
import os
import sqlite3
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from byname.errors import BynameError
from byname.files import sqlite_uri
from byname.store import migrations
from byname.store.drives import is_on_network
from byname.store.migrations import APPLICATION, FORMAT
from byname.store.sql import Connection, one, revision

OLDEST_SQLITE = (3, 35)
PATIENCE = 900  # seconds that a writer waits for another
READERS_PATIENCE = 60  # seconds that a decision waits for readers of an earlier state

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

_snapshots = Counter[tuple[int, Path]]()  # that are open, by thread and file


class Database:
    """A project file. Each transaction has its own connection, so threads and processes share it.

    An earlier format is migrated on opening: in place, or in a temporary copy if it is read-only.
    All methods raise BynameError if the file is no project, is damaged, or cannot be written.
    """

    def __init__(self, path: Path) -> None:
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise BynameError(
                f"a project needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, and this "
                f"Python has {sqlite3.sqlite_version}; install byname under a newer Python, such "
                "as one from python.org, uv or conda"
            )
        self.path = path.absolute()
        self._file, self._shown = self.path, path
        self._pinned = threading.local()
        self._checked = False
        self.exists()

    def exists(self) -> bool:
        """Returns whether there is a project. Raises BynameError if the path holds another file."""
        if not self._checked and self.path.exists():
            if not self.path.is_file():
                raise BynameError(f"{self._shown} is not a file; a project is one, like my.byname")
            if not self._is_blank():
                self._open()
                self._checked = True
        return self._checked

    def create(self) -> None:
        """Makes an empty project, unless there is one.

        Raises BynameError if its folder is missing.
        """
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
        """Whether this user may change the file."""
        return all(os.access(path, os.W_OK) for path in (self.path, self.path.resolve().parent))

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Gives one state of the project, whatever is written meanwhile."""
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
        outer, reader = getattr(self._pinned, "connection", None), self._reader()
        with self.reading() as db:
            revision(db)  # the first read fixes the state
            self._pinned.connection = db
            _snapshots[reader] += 1
            try:
                yield
            finally:
                self._pinned.connection = outer
                _snapshots[reader] -= 1

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Makes all of the block's changes or none. A block that changes nothing writes nothing."""
        self._require()
        with self._connect() as db:
            db.execute("BEGIN IMMEDIATE")
            db.execute("UPDATE project SET revision = revision + 1")
            before = db.total_changes
            yield db
            db.execute("COMMIT" if db.total_changes > before else "ROLLBACK")

    @contextmanager
    def deciding(self) -> Iterator[Connection]:
        """Gives a connection in a transaction, as `writing` does, for a user's decisions.

        No rerun brings those back, so they are moved from the log into the file itself. Raises
        BynameError if another program's reading prevents that; they are saved all the same.
        """
        with self.writing() as db:
            yield db
        if _snapshots[self._reader()]:
            return  # this thread would wait for itself
        deadline = time.monotonic() + READERS_PATIENCE
        with self._connect() as db:
            while not _checkpoint(db):
                if time.monotonic() > deadline:
                    raise BynameError(
                        f"this is saved, but only in {self._shown}-wal, as another program keeps "
                        f"reading {self._shown}; close that before you move or copy the project"
                    )
                time.sleep(0.02)

    @contextmanager
    def kept_open(self) -> Iterator[None]:
        """Spares a series of transactions from each emptying the log as it closes."""
        with self._connect() as db:
            revision(db)
            yield

    def scrub(self) -> None:
        """Leaves no trace of deleted rows, in the file or in the log beside it.

        Raises BynameError if another program is using the project.
        """
        with self._connect() as db:
            db.execute("VACUUM")
            if one(db, "PRAGMA wal_checkpoint(TRUNCATE)"):
                raise BynameError(f"{self._shown} {_CAUSES[sqlite3.SQLITE_BUSY]}")

    def _reader(self) -> tuple[int, Path]:
        return threading.get_ident(), self.path.resolve()

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        real = self._file.resolve()
        # Reading a read-only project must not need a log beside it, nor leave one.
        frozen = not self.writable and not Path(f"{real}-wal").exists()
        uri = f"{sqlite_uri(real)}?{'immutable=1' if frozen else 'mode=rw'}"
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
            if str(error).startswith(("Could not decode", "malformed JSON")):
                raise BynameError(f"{self._shown} {_DAMAGED} (a stored text is broken)") from None
            cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            if cause is None:
                raise
            raise BynameError(f"{self._shown} {cause} ({error})") from error
        except (json.JSONDecodeError, UnicodeDecodeError) as error:
            raise BynameError(f"{self._shown} {_DAMAGED} (a stored value is broken)") from error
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

    def _open(self) -> None:
        with self._connect() as db:
            if one(db, "PRAGMA application_id") != APPLICATION:
                raise BynameError(f"{self._shown} {_NO_PROJECT}")
            if (version := one(db, "PRAGMA user_version")) > FORMAT:
                raise BynameError(
                    f"{self._shown} is from a newer byname (format {version}; this one reads "
                    f"up to {FORMAT}): upgrade byname"
                )
            if version < 1 or self.path.stat().st_size % one(db, "PRAGMA page_size"):
                raise BynameError(f"{self._shown} {_DAMAGED}")
            if self.writable:
                # A write-ahead log needs memory that all users of the file share.
                mode = "DELETE" if is_on_network(self.path.resolve()) else "WAL"
                db.execute(f"PRAGMA journal_mode = {mode}")
                if version < FORMAT:
                    migrations.migrate(db)
            elif version < FORMAT:
                self._migrate_copy(db)

    def _migrate_copy(self, db: Connection) -> None:
        self._folder = TemporaryDirectory()  # which goes when this object does
        self._file = Path(self._folder.name) / "copy"
        with closing(sqlite3.connect(self._file, isolation_level=None)) as copy:
            db.backup(copy)
            migrations.migrate(copy)


def _checkpoint(db: Connection) -> bool:
    """Copies the log into the file as far as readers allow, and returns whether that was all."""
    busy, logged, copied = db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
    return not busy and logged == copied
