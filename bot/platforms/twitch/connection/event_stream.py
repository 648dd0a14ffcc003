"""One unbroken stream of EventSub frames, across Twitch's moves from socket to socket."""

import asyncio
from functools import partial
from typing import NoReturn

from bot.platforms.twitch.connection.event_socket import EventSocket, Handler
from bot.platforms.twitch.connection.faults import Fault, faults
from bot.platforms.twitch.connection.liveness import Liveness
from bot.platforms.twitch.connection.timing import TwitchTiming
from bot.platforms.twitch.login.lifetime import Account
from bot.tasks import within


class EventStream:
    def __init__(
        self, account: Account, timing: TwitchTiming, notified: Handler, revoked: Handler
    ) -> None:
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
