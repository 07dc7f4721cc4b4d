"""MediaWiki's Action API, by its rules: one request at a time, `maxlag`, and continuation."""

import time
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import urlencode

import httpx

from byname.errors import BynameError
from byname.kb.net.http import Busy, Sleep, check_status, patiently, retry_after

BATCH = 50  # titles in one request
INTERVAL = 0.305  # seconds between requests, for fewer than 200 a minute
MAX_LAG = 5
LONGEST_QUERY = 6000  # characters; a longer one does not fit in an address


class Api:
    def __init__(self, client: httpx.Client, url: str, sleep: Sleep = time.sleep) -> None:
        self._client, self.url, self._sleep = client, url, sleep
        self._next_turn = 0.0

    def query(self, **parameters: object) -> Iterator[Any]:
        """The `query` part of the answer, and of each continuation."""
        fixed = {"action": "query", "format": "json", "formatversion": 2, "maxlag": MAX_LAG}
        onward: dict[str, Any] | None = {}
        while onward is not None:
            answer = self._ask(fixed | parameters | onward)
            yield answer.get("query", {})
            if answer.get("continue") == onward:
                raise BynameError(f"{self.url} keeps giving the same answer; try again later")
            onward = answer.get("continue")

    def pages(self, titles: Sequence[str], **parameters: object) -> dict[str, dict[str, Any]]:
        """Each existing page's properties, gathered over batches and continuations."""
        pages: dict[str, dict[str, Any]] = {}
        for batch in batches(titles):
            for answer in self.query(titles="|".join(batch), **parameters):
                for found in filter(is_article, answer.get("pages", [])):
                    page = pages.setdefault(found["title"], {})
                    for key, value in found.items():
                        page[key] = page.get(key, []) + value if isinstance(value, list) else value
        return pages

    def _ask(self, parameters: dict[str, Any]) -> Any:
        return patiently(lambda: self._attempt(parameters), self.url, self._sleep)

    def _attempt(self, parameters: dict[str, Any]) -> Any:
        self._sleep(max(0.0, self._next_turn - time.monotonic()))
        self._next_turn = time.monotonic() + INTERVAL
        if len(urlencode(parameters)) > LONGEST_QUERY:
            response = self._client.post(self.url, data=parameters)
        else:
            response = self._client.get(self.url, params=parameters)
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
        raise BynameError(f"{self.url} refused: {error.get('info', error)}")


def is_article(page: Any) -> bool:
    return page.get("ns") == 0 and "missing" not in page and "invalid" not in page


def batches(titles: Sequence[str]) -> Iterator[Sequence[str]]:
    return (titles[start : start + BATCH] for start in range(0, len(titles), BATCH))
