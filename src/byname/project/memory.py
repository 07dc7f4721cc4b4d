"""What a project tells the readers about the files that it has read."""

from collections.abc import Collection, Iterable

from byname.model import Thread
from byname.project.erasure import Forgotten
from byname.read.memory import Memory, Reading
from byname.read.pools import LONG_TEXT, ONE_THREAD
from byname.store import moves, posts, readings
from byname.store.database import Database
from byname.store.sql import Connection


class ProjectMemory(Memory):
    """Answers from a project file, which need not exist yet."""

    def __init__(self, database: Database) -> None:
        self._database, self._exists = database, database.exists()
        stored = {}
        if self._exists:
            with database.reading() as db:
                stored, self._forgotten = readings.load(db), Forgotten(db)
        super().__init__({kind: Reading(*reading) for kind, reading in stored.items()})

    def save(self, db: Connection) -> None:
        """Stores what was learnt, once the threads are in the project."""
        for kind, reading in self.learnt.items():
            readings.save(db, kind, readings.StoredReading(*reading))
        readings.note_pools(db, self.pooled)

    def pools(self) -> Iterable[Thread]:
        """Returns the stored threads that came from files without a thread column."""
        if not self._exists:
            return ()
        with self._database.reading() as db:
            return [posts.thread_of(db, k, posts.stored_posts(db, k)) for k in readings.pools(db)]

    def threads_of(self, post_ids: Collection[str]) -> dict[str, str]:
        """Returns the id of the stored thread for each of these comments that the project has."""
        if not self._exists:
            return {}
        with self._database.reading() as db:
            found = moves.comments_with(db, (), post_ids)
            return {old.post.id: old.thread_id for old in found if old.post.source}

    def is_taken(self, thread_id: str) -> bool:
        """Returns whether a stored or a forgotten thread has this id."""
        if not self._exists:
            return False
        with self._database.reading() as db:
            stored = posts.thread_key(db, thread_id) is not None
        return stored or self._forgotten.has("thread", thread_id)

    def was_erased(self, thread: Thread) -> bool:
        """Returns whether these comments are those of a forgotten thread with this id."""
        if not (self._exists and self._forgotten.has("thread", thread.id)):
            return False
        has, comments = self._forgotten.has, thread.posts[1:]
        if thread.id != ONE_THREAD or not has("pool", thread.id):
            return True  # the file bears its name, or nothing is known of its comments
        again = [post.text for post in comments if has("pool", thread.id, post.text)]
        return len(again) * 2 >= len(comments) or any(len(text) >= LONG_TEXT for text in again)


def mark_erased(forgotten: Forgotten, thread: Thread) -> None:
    """Keeps what `was_erased` needs, since any file may be given the id of this thread."""
    if thread.id == ONE_THREAD:
        forgotten.add("pool", thread.id)
        for post in thread.posts[1:]:
            forgotten.add("pool", thread.id, post.text)
