"""One unbroken stream of EventSub frames, across Twitch's moves from socket to socket.

twitchio 3.3.2 recovers badly: it forgets subscriptions that it fails to renew, stops reading
during a move to another server, and dies quietly on a frame it does not know. So its socket only
reads here. Whatever ends one is reported, and the platform starts afresh.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn, TypeAlias, cast

import aiohttp
from twitchio.eventsub import websockets

from bot.platforms.twitch.connection.faults import Fault, faults
from bot.platforms.twitch.connection.liveness import Liveness
from bot.platforms.twitch.connection.timing import TwitchTiming
from bot.platforms.twitch.login.lifetime import Account
from bot.tasks import within

Handler: TypeAlias = Callable[[Any], None]  # Is given a frame, as parsed JSON.

CLOSE_CODES = {
    4000: "a fault in its server",
    4001: "the bot sent it data",
    4002: "the bot missed a ping",
    4003: "the connection was unused",
    4004: "the bot was too slow to reconnect",
    4005: "a network timeout",
    4006: "a network error",
    4007: "a bad address to reconnect to",
}


class _Observed:
    """aiohttp's socket as twitchio uses it, which tells neither of keepalives nor why it closed."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse, on_frame: Callable[[], None]):
        self._socket = socket
        self._on_frame = on_frame
        self.close = socket.close
        self.close_code: int | None = None  # Only if Twitch sent one.

    async def receive(self) -> aiohttp.WSMessage:
        message = await self._socket.receive()
        if message.type is aiohttp.WSMsgType.TEXT:
            self._on_frame()
        elif message.type is aiohttp.WSMsgType.CLOSE:
            self.close_code = message.data
        return message


class EventSocket(websockets.Websocket):
    def __init__(
        self, account: Account, on_frame: Callable[[], None], notified: Handler, revoked: Handler
    ) -> None:
        super().__init__(client=account.client, http=account.client.http, token_for=account.id)
        self._session = account.client.session
        self._on_frame = on_frame
        self._notified = notified
        self._revoked = revoked
        self.ended = asyncio.Event()
        self.why = "the connection to Twitch was lost"
        self.moved_to: str | None = None

    async def open(self, url: str | None) -> None:
        """Connect, and wait to be welcomed.

        twitchio's `connect` makes a session of its own, which ignores the system's certificates.
        """
        url = url or f"{websockets.WSS}?keepalive_timeout_seconds={self.keep_alive_timeout}"
        observed = _Observed(await self._session.ws_connect(url), self._on_frame)
        self._socket = cast("aiohttp.ClientWebSocketResponse", observed)
        self._listen_task = asyncio.create_task(self._read(observed))
        await self._ready.wait()
        if self.session_id is None:
            raise Fault(self.why)

    async def _read(self, observed: _Observed) -> None:
        try:
            await self._listen()
        except (LookupError, TypeError):
            self.why = "Twitch sent something that made no sense"
        finally:
            if code := observed.close_code:
                meaning = CLOSE_CODES.get(code, "no known reason")
                self.why = f"Twitch closed the connection with code {code} ({meaning})"
            self.ended.set()
            self._ready.set()

    async def _create_connection_task(self) -> None:
        """twitchio would reconnect here."""

    async def _process_reconnect(self, data: Any) -> None:
        self.moved_to = data["payload"]["session"]["reconnect_url"]
        self.ended.set()

    async def _process_revocation(self, data: Any) -> None:
        self._revoked(data)

    async def _process_notification(self, data: Any) -> None:
        # twitchio would build a model of every line of chatter, and drop any event that lacks a
        # field it expects.
        self._notified(data)


class EventStream:
    def __init__(
        self, account: Account, timing: TwitchTiming, notified: Handler, revoked: Handler
    ) -> None:
        self.account = account
        self.liveness = Liveness(timing)
        self._new_socket = partial(
            EventSocket, account, self.liveness.note_frame, notified, revoked
        )
        self._timing = timing
        self._sockets: list[EventSocket] = []
        self.session_ids: list[str] = []  # The current one is last.

    async def connect(self, url: str | None = None) -> None:
        socket = self._new_socket()
        self._sockets.append(socket)
        with faults():
            async with asyncio.timeout(self._timing.request):
                await socket.open(url)
        self.session_ids.append(str(socket.session_id))

    async def close(self) -> None:
        self.liveness.end()
        await asyncio.gather(
            *(within(self._timing.goodbye, each.close()) for each in self._sockets)
        )

    async def follow(self) -> NoReturn:
        """Go wherever Twitch moves the stream. Raises `Fault` as soon as it breaks."""
        retiring = None
        while True:
            socket = self._sockets[-1]
            if retiring:
                await within(self._timing.overlap, socket.ended.wait())
                await within(self._timing.goodbye, retiring.close())
                self._sockets.remove(retiring)
            await socket.ended.wait()
            if socket.moved_to is None:
                self.liveness.end()
                raise Fault(socket.why)
            await self.connect(socket.moved_to)
            retiring = socket
