"""Merging threads into those that a project holds. Only what differs is written."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC

from byname.errors import BynameError
from byname.model import Post, Thread
from byname.project.erasure import Forgotten, without
from byname.read import limits, merge
from byname.read.values import encodable
from byname.store import posts, results
from byname.store.mentions import Ledger
from byname.store.posts import StoredPost, stored_posts, thread_of
from byname.store.sql import Connection
from byname.store.values import Changes


def gathered(threads: Iterable[Thread], lang: str | None) -> list[Thread]:
    """Returns each thread once, in `lang` if it states none. Raises BynameError for a bad one.

    Reading all first means that bad input never touches the project.
    """
    by_id: dict[str, Thread] = {}
    for thread in threads:
        if not thread.posts:
            raise BynameError(f'thread "{thread.id}" has no posts; the first is its article')
        thread = Thread(thread.id, tuple(map(_plain, thread.posts)), thread.lang or lang)
        by_id[thread.id] = merge(by_id.get(thread.id, thread), thread)
    return list(by_id.values())


def _plain(post: Post) -> Post:
    """The post as it will come back from the file. A time without a zone is in UTC."""
    limits.check_post(post.text)
    if post.time and not post.time.tzinfo:
        post = replace(post, time=post.time.replace(tzinfo=UTC))
    text = encodable(post.text)
    return replace(post, text=text, mentions=()) if post.mentions or text != post.text else post


def take_all(db: Connection, threads: list[Thread], changes: Changes) -> None:
    """Empties the list into the project, so that linking has the memory."""
    intake = Intake(db, changes)
    threads.reverse()
    while threads:
        intake.take(threads.pop())
    intake.ledger.close()


class Intake:
    """Writes threads within one transaction, and marks those that changed for linking."""

    def __init__(self, db: Connection, changes: Changes) -> None:
        self._db, self._changes = db, changes
        self.forgotten, self.ledger = Forgotten(db), Ledger(db, changes)

    def take(self, incoming: Thread) -> None:
        """Merges a thread into the stored one with its id, less what was forgotten."""
        if self.forgotten.has("thread", incoming.id):
            self._changes.forgotten_posts += sum(bool(post.text) for post in incoming.posts)
            return
        if (key := posts.thread_key(self._db, incoming.id)) is None:
            key, stored = posts.insert_thread(self._db, incoming.id), []
            self._changes.new_threads += 1
        else:
            stored = stored_posts(self._db, key)
        if self.forgotten:
            incoming = self._still_blanked(incoming, stored)
        merged = merge(thread_of(self._db, key, stored), incoming) if stored else incoming
        kept = self._without_forgotten(merged, stored) if self.forgotten else merged
        self._count(incoming, stored, kept)
        self.store(key, stored, _with_earlier_columns(kept, stored), merged)

    def store(
        self, key: int, stored: Sequence[StoredPost], thread: Thread, original: Thread
    ) -> None:
        """Makes a stored thread this one. `original` is the same before any blanking."""
        db = self._db
        relink, written = posts.set_given_language(db, key, thread.lang), []
        old = {row.post.id: (position, row) for position, row in enumerate(stored)}
        originals = {post.id: post.text for post in original.posts}
        for position, post in enumerate(thread.posts):
            was, row = old.pop(post.id, (None, None))
            if row is not None and was == position and _content(row.post) == _content(post):
                if _extras(row.post) != _extras(post):
                    written.append((position, post, row.blanked))
                continue
            blanked = row.blanked if row and row.post.text == originals[post.id] else None
            if post.text and post.text != originals[post.id]:
                blanked = blanked or self.forgotten.digest(originals[post.id])
                self._changes.blanked_posts += 1
            written.append((position, post, blanked))
            relink = True
            if row is not None and row.post.text != post.text:
                results.delete(db, row.key)
                self.ledger.shift(key, row.key, post.text)
        posts.write_posts(db, key, written)
        for _, row in old.values():
            self.ledger.replace(key, row.key, [])
            posts.delete_post(db, row.key)
            relink = True
        if relink or written:
            posts.mark_changed(db, [key], relink=relink)

    def _count(self, incoming: Thread, stored: Sequence[StoredPost], kept: Thread) -> None:
        old = {row.post.id: row.post for row in stored}
        arrived = {post.id for post in incoming.posts}
        for post in kept.posts[1:]:
            if post.id not in old:
                self._changes.new_comments += 1
            elif _content(post) != _content(old[post.id]):
                self._changes.edited_posts += 1
            elif post.id in arrived:
                self._changes.known_comments += 1
        if stored and _content(stored[0].post) != _content(kept.posts[0]):
            self._changes.edited_posts += 1

    def _still_blanked(self, incoming: Thread, stored: Sequence[StoredPost]) -> Thread:
        """An overlapping export brings an erased quotation back; that is no edit."""
        blanked = {(row.post.id, row.blanked): row.post.text for row in stored if row.blanked}
        again = (
            replace(post, text=blanked.get((post.id, self.forgotten.digest(post.text)), post.text))
            for post in incoming.posts
        )
        return replace(incoming, posts=tuple(again)) if blanked else incoming

    def _without_forgotten(self, thread: Thread, stored: Sequence[StoredPost]) -> Thread:
        gone = {post.id: post for post in thread.posts if self.forgotten.covers(thread.id, post)}
        for post in gone.values():
            self.forgotten.add_post(thread.id, post)
        self._changes.forgotten_posts += len(gone)
        present = {post.id for post in thread.posts}
        known = {row.post.id: row.post.text for row in stored}
        orphans = [
            post
            for post in thread.posts
            if post.parent and post.parent not in present
            if self.forgotten.has("post", thread.id, post.parent)
        ]
        if not gone and not orphans:
            return thread
        replies = {post.id for post in orphans if known.get(post.id) != post.text}
        return self.forgotten.without_columns(without(thread, gone, replies))


def _content(post: Post) -> tuple[object, ...]:
    """What the linker reads. A post whose likes went up is not edited."""
    return post.id, post.text, post.parent, post.author, post.time, post.quotes


def _extras(post: Post) -> tuple[object, ...]:
    return post.columns, post.source, post.row


def _with_earlier_columns(thread: Thread, stored: Sequence[StoredPost]) -> Thread:
    """A post that comes again keeps the columns that it now lacks, and its first source."""
    earlier = {row.post.id: row.post for row in stored if row.post.columns or row.post.source}

    def completed(post: Post) -> Post:
        if (old := earlier.get(post.id)) is None:
            return post
        moved = post.source and (old.source in (None, post.source) or old.text != post.text)
        origin = post if moved else old
        columns = {**old.columns, **post.columns}
        return replace(post, columns=columns, source=origin.source, row=origin.row)

    return replace(thread, posts=tuple(map(completed, thread.posts))) if earlier else thread
