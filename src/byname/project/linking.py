"""Linking the threads that wait. Each batch is saved as it is done, so a kill costs little."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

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

if TYPE_CHECKING:
    from byname.link.pipeline import Pipeline

Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


class LinkTask(NamedTuple):
    """A thread, the revision at which it last changed, and the spans that its posts have.

    `languages` are the project's, the commonest first, for a thread whose own text leaves doubt.
    """

    key: int
    added: int
    thread: Thread
    posts: list[int]
    spans: list[str | None]
    languages: list[str]


class Done(NamedTuple):
    """What a worker made of a `LinkTask`. `recognized` counts the posts that it read for names.

    The default method gives a `summary` for the corpus step, and the others `profiles`.
    """

    key: int
    added: int
    lang: str | None
    possible: tuple[str, ...]
    results: list[results.Result]
    summary: bytes | None
    profiles: list[corpus.ProfileRow]
    recognized: int


def link_waiting(
    database: Database, linker: Linker, setup: int, changes: Changes, progress: Progress, *,
    workers: int | None = None, cluster: str | None = None,
) -> None:  # fmt: skip
    """Links in steps, and then shows all of it at once: a reader never sees half of a run."""
    earlier: dict[int, str | None] = {}  # each thread's language before this run

    def link() -> None:
        with database.reading() as db:
            waiting, total = results.threads_at(db, "added"), results.count_waiting_posts(db)
        if not waiting:
            return
        batches = parallel.batched(_tasks(database, waiting, setup), lambda task: task.thread.size)
        with progress("posts", total) as advance, database.kept_open():
            for batch in parallel.map_batches(
                work, linker, batches, workers=workers, cluster=cluster
            ):
                with database.writing() as db:
                    for done in batch:
                        _save(db, done, setup, changes, earlier)
                advance(sum(len(done.results) for done in batch))

    link()
    with database.writing() as db:
        order = results.language_order(db)
        undecided = results.undecided_languages(db)
        results.relink(db, (key for key, lang, some in undecided if lang != _settled(some, order)))
    link()
    with database.writing() as db:
        if setups.is_in_force(db, setup):
            _finish(db, linker, changes)


def _finish(db: Connection, linker: Linker, changes: Changes) -> None:
    """The steps that look across threads, and then the mentions that users see."""
    linked, posts = results.threads_at(db, "linked"), set[int]()
    if pipeline := _pipeline(linker):
        from byname.project.pooling import pool

        posts = pool(db, pipeline)
    posts |= results.linked_posts(db, {*linked, *tell_apart(db, linker.bases)})
    publish(db, posts, linker.bases, changes)
    results.mark_done(db)
    changes.linked_threads += len(linked)


def _pipeline(linker: Linker) -> "Pipeline | None":
    from byname.link.pipeline import Pipeline

    return linker.linking if isinstance(linker.linking, Pipeline) else None


def _settled(possible: Sequence[str], order: Sequence[str]) -> str:
    return next((lang for lang in order if lang in possible), possible[0])


def _tasks(database: Database, keys: list[int], setup: int) -> Iterator[LinkTask]:
    """Reads a batch at a time. The languages are counted again whenever the batches double."""
    order: list[str] = []
    unread, step = deque(keys), 0
    while unread:
        tasks, size = [], 0
        with database.reading() as db:
            if not setups.is_in_force(db, setup):
                return  # another run is doing it with other bases
            order = order if step & (step - 1) else results.language_order(db)
            while unread and size < parallel.BATCH_SIZE:
                if task := _task(db, unread.popleft(), order):
                    tasks.append(task)
                    size += task.thread.size + 1
        yield from tasks
        step += 1


def _task(db: Connection, key: int, languages: list[str]) -> LinkTask | None:
    if (added := results.waiting_since(db, key)) is None:
        return None
    stored, spans = stored_posts(db, key), results.stored_spans(db, key)
    thread, posts = thread_of(db, key, stored), [row.key for row in stored]
    return LinkTask(key, added, thread, posts, list(map(spans.get, posts)), languages)


def work(linker: Linker, tasks: list[LinkTask]) -> list[Done]:
    """Returns each task's result, in a worker. Only posts without stored spans are recognised."""
    unread = [
        post.text
        for task in tasks
        for post, spans in zip(task.thread.posts, task.spans, strict=True)
        if spans is None
    ]
    recognized = iter(linker.recognizer.find(unread) if unread else ())
    spans = [
        [next(recognized) if known is None else results.decode_spans(known) for known in task.spans]
        for task in tasks
    ]
    possible = [linker.language(task.thread).possible for task in tasks]
    threads = [
        replace(complete(task.thread), lang=_settled(some, task.languages))
        for task, some in zip(tasks, possible, strict=True)
    ]
    summaries: Sequence[bytes | None] = [None] * len(tasks)
    if pipeline := _pipeline(linker):
        from byname.corpus.summary import summarize

        summaries = summarize(pipeline.outcome(threads, spans)[0], [len(t.posts) for t in threads])
    else:
        threads = linker.resolve(threads, spans)
    done = []
    for task, thread, found, some, summary in zip(
        tasks, threads, spans, possible, summaries, strict=True
    ):
        rows = [
            results.encode(key, post, stored or new, is_linked=not pipeline)
            for key, post, stored, new in zip(
                task.posts, thread.posts, task.spans, found, strict=True
            )
        ]
        profiles, count = [] if pipeline else profiles_of(thread), task.spans.count(None)
        done.append(Done(task.key, task.added, thread.lang, some, rows, summary, profiles, count))
    return done


def _save(
    db: Connection, done: Done, setup: int, changes: Changes, earlier: dict[int, str | None]
) -> None:
    if (before := results.unchanged_thread(db, done.key, done.added)) is None:
        return  # it changed meanwhile, and whoever changed it links it
    results.save(db, done.key, done.results, done.lang, done.possible, setup)
    corpus.save_summary(db, done.key, done.summary)
    if done.summary is None:
        corpus.replace_profiles(db, done.key, done.profiles)
    changes.recognized_posts += done.recognized
    thread_id, lang = before[0], earlier.setdefault(done.key, before[1])
    changes.languages.pop(thread_id, None)
    if lang and done.lang and lang != done.lang:
        changes.languages[thread_id] = (lang, done.lang)
