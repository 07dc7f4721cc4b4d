"""Moving stored comments to where a new reading puts them, so that none is doubled."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from byname.model import Post, Thread
from byname.project.erasure import Forgotten
from byname.project.matching import SameComment, matches
from byname.read.memory import Memory
from byname.read.merging import TITLE_END
from byname.store import corpus, moves, posts
from byname.store.mentions import Ledger
from byname.store.sql import Connection
from byname.store.values import Changes


def relocate(db: Connection, threads: Sequence[Thread], memory: Memory, changes: Changes) -> None:
    """Gives the stored copies of these threads' comments their new thread and id.

    They keep their corrections, labels and verdicts. A thread that has nothing left goes.
    """
    if not moves.has_comments(db) or not (memory.gathered or memory.changed):
        return
    mover = _Mover(db, threads, changes)
    for match in matches(db, threads, memory):
        mover.move(match)
    mover.drop_misread_articles(memory)
    mover.finish()


class _Mover:
    def __init__(self, db: Connection, threads: Sequence[Thread], changes: Changes) -> None:
        self._db, self._changes = db, changes
        self._roots = {thread.id: thread.posts[0] for thread in threads}
        self._forgotten, self._ledger = Forgotten(db), Ledger(db, changes)
        self._touched: set[int] = set()
        self._successors = defaultdict[int, Counter[str]](Counter)  # of the threads that lost posts

    def move(self, match: SameComment) -> None:
        (thread_id, post), old = match
        if self._forgotten.has("thread", thread_id):
            return
        key = posts.thread_key(self._db, thread_id) or self._start(thread_id)
        moves.move(self._db, old, key, thread_id, post)
        self._touched.update((key, old.thread))
        self._successors[old.thread][thread_id] += 1
        self._changes.moved_comments += key != old.thread

    def drop_misread_articles(self, memory: Memory) -> None:
        """Format 1 may hold articles as comments, or as threads that are named by their title."""
        bodies = {}
        for thread_id, root in self._roots.items():
            if root.text and root.source in memory.gathered:
                title, _, body = root.text.partition(TITLE_END)
                bodies[body or title] = thread_id
                if title != thread_id and (key := posts.thread_key(self._db, title)):
                    self._successors[key][thread_id] += 1
        for old in list(moves.comments_with(self._db, bodies, ())) if bodies else ():
            thread_id = bodies[old.post.text]
            time = self._roots[thread_id].time
            same = old.post.id == thread_id or (time and time == old.post.time)
            if same and not old.post.source and old.thread_id != thread_id:
                self._ledger.replace(old.thread, old.key, [])
                posts.delete_post(self._db, old.key)
                self._successors[old.thread][thread_id] += 1
                self._touched.add(old.thread)

    def finish(self) -> None:
        for key, successors in self._successors.items():
            if not moves.count_comments(self._db, key) and self._drop_if_replaced(key, successors):
                self._touched.discard(key)
        for key in self._touched:
            moves.renumber(self._db, key)
            posts.mark_changed(self._db, [key], relink=True)
        self._ledger.close()

    def _start(self, thread_id: str) -> int:
        key, root = posts.insert_thread(self._db, thread_id), self._roots[thread_id]
        if self._forgotten.covers(thread_id, root):
            root = Post(root.id, "")
        posts.write_posts(self._db, key, [(0, root, None)])
        self._changes.new_threads += 1
        return key

    def _drop_if_replaced(self, key: int, successors: Counter[str]) -> bool:
        """Deletes a thread without comments, unless it has an article that no successor has."""
        [root] = stored = posts.stored_posts(self._db, key)
        thread_id, text = posts.thread_of(self._db, key, stored).id, root.post.text
        if thread_id in self._roots or not any(text in self._roots[t].text for t in successors):
            return False
        self._ledger.replace(key, root.key, [])
        corpus.erase(self._db, key)
        posts.delete_thread(self._db, key)
        moves.forward_corrections(self._db, thread_id, successors.most_common(1)[0][0])
        return True
