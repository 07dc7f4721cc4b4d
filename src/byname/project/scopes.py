"""A correction's scope: checking it, finding its posts, and pinning it to its words."""

from collections.abc import Iterable

from byname.errors import BynameError
from byname.project.pins import Offsets, occurrences, pin_at
from byname.project.rules import spelt
from byname.store import corrections, mentions, posts
from byname.store.corrections import Pin
from byname.store.mentions import CORRECTED, MentionRow
from byname.store.sql import Connection
from byname.store.values import Correction, Scope
from byname.text import fold


def thread_key(db: Connection, thread: str) -> int:
    """Returns the key of the thread with this id. Raises BynameError if there is none."""
    if (key := posts.thread_key(db, thread)) is None:
        raise no_thread(thread)
    return key


def no_thread(thread: str) -> BynameError:
    """Returns the error for a thread id that the project lacks."""
    return BynameError(
        f'the project has no thread "{thread}"; `byname export PROJECT threads` lists them'
    )


def completed(db: Connection, scope: Scope) -> Scope:
    """Returns the scope with its thread, which a post's id usually tells.

    Raises BynameError if the thread or post is unknown, or if several threads have the post's id.
    """
    if scope.thread is not None:
        thread_key(db, scope.thread)
    if scope.post is None:
        if scope.start is not None:
            raise BynameError("a start is an offset in a post: give the post too")
        return scope
    threads = list(posts.find_post(db, scope.post, scope.thread))
    if len(threads) > 1:
        raise BynameError(f'{len(threads)} threads have a post "{scope.post}": give the thread too')
    if not threads:
        holder = "the project" if scope.thread is None else f'thread "{scope.thread}"'
        raise BynameError(f'{holder} has no post "{scope.post}"')
    return scope._replace(thread=threads[0])


def posts_concerned(db: Connection, correction: Correction) -> set[int]:
    """Returns the posts that a correction applies to, and those that it might if made now."""
    found, now = corrections.affected_posts(db, correction.id), correction.now
    if now.linked_as and now.target:
        found |= mentions.posts_with(db, "entity", now.target.id)
        found |= mentions.posts_with(db, "entity", now.linked_as)
    if correction.undone_at or correction.kind == "rename":
        return found
    found |= corrections.pinned_posts(db, correction.id)
    if correction.post is not None:
        return found
    spelling, thread = correction.spelling or "", correction.thread
    if correction.kind == "add":
        texts, exact = posts.texts(db, thread), correction.exact
        return found | {key for key, text in texts if any(occurrences(spelling, text, exact=exact))}
    if now.entities:
        found.update(*(mentions.posts_with(db, "spelling", s, thread) for s in now.spellings))
        return found.union(*(mentions.posts_with(db, "entity", e, thread) for e in now.entities))
    for other in corrections.in_force(db):  # it may bring dropped mentions back
        if other.kind == "not-name" and fold(other.spelling or spelling) == fold(spelling):
            found |= corrections.affected_posts(db, other.id)
    return found | mentions.posts_with(db, "spelling", fold(spelling), thread)


def pins_for(
    db: Connection, correction: Correction, start: int | None, *, onward: bool, keep_corrected: bool
) -> tuple[list[tuple[int, Pin]], tuple[str, ...]]:
    """Ties a new correction to its mentions, where neither their spelling nor an id would hold it.

    Returns the pins with their posts' keys. With `onward`, it also returns the spellings that the
    correction holds for from now on, and spares the other mentions that have those already.
    """
    if correction.post is not None:
        (post,) = posts.find_post(db, correction.post, correction.thread).values()
        text = posts.text_of(db, post)
        places = _places(db, correction, post, text, start)
        return [(post, pin_at(text, *place)) for place in places], ()
    if correction.entity is None or correction.kind in ("rename", "type"):
        return [], ()
    own = mentions.rows_with(db, "entity", correction.entity, correction.thread)
    own = [(post, row) for post, row in own if spelt(correction, row.surface)]
    if not onward:  # mentions that a correction gave the entity depend on that correction
        return _pinned(db, [(post, row) for post, row in own if row.reason != CORRECTED]), ()
    chosen = {(post, row) for post, row in own if not keep_corrected or row.reason != CORRECTED}
    spellings = tuple(sorted({row.spelling for _, row in chosen}))
    alike = {m for s in spellings for m in mentions.rows_with(db, "spelling", s, correction.thread)}
    return _pinned(db, chosen) + _pinned(db, alike - chosen, spared=True), spellings


def _pinned(
    db: Connection, rows: Iterable[tuple[int, MentionRow]], *, spared: bool = False
) -> list[tuple[int, Pin]]:
    return [
        (post, pin_at(posts.text_of(db, post), row.start, row.end)._replace(spared=spared))
        for post, row in rows
    ]


def _places(
    db: Connection, correction: Correction, post: int, text: str, start: int | None
) -> set[Offsets]:
    places = {
        (row.start, row.end)
        for row in mentions.rows_of(db, post)
        if start in (None, row.start)
        and spelt(correction, row.surface)
        and correction.entity in (None, row.entity)
    }
    missed = correction.kind == "add" or (
        correction.kind == "link" and not (places or correction.entity)
    )
    if missed and correction.spelling:
        everywhere = occurrences(correction.spelling, text, exact=correction.exact)
        places |= {place for place in everywhere if start in (None, place[0])}
    return places
