"""Checking a correction's scope, and noting the very words that it was made about."""

from collections.abc import Iterator

from byname.errors import BynameError
from byname.store import corrections
from byname.store.anchors import Anchor, occurrences
from byname.store.database import Connection, column, one
from byname.store.ledger import rows_of
from byname.store.rules import Place, spelt
from byname.store.values import Correction, Scope

_POSTS = "posts JOIN threads ON threads.key = thread"


def thread_key(db: Connection, thread: str) -> int:
    if (key := one(db, "SELECT key FROM threads WHERE id = ?", thread)) is None:
        raise no_thread(thread)
    return int(key)


def no_thread(thread: str) -> BynameError:
    return BynameError(
        f'the project has no thread "{thread}"; `byname export PROJECT threads` lists them'
    )


def completed(db: Connection, scope: Scope) -> Scope:
    """The scope with its thread, which a post's id usually tells."""
    if scope.thread is not None:
        thread_key(db, scope.thread)
    if scope.post is None:
        if scope.start is not None:
            raise BynameError("a start is an offset in a post: give the post too")
        return scope
    query = f"SELECT threads.id FROM {_POSTS} WHERE posts.id = ? AND coalesce(threads.id = ?, 1)"
    threads = column(db, query, scope.post, scope.thread)
    if len(threads) > 1:
        raise BynameError(f'{len(threads)} threads have a post "{scope.post}": give the thread too')
    if not threads:
        holder = "the project" if scope.thread is None else f'thread "{scope.thread}"'
        raise BynameError(f'{holder} has no post "{scope.post}"')
    return scope._replace(thread=threads[0])


def anchor(db: Connection, correction: Correction, start: int | None) -> None:
    """Ties a correction to its mentions, where neither their spelling nor an id would hold it."""
    if correction.post is not None:
        query = f"SELECT posts.key, text FROM {_POSTS} WHERE threads.id = ? AND posts.id = ?"
        post, text = db.execute(query, (correction.thread, correction.post)).fetchone()
        places = _places(db, correction, post, text, start)
        anchors = [(post, Anchor.at(text, *place)) for place in places]
    elif correction.entities and correction.kind != "rename":
        anchors = list(_mentions_of_entity(db, correction))
    else:
        return
    db.executemany(
        "INSERT INTO anchors VALUES (?, ?, ?, ?, ?)",
        [(post, correction.id, *anchor) for post, anchor in anchors],
    )


def _places(
    db: Connection, correction: Correction, post: int, text: str, start: int | None
) -> set[Place]:
    places = {
        (row.start, row.end)
        for row in rows_of(db, post)
        if start in (None, row.start)
        and spelt(correction, row.surface)
        and (not correction.entities or row.entity in correction.entities)
    }
    missed = correction.kind == "add" or (correction.kind == "link" and not places)
    if missed and correction.spelling:
        everywhere = occurrences(correction.spelling, text, exact=correction.exact)
        places |= {place for place in everywhere if start in (None, place[0])}
    return places


def _mentions_of_entity(db: Connection, correction: Correction) -> Iterator[tuple[int, Anchor]]:
    """Those that the linker gave it. Ones that a correction gave it depend on that correction."""
    for post in corrections.posts_concerned(db, correction):
        text = one(db, "SELECT text FROM posts WHERE key = ?", post)
        for row in rows_of(db, post):
            if row.entity == row.found == correction.entities[0] and spelt(correction, row.surface):
                yield post, Anchor.at(text, row.start, row.end)
