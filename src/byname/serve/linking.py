"""Linking requests: a lone one in this process, several at once in a pool."""

import asyncio
import json
import pickle
from collections.abc import Awaitable, Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from typing import Any, NamedTuple

from starlette.requests import ClientDisconnect

from byname import parallel
from byname.errors import BynameError
from byname.linker import Linker
from byname.read import parse_thread

MOST_WORKERS = 4  # unless asked for more: each holds the model for as long as the server runs
THREADS = 2  # of this process, so that one huge discussion does not hold up the rest


class Job(NamedTuple):
    """A thread as JSON, and the settings in which its linker differs from the server's."""

    body: bytes
    settings: dict[str, Any]


WARM_UP = Job(b'{"posts": [{"text": "Maria Bell flew to Rome. Ciao, mariah!"}]}', {})


def variant(linker: Linker, **settings: Any) -> Linker:
    """A linker with other settings that shares this one's model and bases."""
    settings = {"method": linker.method, "lang": linker.lang} | settings
    other = Linker(linker.kb, **settings)
    other.bases, other.recognizer = linker.bases, linker.recognizer
    return other


def link_json(linker: Linker, job: Job) -> bytes:
    """The line that `byname link` writes. Bytes pass between processes at next to no cost."""
    try:
        fields = json.loads(job.body)
    except (ValueError, RecursionError) as error:
        raise BynameError(f'the body must be JSON, a thread with "posts": {error}') from None
    linker = variant(linker, **job.settings)
    thread = linker.link(parse_thread(fields, mentions=linker.given_mentions))
    return json.dumps(thread.to_dict(), ensure_ascii=False).encode(errors="backslashreplace")


class Workers:
    """Threads would share one core, so requests that overlap go to processes.

    Those start at once if their number is given, and otherwise at the first overlap. Until they
    are ready, and while one that died is replaced, this process does the work.
    """

    def __init__(self, linker: Linker, count: int | None) -> None:
        from loky import cpu_count

        self._linker, self._pickled = linker, pickle.dumps(linker)
        self.count = count or min(cpu_count(), MOST_WORKERS)
        self._here = ThreadPoolExecutor(THREADS)
        self._turns = asyncio.Semaphore(THREADS), asyncio.Semaphore(self.count)  # here, pool
        self._pool: Any = None
        self._warming = list[Future[bytes]]()
        self._busy = 0
        link_json(linker, WARM_UP)
        if count:
            self._start()

    @property
    def ready(self) -> bool:
        """Whether the pool takes work."""
        return bool(self._warming) and all(f.done() and not f.exception() for f in self._warming)

    async def link(self, job: Job, has_left: Callable[[], Awaitable[bool]]) -> bytes:
        """Returns the linked thread as JSON.

        Raises ClientDisconnect, and does no work, if the client `has_left` when its turn comes.
        """
        if overlaps := self._busy > 0:
            self._start()
        pooled = overlaps and self.ready
        self._busy += 1
        try:
            async with self._turns[pooled]:
                if await has_left():
                    raise ClientDisconnect
                if pooled and self.ready:
                    return await self._in_pool(job)
                return await asyncio.wrap_future(self._here.submit(link_json, self._linker, job))
        finally:
            self._busy -= 1

    def close(self) -> None:
        self._here.shutdown(wait=False, cancel_futures=True)
        if self._pool:
            self._pool.shutdown(kill_workers=True)

    def _start(self) -> None:
        if self._pool is None and self.count > 1:
            self._pool = parallel.open_pool(self.count)
            self._warming = [self._submit(WARM_UP) for _ in range(self.count)]

    async def _in_pool(self, job: Job) -> bytes:
        pool = self._pool
        try:
            return await asyncio.wrap_future(self._submit(job))
        except BrokenExecutor:
            if self._pool is pool:
                self._pool, self._warming = None, []
            raise

    def _submit(self, job: Job) -> Future[bytes]:
        future: Future[bytes] = self._pool.submit(
            parallel.work, link_json, self._pickled, pickle.dumps(job)
        )
        return future
