"""Linking the threads that wait. Each batch is saved as it is done, so a kill costs little."""

import json
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from byname import parallel
from byname.linker import Linker
from byname.model import Post, Span, Thread
from byname.read import complete
from byname.store import corrections, namesakes, succession
from byname.store.database import Connection, Database, column, one
from byname.store.outcome import refresh
from byname.store.posts import encode_quotes, stored_posts, thread_of, to_json
from byname.store.values import Changes

Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


class Job(NamedTuple):
    """A thread, the revision at which it last changed, and the spans that its posts have."""

    key: int
    added: int
    thread: Thread
    posts: list[int]
    spans: list[str | None]


class Done(NamedTuple):
    key: int
    added: int
    lang: str | None
    results: list[tuple[Any, ...]]  # rows of `results`
    profiles: list[namesakes.Profile]
    recognized: int


def link_waiting(
    database: Database, linker: Linker, setup: int, changes: Changes, progress: Progress, *,
    workers: int | None = None, cluster: str | None = None,
) -> None:  # fmt: skip
    """Links in steps, and then shows all of it at once: a reader never sees half of a run."""
    with database.reading() as db:
        waiting = column(db, "SELECT key FROM threads WHERE stage = 'added' ORDER BY key")
        query = "SELECT count(*) FROM threads JOIN posts ON thread = threads.key WHERE stage = ?"
        total = one(db, query, "added")
    if waiting:
        batches = parallel.batched(_jobs(database, waiting, setup), lambda job: job.thread.size)
        with progress("posts", total) as advance, database.kept_open():
            for batch in parallel.map_batches(
                work, linker, batches, workers=workers, cluster=cluster
            ):
                with database.writing() as db:
                    for done in batch:
                        _save(db, done, setup, changes)
                advance(sum(len(done.results) for done in batch))
    with database.writing() as db:
        if _is_in_force(db, setup):
            _publish(db, linker, changes)


def _is_in_force(db: Connection, setup: int) -> bool:
    return bool(one(db, "SELECT max(key) FROM setups") == setup)


def _jobs(database: Database, keys: list[int], setup: int) -> Iterator[Job]:
    for key in keys:
        with database.reading() as db:
            added = one(db, "SELECT added FROM threads WHERE key = ? AND stage = 'added'", key)
            if added is None or not _is_in_force(db, setup):
                continue  # another run has done it, or is doing it with other bases
            stored = stored_posts(db, key)
            query = "SELECT post, spans FROM posts JOIN results ON post = key WHERE thread = ?"
            spans = dict(db.execute(query, (key,)))
            thread, posts = thread_of(db, key, stored), [row.key for row in stored]
        yield Job(key, added, thread, posts, [spans.get(post) for post in posts])


def work(linker: Linker, jobs: list[Job]) -> list[Done]:
    """Runs in a worker. Only posts without stored spans are recognised."""
    unread = [
        post.text
        for job in jobs
        for post, spans in zip(job.thread.posts, job.spans, strict=True)
        if spans is None
    ]
    recognized = iter(linker.recognizer.find(unread) if unread else ())
    done = []
    for job in jobs:
        spans = [
            next(recognized) if known is None else [Span(*span) for span in json.loads(known)]
            for known in job.spans
        ]
        thread = linker.resolve(complete(job.thread), spans)
        results = list(map(_result, job.posts, thread.posts, spans))
        profiles = namesakes.profiles_of(thread)
        done.append(Done(job.key, job.added, thread.lang, results, profiles, job.spans.count(None)))
    return done


def _result(key: int, post: Post, spans: list[Span]) -> tuple[Any, ...]:
    links = [
        (m.start, m.end, m.type, m.entity, m.name, m.title, m.wiki, m.qid, m.score, m.reason)
        for m in post.mentions
    ]
    return key, post.parent, encode_quotes(post.quotes), to_json(spans), to_json(links)


def _save(db: Connection, done: Done, setup: int, changes: Changes) -> None:
    query = "SELECT id, lang FROM threads WHERE key = ? AND added = ?"
    if (row := db.execute(query, (done.key, done.added)).fetchone()) is None:
        return  # it changed meanwhile, and whoever changed it links it
    db.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?)", done.results)
    namesakes.replace_profiles(db, done.key, done.profiles)
    query = "UPDATE threads SET stage = 'linked', lang = ?, setup = ? WHERE key = ?"
    db.execute(query, (done.lang, setup, done.key))
    changes.recognized_posts += done.recognized
    if row[1] and done.lang and row[1] != done.lang:
        changes.languages[row[0]] = (row[1], done.lang)


def _publish(db: Connection, linker: Linker, changes: Changes) -> None:
    linked = column(db, "SELECT key FROM threads WHERE stage = 'linked'")
    threads = {*linked, *namesakes.tell_apart(db, linker.bases)}
    in_thread = "SELECT posts.key FROM posts JOIN threads ON threads.key = thread"
    in_thread += " WHERE thread = ? AND stage != 'added'"
    posts = {post for thread in threads for post in column(db, in_thread, thread)}
    for correction in succession.follow(db, posts, linker.bases) if posts else ():
        posts |= corrections.posts_concerned(db, correction)
    refresh(db, posts, changes)
    db.execute(
        "UPDATE threads SET stage = 'done', revision = (SELECT revision FROM project)"
        " WHERE stage = 'linked'"
    )
    changes.linked_threads += len(linked)
