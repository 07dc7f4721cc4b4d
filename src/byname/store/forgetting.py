"""Erasing an author's or a thread's text, and everything that was derived from it."""

from collections.abc import Sequence

from byname.errors import BynameError
from byname.store import corrections, namesakes
from byname.store.database import Connection, column, one
from byname.store.erasure import author_key, without
from byname.store.intake import Intake
from byname.store.ledger import forwarded, rows_of
from byname.store.posts import stored_posts, thread_of
from byname.store.scopes import thread_key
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
    db.execute("DELETE FROM changed_names WHERE name NOT IN (SELECT name FROM profiles)")
    if erased:
        words = fold("\n".join(erased))
        _erase_corrections(db, words, changes)
        _erase_entities(db, words)


def _mark_author(db: Connection, intake: Intake, author: str) -> list[int]:
    """Keeps an author out from now on, and gives the threads that they wrote in."""
    wanted = author_key(author)
    rows = db.execute("SELECT DISTINCT author, thread FROM posts WHERE author IS NOT NULL")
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
            _unhook(db, row.key, text)
        # "Jan" in a post that stays may be linked to a full name that only the erased text gave.
        rows = rows_of(db, row.key)
        said = [
            r for r in rows if r.title or r.qid or r.entity != r.found or fold(r.name) in remaining
        ]
        intake.ledger.replace(key, row.key, said)
        db.execute("UPDATE results SET links = '[]' WHERE post = ?", (row.key,))
    namesakes.replace_profiles(db, key, [])
    return list(gone.values())


def _unhook(db: Connection, post: int, text: str) -> None:
    """Frees corrections from the words that a post has lost."""
    db.execute("DELETE FROM effects WHERE post = ?", (post,))
    for number, anchors in corrections.anchors_of(db, post).items():
        lost = [(post, number, anchor.start) for anchor in anchors if not anchor.locate(text)]
        db.executemany("DELETE FROM anchors WHERE (post, correction, start) = (?, ?, ?)", lost)


def _erase_thread(db: Connection, intake: Intake, thread: str, changes: Changes) -> list[str]:
    key = thread_key(db, thread)
    stored = stored_posts(db, key)
    for row in stored:
        intake.ledger.replace(key, row.key, [])
    namesakes.replace_profiles(db, key, [])
    db.execute("DELETE FROM threads WHERE key = ?", (key,))
    intake.forgotten.add("thread", thread)
    changes.forgotten_posts += sum(bool(row.post.text) for row in stored)
    return [row.post.text for row in stored]


def _erase_corrections(db: Connection, erased: str, changes: Changes) -> None:
    """Deletes the corrections that concern only erased text, since they repeat its words."""
    anchored = set(column(db, "SELECT correction FROM anchors"))
    for c in corrections.load(db):
        if c.mentions or c.id in anchored:
            continue
        thread = one(db, "SELECT key FROM threads WHERE id = ?", c.thread)
        post = one(db, "SELECT text FROM posts WHERE (thread, id) = (?, ?)", thread, c.post)
        homeless = (c.thread is not None and not thread) or (c.post is not None and not post)
        names = [one(db, "SELECT name FROM entities WHERE id = ?", e) for e in c.entities]
        names += [c.spelling, c.target.name if c.target else None]
        if homeless or any(_only_in(db, erased, name) for name in names if name):
            db.execute("DELETE FROM corrections WHERE id = ?", (c.id,))
            changes.erased_corrections += 1
    corrections.apply_renames(db)


def _erase_entities(db: Connection, erased: str) -> None:
    """Deletes the former ids that lead nowhere now, or that only the erased text spelt."""
    corrected = {e for c in corrections.in_force(db) for e in (*c.entities, *c.target_ids)}
    former = db.execute("SELECT id, name, forward FROM entities WHERE mentions = 0").fetchall()
    current = {entity: forwarded(db, entity) for entity, _, _ in former}
    for entity, name, forward in former:
        alive = one(db, "SELECT mentions FROM entities WHERE id = ?", current[entity])
        if entity not in corrected and (not alive or _only_in(db, erased, name)):
            db.execute("DELETE FROM entities WHERE id = ?", (entity,))
        elif forward:  # past any that go
            query = "UPDATE entities SET forward = ? WHERE id = ?"
            db.execute(query, (current[entity] if alive else None, entity))


def _only_in(db: Connection, erased: str, name: str) -> bool:
    return fold(name) in erased and not any(corrections.posts_saying(db, name))
