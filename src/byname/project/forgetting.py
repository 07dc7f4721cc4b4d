"""Erasing an author's or a thread's text, and everything that was derived from it."""

from collections.abc import Sequence

from byname.errors import BynameError
from byname.project.erasure import author_key, without
from byname.project.intake import Intake
from byname.project.outcome import name_entities
from byname.project.pins import locate
from byname.project.scopes import posts_saying, thread_key
from byname.store import audits, corpus, corrections, entities, labels, posts, readings, results
from byname.store.mentions import rows_of
from byname.store.posts import stored_posts, thread_of
from byname.store.sql import Connection
from byname.store.values import Changes
from byname.text import fold


def erase(db: Connection, authors: Sequence[str], threads: Sequence[str], changes: Changes) -> None:
    """Erases within one transaction. The threads that lost a post wait to be linked again."""
    intake = Intake(db, changes)
    erased = list[str]()
    shrunk = {key for author in authors for key in _mark_author(db, intake, author)}
    for key in sorted(shrunk):
        erased += _erase_posts(db, intake, key, changes)
    for thread in threads:
        if not intake.forgotten.has("thread", thread):
            erased += _erase_thread(db, intake, thread, changes)
    intake.ledger.close()
    changes.forwards.clear()
    for name in (*authors, *threads):
        readings.erase_naming(db, name)
    if erased:
        words = fold("\n".join(erased))
        _erase_corrections(db, words, changes)
        _erase_entities(db, words)


def _mark_author(db: Connection, intake: Intake, author: str) -> list[int]:
    """Keeps an author out from now on, and gives the threads that they wrote in."""
    wanted = author_key(author)
    rows = posts.authors_by_thread(db)
    threads = [thread for name, thread in rows if author_key(name) == wanted]
    if not threads and not intake.forgotten.has("author", wanted):
        raise BynameError(f'no post in the project is by "{author}"; nothing was erased')
    intake.forgotten.add("author", wanted)
    return threads


def _erase_posts(db: Connection, intake: Intake, key: int, changes: Changes) -> list[str]:
    stored = stored_posts(db, key)
    thread = thread_of(db, key, stored)
    gone = {p.id: p.text for p in thread.posts if intake.forgotten.covers(thread.id, p)}
    for post_id in gone:
        intake.forgotten.add("post", thread.id, post_id)
    changes.forgotten_posts += len(gone)
    kept = without(thread, gone)
    intake.store(key, stored, kept, thread)
    texts = {post.id: post.text for post in kept.posts}
    remaining = fold("\n".join(texts.values()))
    for row in stored:
        if (text := texts.get(row.post.id)) is None:
            continue
        if text != row.post.text:
            _unpin(db, row.key, text)
            audits.erase(db, row.key)
        if row.post.id in gone:  # an article, whose empty row stays
            labels.erase(db, row.key)
        # "Jan" in a post that stays may be linked to a full name that only the erased text gave.
        rows = rows_of(db, row.key)
        said = [
            r for r in rows if r.title or r.qid or r.entity != r.found or fold(r.name) in remaining
        ]
        intake.ledger.replace(key, row.key, said)
        results.clear_links(db, row.key)
    corpus.erase(db, key)
    return list(gone.values())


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
    posts.delete_thread(db, key)
    intake.forgotten.add("thread", thread)
    changes.forgotten_posts += sum(bool(row.post.text) for row in stored)
    return [row.post.text for row in stored]


def _erase_corrections(db: Connection, erased: str, changes: Changes) -> None:
    """Deletes the corrections that concern only erased text, since they repeat its words."""
    for c in corrections.load(db):
        if c.mentions or corrections.pinned_posts(db, c.id):
            continue
        homeless = c.thread is not None and posts.thread_key(db, c.thread) is None
        if c.post is not None:
            found = posts.find_post(db, c.post, c.thread).values()
            homeless = not any(posts.text_of(db, post) for post in found)
        names = [known and known.entity.name for known in (entities.get(db, e) for e in c.entities)]
        names += [c.spelling, c.target.name if c.target else None]
        if homeless or any(_only_in(db, erased, name) for name in names if name):
            corrections.delete(db, c.id)
            changes.erased_corrections += 1
    name_entities(db)


def _erase_entities(db: Connection, erased: str) -> None:
    """Deletes the former ids that lead nowhere now, or that only the erased text spelt."""
    corrected = {e for c in corrections.in_force(db) for e in (*c.entities, *c.target_ids)}
    for entity, current in entities.former(db).items():
        alive, known = entities.count_mentions(db, current), entities.get(db, entity)
        name = known.entity.name if known else entity
        if entity not in corrected and (not alive or _only_in(db, erased, name)):
            entities.delete(db, entity)
        else:  # past any that go
            entities.set_forward(db, entity, current if alive else None)


def _only_in(db: Connection, erased: str, name: str) -> bool:
    return fold(name) in erased and not any(posts_saying(db, name))
