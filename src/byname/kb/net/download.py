"""Downloads that carry on where they stopped, and are kept only with the right checksum."""

import hashlib
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from pathlib import Path

import httpx

from byname.errors import BynameError
from byname.kb.net.http import Busy, check_status, patiently
from byname.kb.net.releases import DumpFile
from byname.kb.net.turns import Turns
from byname.kb.progress import Advance

CONNECTIONS = 3  # what Wikimedia allows one client
TRIES = 3  # for a part that arrives whole but wrong


def download(
    client: httpx.Client, parts: list[DumpFile], folder: Path, advance: Advance, turns: Turns
) -> list[Path]:
    """Returns the parts as files in `folder`. What an earlier run left there is used.

    Raises BynameError for a part that cannot be had, once those under way have finished.
    """
    downloads = [_Download(client, part, folder / part.name, advance, turns) for part in parts]
    with ThreadPoolExecutor(CONNECTIONS) as pool:
        try:
            jobs = [pool.submit(each.run) for each in downloads]
            wait(jobs, return_when=FIRST_EXCEPTION)
            started = [job for job in jobs if not job.cancel()]
            wait(started)
        finally:
            turns.stop()
    for job in started:
        job.result()
    return [each.path for each in downloads]


def size_on_disk(path: Path) -> int:
    """Returns a file's size, or 0 if it is not there."""
    return path.stat().st_size if path.exists() else 0


class _Download:
    def __init__(
        self, client: httpx.Client, part: DumpFile, path: Path, advance: Advance, turns: Turns
    ) -> None:
        self.client, self.part, self.path = client, part, path
        self.advance, self.turns = advance, turns

    def run(self) -> None:
        self.advance(size_on_disk(self.path))
        for _ in range(TRIES):
            while not patiently(self._in_turn, self.part.url, self.turns.sleep):
                pass
            if self.turns.stopped or self._is_right():
                return
            self._discard()
        raise BynameError(
            f"{self.part.url} arrived {TRIES} times with the wrong checksum; "
            "try again later, or another --mirror"
        )

    def _in_turn(self) -> bool:
        return self.turns.take(self._carry_on)

    def _carry_on(self) -> bool:
        """Whether the file is whole. A connection that broke after progress is no failure."""
        had, size = size_on_disk(self.path), self.part.size
        if self.turns.stopped or (size is not None and had >= size and self.path.exists()):
            return True
        try:
            self._receive(had)
            if size is not None and size_on_disk(self.path) < size and not self.turns.stopped:
                raise Busy("the connection closed early")
        except (Busy, httpx.TransportError):
            if size_on_disk(self.path) <= had:
                raise
            return False
        return True

    def _receive(self, start: int) -> None:
        headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
        with self.client.stream("GET", self.part.url, headers=headers) as response:
            if response.status_code == 416 and self.part.size is None:  # there is no more
                return
            check_status(response)
            if response.status_code != 206:  # the server cannot resume, and sends everything
                self._discard()
            with self.path.open("ab") as file:
                for data in response.iter_raw():
                    self.advance(file.write(data))
                    self.turns.arrived()
                    if self.turns.stopped or file.tell() > (self.part.size or file.tell()):
                        return

    def _is_right(self) -> bool:
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, self.part.algorithm).hexdigest() == self.part.checksum

    def _discard(self) -> None:
        self.advance(-size_on_disk(self.path))
        self.path.unlink(missing_ok=True)
