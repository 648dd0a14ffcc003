"""Public events as server-sent events. A client that lags is behind in the log, not in memory."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

import msgspec
from aiohttp import web

from bot.projections.public.public_schema import PublicEvent
from bot.runtime.event_reader import EventReader
from bot.web.connections import SEND_TIMEOUT
from bot.web.server.access import VISITOR
from bot.web.server.responses import HttpRefusal

MOST_STREAMS = 16  # For each key.
LOOK_EVERY = 0.25  # Seconds between two looks at whether both ends are still there.
KEEP_ALIVE = 15.0  # Seconds. Proxies drop a connection that has been silent for long.

_HEADERS = {"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"}  # The second for nginx.


class EventStreams:
    def __init__(self) -> None:
        self._open: list[web.Request] = []

    async def send(
        self, request: web.Request, reader: EventReader, is_current: Callable[[], bool]
    ) -> web.StreamResponse:
        """Until the client goes or the channel does. Either way the client may resume."""
        theirs = (each for each in self._open if each[VISITOR] == request[VISITOR])
        if sum(map(_is_connected, theirs)) >= MOST_STREAMS:
            raise HttpRefusal(429, "too_many_streams", most=str(MOST_STREAMS))
        response = web.StreamResponse(headers=_HEADERS)
        self._open.append(request)
        try:
            with reader, suppress(ConnectionError):
                await response.prepare(request)
                await _relay(reader, response, lambda: _is_connected(request) and is_current())
        except TimeoutError:
            if request.transport:
                request.transport.abort()
        finally:
            self._open.remove(request)
        return response


async def _relay(
    reader: EventReader, response: web.StreamResponse, goes_on: Callable[[], bool]
) -> None:
    async def write(data: bytes) -> float:
        async with asyncio.timeout(SEND_TIMEOUT):
            await response.write(data)
        return monotonic()

    written = await write(b": connected\n\n")
    # A task, since a timeout would throw away a long log that is half read.
    coming = asyncio.create_task(reader.peek())
    try:
        while goes_on():
            await asyncio.wait([coming], timeout=LOOK_EVERY)
            if coming.done():
                if (event := coming.result()) is None:
                    return
                written = await write(_framed(event))
                reader.advance()
                coming = asyncio.create_task(reader.peek())
            elif monotonic() - written >= KEEP_ALIVE:
                written = await write(b": still here\n\n")
    finally:
        coming.cancel()


def _framed(event: PublicEvent) -> bytes:
    """With no `event:` line, so that a client's one handler gets every type."""
    return b"id: %s\ndata: %s\n\n" % (event.id.encode(), msgspec.json.encode(event))


def _is_connected(request: web.Request) -> bool:
    return request.transport is not None and not request.transport.is_closing()
