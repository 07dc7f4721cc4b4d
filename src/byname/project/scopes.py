"""A correction's scope: checking it, finding its posts, and pinning it to its words."""

from collections.abc import Iterator

from byname.errors import BynameError
from byname.project.pins import Offsets, occurrences, pin_at
from byname.project.rules import spelt
from byname.store import corrections, mentions, posts
from byname.store.corrections import Pin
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
    found = corrections.affected_posts(db, correction.id)
    if correction.undone_at or correction.kind == "rename":
        return found
    if correction.post is not None:
        return found | corrections.pinned_posts(db, correction.id)
    spelling, thread = correction.spelling or "", correction.thread
    if correction.kind == "add":
        return found.union(posts_saying(db, spelling, thread, exact=correction.exact))
    if correction.entities:
        return found.union(
            *(mentions.posts_with(db, "entity", e, thread) for e in correction.entities)
        )
    for other in corrections.in_force(db):  # it may bring dropped mentions back
        if other.kind == "not-name" and fold(other.spelling or spelling) == fold(spelling):
            found |= corrections.affected_posts(db, other.id)
    return found.union(mentions.posts_with(db, "spelling", fold(spelling), thread))


def posts_saying(
    db: Connection, spelling: str, thread: str | None = None, *, exact: bool = False
) -> Iterator[int]:
    """Yields the keys of the posts, in one thread or in all, whose text has a spelling."""
    texts = posts.texts(db, thread)
    return (key for key, text in texts if any(occurrences(spelling, text, exact=exact)))


def pin(db: Connection, correction: Correction, start: int | None) -> None:
    """Ties a correction to its mentions, where neither their spelling nor an id would hold it."""
    if correction.post is not None:
        (post,) = posts.find_post(db, correction.post, correction.thread).values()
        text = posts.text_of(db, post)
        places = _places(db, correction, post, text, start)
        corrections.add_pins(db, correction.id, [(post, pin_at(text, *at)) for at in places])
    elif correction.entities and correction.kind != "rename":
        corrections.add_pins(db, correction.id, list(_mentions_of_entity(db, correction)))


def _places(
    db: Connection, correction: Correction, post: int, text: str, start: int | None
) -> set[Offsets]:
    places = {
        (row.start, row.end)
        for row in mentions.rows_of(db, post)
        if start in (None, row.start)
        and spelt(correction, row.surface)
        and (not correction.entities or row.entity in correction.entities)
    }
    missed = correction.kind == "add" or (correction.kind == "link" and not places)
    if missed and correction.spelling:
        everywhere = occurrences(correction.spelling, text, exact=correction.exact)
        places |= {place for place in everywhere if start in (None, place[0])}
    return places


def _mentions_of_entity(db: Connection, correction: Correction) -> Iterator[tuple[int, Pin]]:
    """Those that the linker gave it. Ones that a correction gave it depend on that correction."""
    for post in posts_concerned(db, correction):
        text = posts.text_of(db, post)
        for row in mentions.rows_of(db, post):
            if row.entity == row.found == correction.entities[0] and spelt(correction, row.surface):
                yield post, pin_at(text, row.start, row.end)
