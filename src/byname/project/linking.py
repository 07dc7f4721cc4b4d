"""Linking the threads that wait. Each batch is saved as it is done, so a kill costs little."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import NamedTuple

from byname import parallel
from byname.linker import Linker
from byname.model import Thread
from byname.project.corpus import profiles_of, tell_apart
from byname.project.publishing import publish
from byname.read import complete
from byname.store import corpus, results, setups
from byname.store.database import Database
from byname.store.posts import stored_posts, thread_of
from byname.store.sql import Connection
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
    """What a worker made of a `Job`. `recognized` counts the posts that it read for names."""

    key: int
    added: int
    lang: str | None
    results: list[results.Result]
    profiles: list[corpus.ProfileRow]
    recognized: int


def link_waiting(
    database: Database, linker: Linker, setup: int, changes: Changes, progress: Progress, *,
    workers: int | None = None, cluster: str | None = None,
) -> None:  # fmt: skip
    """Links in steps, and then shows all of it at once: a reader never sees half of a run."""
    with database.reading() as db:
        waiting, total = results.threads_at(db, "added"), results.count_waiting_posts(db)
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
        if setups.is_in_force(db, setup):
            linked = results.threads_at(db, "linked")
            publish(db, {*linked, *tell_apart(db, linker.bases)}, linker.bases, changes)
            results.mark_done(db)
            changes.linked_threads += len(linked)


def _jobs(database: Database, keys: list[int], setup: int) -> Iterator[Job]:
    for key in keys:
        with database.reading() as db:
            added = results.waiting_since(db, key)
            if added is None or not setups.is_in_force(db, setup):
                continue  # another run has done it, or is doing it with other bases
            stored, spans = stored_posts(db, key), results.stored_spans(db, key)
            thread, posts = thread_of(db, key, stored), [row.key for row in stored]
        yield Job(key, added, thread, posts, [spans.get(post) for post in posts])


def work(linker: Linker, jobs: list[Job]) -> list[Done]:
    """Links some threads, in a worker. Only posts without stored spans are recognised."""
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
            next(recognized) if known is None else results.decode_spans(known)
            for known in job.spans
        ]
        thread = linker.resolve(complete(job.thread), spans)
        rows = list(map(results.encode, job.posts, thread.posts, spans))
        profiles = profiles_of(thread)
        done.append(Done(job.key, job.added, thread.lang, rows, profiles, job.spans.count(None)))
    return done


def _save(db: Connection, done: Done, setup: int, changes: Changes) -> None:
    if (before := results.unchanged_thread(db, done.key, done.added)) is None:
        return  # it changed meanwhile, and whoever changed it links it
    results.save(db, done.key, done.results, done.lang, setup)
    corpus.replace_profiles(db, done.key, done.profiles)
    changes.recognized_posts += done.recognized
    thread_id, lang = before
    if lang and done.lang and lang != done.lang:
        changes.languages[thread_id] = (lang, done.lang)
