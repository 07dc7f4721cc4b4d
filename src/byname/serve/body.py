"""Limiting a request's body, in such a way that the client hears why."""

import asyncio
from contextlib import suppress

from starlette.exceptions import HTTPException
from starlette.types import Message, Receive, Send

MAX_BODY = 10_000_000  # bytes
LINGER = 5  # seconds


def check_size(size: int) -> None:
    if size > MAX_BODY:
        raise HTTPException(413, f"a body holds at most {MAX_BODY:,} bytes; use `byname link`")


class Body:
    """Counts a body as it comes, since one in chunks does not state its size.

    A refusal goes out at once, but ends only when the rest of the body has been thrown away.
    A client that is still sending would otherwise see a broken connection and no answer.
    """

    def __init__(self, receive: Receive, send: Send) -> None:
        self._receive, self._send = receive, send
        self._size, self._is_unread, self._is_refused = 0, True, False

    async def receive(self) -> Message:
        message = await self._next()
        self._size += len(message.get("body", b""))
        check_size(self._size)
        return message

    async def send(self, message: Message) -> None:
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
