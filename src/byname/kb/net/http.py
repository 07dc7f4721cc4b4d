"""Asking a server politely: who we are, and how long to wait before asking again."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import TypeVar

import httpx

from byname.errors import BynameError

ATTEMPTS = 6
TIMEOUT = 60  # seconds
LONGEST_WAIT = 600  # seconds; a server that wants more is left alone until the next run

T = TypeVar("T")
Sleep = Callable[[float], object]


class Busy(Exception):
    """A failure that may pass. `wait` is what the server asked for, if it did."""

    def __init__(self, cause: str, wait: float | None = None, status: int = 0) -> None:
        super().__init__(cause)
        self.wait, self.status = wait, status


class Refused(BynameError):
    """A server that can be reached fails on this request, and may well answer another."""


def open_client(contact: str | None = None) -> httpx.Client:
    """Returns a client that names byname and the `contact`, as Wikimedia asks.

    Raises BynameError for a contact that does not fit in a header.
    """
    if contact and not re.fullmatch(r"[ -~]+", contact):
        raise BynameError("--contact must be an e-mail or web address in plain ASCII")
    about = "; ".join(filter(None, ["entity linker", contact]))
    agent = f"byname/{version('byname')} ({about}) httpx/{httpx.__version__}"
    return httpx.Client(headers={"User-Agent": agent}, timeout=TIMEOUT, follow_redirects=True)


def check_status(response: httpx.Response) -> None:
    """Raises `Busy` for a status that is worth another try, and `Refused` for any other failure."""
    status = f"{response.status_code} {response.reason_phrase}"
    if response.status_code in (408, 429) or response.is_server_error:
        raise Busy(status, retry_after(response), response.status_code)
    if not response.is_success:
        raise Refused(f"{response.url.copy_with(query=None)} answered {status}")


def retry_after(response: httpx.Response) -> float | None:
    """Returns the seconds in a Retry-After header, which holds a number or a date."""
    value = response.headers.get("Retry-After", "").strip()
    with suppress(ValueError):
        if value.isdecimal():
            return int(value)
        return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
    return None


def patiently(attempt: Callable[[], T], url: str, sleep: Sleep = time.sleep) -> T:
    """Returns what `attempt` does once it works. Waits as long as the server asks, or ever longer.

    Raises BynameError, which names `url`, after `ATTEMPTS` failures.
    """
    failures = 0
    while True:
        try:
            return attempt()
        except (httpx.UnsupportedProtocol, httpx.InvalidURL) as error:
            raise BynameError(f"{url} is no web address; it must begin with https://") from error
        except (Busy, httpx.RequestError) as error:
            failures += 1
            asked = error.wait if isinstance(error, Busy) else None
            if failures == ATTEMPTS or (asked or 0) > LONGEST_WAIT:
                cause = str(error) or type(error).__name__
                is_fault = isinstance(error, Busy) and error.status in (500, 502, 504)
                failure = Refused if is_fault else BynameError
                raise failure(f"cannot get {url} ({cause}); try again later") from error
            sleep(0.25 * 2 ** (failures - 1) if asked is None else asked)
