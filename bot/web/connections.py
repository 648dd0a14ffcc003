"""The pages that are connected, and a feed for each channel that one of them is watching."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec
from aiohttp import web

from bot.engine.people import Person
from bot.platforms.console import Console
from bot.runtime.driver import Driver
from bot.tasks import alongside
from bot.web.feed import Feed, Page
from bot.web.hello import Hello
from bot.web.log_reader import LogReader
from bot.web.server.access import Role, Visitor

MOST_OVERLAYS = 64
MOST_CONTROL_ROOMS = 16  # For each person, so that neither overlays nor a mod can lock another out.
SEND_TIMEOUT = 20.0  # Seconds, after which a page that is not reading is dropped.


class Connections:
    def __init__(self, reader: LogReader, player: Person | None) -> None:
        self._reader = reader
        self.feeds: dict[Driver, Feed] = {}
        self._player = player
        self._open: Counter[Visitor] = Counter()

    def has_room(self, visitor: Visitor) -> bool:
        most = MOST_CONTROL_ROOMS if visitor.role >= Role.MOD else MOST_OVERLAYS
        return self._open[visitor] < most

    @contextmanager
    def added(self, channel: Driver, visitor: Visitor, on_stream: bool) -> Iterator[Page]:
        if channel not in self.feeds:
            is_practice = channel.platform == Console.name
            self.feeds[channel] = Feed(channel, self._reader, self._player if is_practice else None)
        feed = self.feeds[channel]
        page = Page(trusted=visitor.role >= Role.MOD, on_stream=on_stream)
        feed.add(page)
        self._open[visitor] += 1
        try:
            yield page
        finally:
            self._open[visitor] -= 1
            feed.remove(page)
            if not feed.pages:
                self.feeds.pop(channel).close()


async def send_updates(request: web.Request, page: Page, hello: Hello) -> web.WebSocketResponse:
    """Until the page goes, or stops reading. Nothing that it sends is acted on."""
    socket = await open_socket(request)

    async def send() -> None:
        with suppress(TimeoutError, ConnectionError):
            await socket.send_str(msgspec.json.encode({"hello": hello}).decode())
            while True:
                message = await page.next()
                async with asyncio.timeout(SEND_TIMEOUT):
                    await socket.send_str(message)
        if request.transport:
            request.transport.abort()

    with alongside(send()):
        async for _ in socket:
            pass
    return socket


async def open_socket(request: web.Request) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(
        heartbeat=SEND_TIMEOUT, max_msg_size=1024, compress=False, timeout=1
    )
    await socket.prepare(request)
    return socket
