"""Erasing an author's or a thread's posts, and all rows that belong to them."""

from collections.abc import Sequence

from byname.errors import BynameError
from byname.project.erasure import author_key, without
from byname.project.intake import Intake
from byname.project.memory import mark_erased
from byname.project.pins import locate
from byname.project.scopes import thread_key
from byname.project.traces import erase_traces
from byname.store import audits, corpus, corrections, labels, posts, results
from byname.store.posts import stored_posts, thread_of
from byname.store.sql import Connection
from byname.store.values import Changes


def erase(db: Connection, authors: Sequence[str], threads: Sequence[str], changes: Changes) -> None:
    """Erases within the caller's transaction. Threads that lost a post wait to be linked again.

    Raises BynameError if an author or a thread is neither in the project nor forgotten.
    """
    intake = Intake(db, changes)
    erased = list[str]()
    shrunk = {key for author in authors for key in _mark_author(db, intake, author)}
    for key in sorted(shrunk):
        erased += _erase_posts(db, intake, key, changes)
    for thread in threads:
        if not intake.forgotten.has("thread", thread):
            erased += _erase_thread(db, intake, thread, changes)
    intake.ledger.close()
    if erased:
        erase_traces(db, erased, changes)
    changes.forwards.clear()


def _mark_author(db: Connection, intake: Intake, author: str) -> list[int]:
    """Keeps an author out from now on, and gives the threads that they wrote in."""
    wanted = author_key(author)
    threads = [thread for name, thread in posts.authors_by_thread(db) if author_key(name) == wanted]
    if not threads and not intake.forgotten.has("author", wanted):
        raise BynameError(f'no post in the project is by "{author}"; nothing was erased')
    intake.forgotten.add("author", wanted)
    return threads


def _erase_posts(db: Connection, intake: Intake, key: int, changes: Changes) -> list[str]:
    stored = stored_posts(db, key)
    thread = thread_of(db, key, stored)
    gone = {p.id: p for p in thread.posts if intake.forgotten.covers(thread.id, p)}
    for post in gone.values():
        intake.forgotten.add_post(thread.id, post)
    changes.forgotten_posts += len(gone)
    kept = intake.forgotten.without_columns(without(thread, gone))
    intake.store(key, stored, kept, thread)
    texts = {post.id: post.text for post in kept.posts}
    for row in stored:
        if (text := texts.get(row.post.id)) is None:
            continue
        if text != row.post.text:
            _unpin(db, row.key, text)
        if row.post.id in gone:  # an article, whose empty row stays
            labels.erase(db, row.key)
            audits.erase(db, row.key)
        audits.replace_text(db, row.key, row.post.text, text)
        results.clear_links(db, row.key)
    corpus.erase(db, key)
    return [post.text for post in gone.values()]


def _unpin(db: Connection, post: int, text: str) -> None:
    """Frees corrections from the words that a post has lost."""
    corrections.set_effects(db, post, {})
    for number, pins in corrections.pins_in(db, post).items():
        for pin in pins:
            if not locate(pin, text):
                corrections.delete_pin(db, post, number, pin)


def _erase_thread(db: Connection, intake: Intake, thread: str, changes: Changes) -> list[str]:
    key = thread_key(db, thread)
    stored = stored_posts(db, key)
    for row in stored:
        intake.ledger.replace(key, row.key, [])
    corpus.erase(db, key)
    mark_erased(intake.forgotten, thread_of(db, key, stored))
    posts.delete_thread(db, key)
    intake.forgotten.add("thread", thread)
    changes.forgotten_posts += sum(bool(row.post.text) for row in stored)
    return [row.post.text for row in stored]
