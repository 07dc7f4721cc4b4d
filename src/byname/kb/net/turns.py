"""Waiting for a free connection to a dump server, which allows an address only three."""

import threading
import time
from collections.abc import Callable
from typing import TypeVar

from byname.kb.net.http import LONGEST_WAIT, Busy
from byname.kb.progress import Progress

# For each status that a full server gives: the seconds to wait while nothing at all arrives.
# A server that is down gives 503 too.
PATIENCE = {429: 3600, 503: 5}
FIRST_PAUSE, LONGEST_PAUSE = 0.25, 30  # seconds

T = TypeVar("T")


class Turns:
    """Is shared by all requests to one server, from any thread."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self._told = progress, False
        self._changed = threading.Condition()
        self._last_arrival = time.monotonic()
        self.stopped = False

    def take(self, attempt: Callable[[], T]) -> T:
        """Returns what `attempt` does once the server has room. Raises `Busy` if it gets none."""
        pause = FIRST_PAUSE
        while True:
            try:
                result = attempt()
            except Busy as error:
                silence = time.monotonic() - self._last_arrival
                if silence >= PATIENCE.get(error.status, 0) or (error.wait or 0) > LONGEST_WAIT:
                    raise
                self._tell()
                if error.wait:
                    self.sleep(error.wait)
                else:
                    with self._changed:
                        self._changed.wait(0 if self.stopped else pause)
                pause = min(2 * pause, LONGEST_PAUSE)
            else:
                self.arrived()
                with self._changed:  # a connection has come free
                    self._changed.notify_all()
                return result

    def arrived(self) -> None:
        """Notes that the server is sending something."""
        self._last_arrival = time.monotonic()

    def sleep(self, seconds: float) -> None:
        """Waits this long, or until `stop`."""
        with self._changed:
            self._changed.wait_for(lambda: self.stopped, seconds)

    def stop(self) -> None:
        """Ends all waiting."""
        with self._changed:
            self.stopped = True
            self._changed.notify_all()

    def _tell(self) -> None:
        with self._changed:
            if not self._told:
                self._progress.note(
                    "The server has no free connection for this address, perhaps because a "
                    "colleague is downloading. Waiting for one."
                )
            self._told = True
