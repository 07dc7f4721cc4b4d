"""One function over a stream of batches: in this process, in a pool or on a Dask cluster."""

import atexit
import gc
import os
import pickle
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain
from typing import Any, TypeVar

from byname.errors import BynameError

State = TypeVar("State")
Batch = TypeVar("Batch")
Result = TypeVar("Result")
Item = TypeVar("Item")

BATCH_SIZE = 60_000  # characters: most of a second of work
PATIENCE = 2.0  # seconds of work after which a pool is likely to pay for its start
MOST_WORKERS = 8  # unless asked for more: each holds the model
IN_FLIGHT = 3  # batches for each worker

_opening = threading.Lock()


def batched(items: Iterable[Item], size: Callable[[Item], int]) -> Iterator[list[Item]]:
    """Yields lists of items whose `size` adds up to about `BATCH_SIZE`.

    The first are small, so that answers start at once.
    """
    batch, filled, limit = [], 0, 1
    for item in items:
        batch.append(item)
        filled += size(item) + 20
        if filled >= limit:
            yield batch
            batch, filled, limit = [], 0, min(BATCH_SIZE, 4 * limit)
    if batch:
        yield batch


def map_batches(
    function: Callable[[State, Batch], Result],
    state: State,
    batches: Iterable[Batch],
    *,
    workers: int | None = None,
    cluster: str | None = None,
) -> Iterator[Result]:
    """Yields `function(state, batch)` for each batch, in order, with a bounded amount in flight.

    Each worker unpickles `state` once. Without `workers` or a Dask `cluster`, work starts here and
    moves to a pool once it has gone on for a while. Raises BynameError if a worker is killed or the
    cluster cannot be reached.
    """
    if workers is not None and workers < 1:
        raise BynameError("the number of workers must be at least 1")
    batches = iter(batches)
    if cluster:
        yield from _on_cluster(function, state, batches, cluster)
        return
    if workers is None:
        busy = 0.0
        for batch in batches:
            if busy > PATIENCE:
                from loky import cpu_count

                workers, batches = min(cpu_count(), MOST_WORKERS), chain([batch], batches)
                break
            started = time.monotonic()
            result = function(state, batch)
            busy += time.monotonic() - started
            yield result
    if workers is None or workers == 1:
        yield from (function(state, batch) for batch in batches)
    else:
        yield from _in_pool(function, state, batches, workers)


def collect_rarely() -> None:
    """Makes the cycle collector run seldom, as byname's caches are millions of live objects.

    This is for a process of byname's own, not for a user's program.
    """
    gc.set_threshold(100_000, 20, 20)
    atexit.register(gc.freeze)  # or they are all searched once more on the way out


@contextmanager
def without_collection() -> Iterator[None]:
    """Turns the cycle collector off for a block that makes millions of rows, which form no cycles.

    Searching them again and again would take a third of the time.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def open_pool(workers: int) -> Any:
    """Returns an executor of processes that end with this one. Submit `work` to it."""
    from loky import ProcessPoolExecutor

    one_thread = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    return ProcessPoolExecutor(workers, initializer=_serve, initargs=[os.getpid()], env=one_thread)


def _in_pool(function: Any, state: Any, batches: Iterator[Any], workers: int) -> Iterator[Any]:
    pool, finished = open_pool(workers), False
    try:
        yield from _in_order(pool, function, state, batches, lambda: workers)
        finished = True
    except BrokenExecutor:
        raise BynameError("a worker was killed; if memory ran out, use fewer --workers") from None
    finally:
        pool.shutdown(kill_workers=not finished)


def _on_cluster(function: Any, state: Any, batches: Iterator[Any], address: str) -> Iterator[Any]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise BynameError("a cluster needs Dask; install byname with its `dask` extra") from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
        client.wait_for_workers(1, timeout=60)
    except (OSError, ValueError) as error:
        raise BynameError(f"no Dask cluster with workers at {address}: {error}") from None
    with client:
        executor = client.get_executor(pure=False)
        try:
            yield from _in_order(
                executor, function, state, batches, lambda: sum(client.nthreads().values())
            )
        except KilledWorker as error:
            raise BynameError(f"workers keep dying on one batch: {error}") from None


def _in_order(
    executor: Any, function: Any, state: Any, batches: Iterator[Any], workers: Callable[[], int]
) -> Iterator[Any]:
    import cloudpickle  # also takes a recogniser that a script or a notebook defines

    pickled, limit = cloudpickle.dumps(state), 0
    pending: deque[Future[Any]] = deque()
    for number, batch in enumerate(batches):
        if number % 32 == 0:  # a cluster can grow and shrink
            limit = IN_FLIGHT * max(1, workers())
        # As bytes, since Dask would look for tasks inside a list.
        pending.append(executor.submit(work, function, pickled, pickle.dumps(batch)))
        while pending and (len(pending) >= limit or pending[0].done()):
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def work(function: Any, state: bytes, batch: bytes) -> Any:
    """Returns, in a worker, the function's result for a pickled state and a pickled batch."""
    with _opening:
        opened = _opened(state)
    return function(opened, pickle.loads(batch))


@lru_cache(maxsize=2)
def _opened(state: bytes) -> Any:
    return pickle.loads(state)


def _serve(parent: int) -> None:
    """Makes a pool's worker leave interrupts to its parent, and end when that is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    collect_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
