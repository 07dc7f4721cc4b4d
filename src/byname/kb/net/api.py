"""MediaWiki's Action API, by its rules: one request at a time, `maxlag`, and continuation."""

import math
import time
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import urlencode

import httpx

from byname.errors import BynameError
from byname.kb.net.http import TIMEOUT, Busy, Refused, Sleep, check_status, patiently, retry_after

BATCH = 50  # titles in one request
INTERVAL = 0.305  # seconds between requests, for fewer than 200 a minute
MAX_LAG = 5
LONGEST_QUERY = 6000  # characters; a longer one does not fit in an address
MOST_REFUSALS = 10  # of single titles in a row, after which the fault is the wiki's


class OutOfTime(Exception):
    """The next request would come after the deadline."""


class Api:
    """One wiki's `api.php`.

    Every request raises `OutOfTime` once `time.monotonic()` reaches `deadline`, and BynameError
    if the wiki cannot be reached.
    """

    def __init__(
        self, client: httpx.Client, url: str, sleep: Sleep = time.sleep, deadline: float = math.inf
    ) -> None:
        self._client, self.url, self._sleep, self._deadline = client, url, sleep, deadline
        self._next_turn, self._refusals = 0.0, 0

    def query(self, **parameters: object) -> Iterator[Any]:
        """Yields the `query` part of the answer and of each continuation. Raises `Refused`."""
        fixed = {"action": "query", "format": "json", "formatversion": 2, "maxlag": MAX_LAG}
        onward: dict[str, Any] | None = {}
        while onward is not None:
            answer = self._ask(fixed | parameters | onward)
            yield answer.get("query", {})
            if answer.get("continue") == onward:
                raise Refused(f"{self.url} keeps giving the same answer; try again later")
            onward = answer.get("continue")

    def about(self, titles: Sequence[str], **parameters: object) -> tuple[list[Any], set[str]]:
        """Returns the answers about any number of titles, and the titles that the wiki refused."""
        answers: list[Any] = []
        refused, waiting = set[str](), list(batches(titles))
        while waiting:
            batch = waiting.pop(0)
            try:
                answers += list(self.query(titles="|".join(batch), **parameters))
                self._refusals = 0
            except Refused:
                if half := len(batch) // 2:
                    waiting[:0] = batch[:half], batch[half:]
                    continue
                refused.update(batch)
                self._refusals += 1
                if self._refusals == MOST_REFUSALS:
                    raise
        return answers, refused

    def pages(self, titles: Sequence[str], **parameters: object) -> dict[str, dict[str, Any]]:
        """Returns the properties of each page that exists and is not refused, by title."""
        return gathered(self.about(titles, **parameters)[0])

    def _ask(self, parameters: dict[str, Any]) -> Any:
        return patiently(lambda: self._attempt(parameters), self.url, self._wait)

    def _wait(self, seconds: float) -> None:
        if time.monotonic() + seconds >= self._deadline:
            raise OutOfTime
        self._sleep(seconds)

    def _attempt(self, parameters: dict[str, Any]) -> Any:
        self._wait(max(0.0, self._next_turn - time.monotonic()))
        self._next_turn = time.monotonic() + INTERVAL
        timeout = min(TIMEOUT, max(1.0, self._deadline - time.monotonic()))
        if len(urlencode(parameters)) > LONGEST_QUERY:
            response = self._client.post(self.url, data=parameters, timeout=timeout)
        else:
            response = self._client.get(self.url, params=parameters, timeout=timeout)
        check_status(response)
        try:
            answer = response.json()
            error = answer.get("error")
        except (ValueError, AttributeError):
            raise BynameError(f"{self.url} is no MediaWiki API; that ends in api.php") from None
        if not error:
            return answer
        if error.get("code") in ("maxlag", "ratelimited"):
            raise Busy(error.get("info", "it is busy"), retry_after(response) or MAX_LAG)
        raise Refused(f"{self.url} refused: {error.get('info', error)}")


def gathered(answers: Sequence[Any]) -> dict[str, dict[str, Any]]:
    """Returns each existing article's properties by title, joined over continuations."""
    pages: dict[str, dict[str, Any]] = {}
    for found in (found for answer in answers for found in answer.get("pages", [])):
        if found.get("ns") == 0 and "missing" not in found and "invalid" not in found:
            page = pages.setdefault(found["title"], {})
            for key, value in found.items():
                earlier = page.get(key, [])
                page[key] = earlier + value if isinstance(value, list) and earlier else value
    return pages


def batches(titles: Sequence[str], size: int | None = None) -> Iterator[Sequence[str]]:
    """Yields the titles `size` at a time; by default as many as one request takes."""
    size = size or BATCH
    return (titles[start : start + size] for start in range(0, len(titles), size))
