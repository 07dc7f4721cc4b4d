"""Limiting the size and the time of requests' bodies, in such a way that the client hears why."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from starlette.exceptions import HTTPException
from starlette.types import Message, Receive, Send

MAX_BODY = 10_000_000  # bytes
MAX_HELD = 100_000_000  # bytes, of all requests that are not yet answered
SMALL_BODY = 100_000  # bytes that are taken whatever is held, so that the pages keep working
MAX_PAUSE = 10  # seconds without a byte
MAX_UPLOAD = 60  # seconds for a whole body
LINGER = 5  # seconds


def check_size(size: int) -> None:
    """Raises a 413 if a body of `size` bytes is too large."""
    if size > MAX_BODY:
        raise HTTPException(413, f"a body holds at most {MAX_BODY:,} bytes; use `byname link`")


@dataclass
class Allowance:
    """The bytes that a server's open requests hold between them."""

    held: int = 0


class Body:
    """Counts and times a body as it comes. As a context manager, it gives its bytes back.

    A refusal goes out at once, but ends only when the rest of the body has been thrown away.
    A client that is still sending would otherwise see a broken connection and no answer.
    """

    def __init__(self, receive: Receive, send: Send, allowance: Allowance) -> None:
        self._receive, self._send, self._allowance = receive, send, allowance
        self._size, self._is_unread, self._is_refused = 0, True, False
        self._deadline = time.monotonic() + MAX_UPLOAD

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._allowance.held -= self._size

    async def receive(self) -> Message:
        """Returns the next message. Raises a 408, 413 or 503 if the body breaks a limit."""
        if not self._is_unread:
            return await self._receive()  # only the news that the client has left
        try:
            async with asyncio.timeout(min(MAX_PAUSE, self._deadline - time.monotonic())):
                message = await self._next()
        except TimeoutError:
            reason = f"a body must come within {MAX_UPLOAD} s, without a pause of {MAX_PAUSE} s"
            raise HTTPException(408, reason, {"Connection": "close"}) from None
        self._size += (size := len(message.get("body", b"")))
        self._allowance.held += size
        check_size(self._size)
        if self._size > SMALL_BODY and self._allowance.held > MAX_HELD:
            reason = "too many large requests are waiting; try again"
            raise HTTPException(503, reason, {"Retry-After": "5", "Connection": "close"})
        return message

    async def send(self, message: Message) -> None:
        """Passes a piece of the answer on."""
        if message["type"] == "http.response.start":
            self._is_refused = message["status"] >= 400
        elif self._is_refused and not message.get("more_body"):
            await self._send({**message, "more_body": True})
            with suppress(TimeoutError):
                async with asyncio.timeout(LINGER):
                    while self._is_unread:
                        await self._next()
            message = {**message, "body": b""}
        await self._send(message)

    async def _next(self) -> Message:
        message = await self._receive()
        self._is_unread = message.get("more_body", False)
        return message
