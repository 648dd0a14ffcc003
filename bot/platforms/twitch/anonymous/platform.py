"""Twitch's chats, kept listened to with no account."""

import asyncio
import time
from collections.abc import Sequence

from bot.platforms.console import NoLimit
from bot.platforms.irc.connection.pings import Pings
from bot.platforms.protocol import Listener
from bot.platforms.twitch.anonymous.connection import Connection, dialled
from bot.platforms.twitch.anonymous.reader import Reader
from bot.platforms.twitch.anonymous.room import AnonymousRoom
from bot.platforms.twitch.connection.faults import Fault
from bot.platforms.twitch.connection.timing import TIMING, TwitchTiming
from bot.platforms.twitch.settings import TwitchSettings


class AnonymousTwitch:
    """Implements `bot.platforms.protocol.Platform`."""

    name = "twitch"  # As with a login, so that a channel keeps its folder.

    def __init__(self, settings: TwitchSettings, *, timing: TwitchTiming = TIMING) -> None:
        self.budget = NoLimit()
        self._timing = timing
        self._pings = Pings()
        self.rooms: Sequence[AnonymousRoom] = [
            AnonymousRoom(name, settings, self._pings) for name in settings.channels
        ]
        self._reader = Reader(settings, self.rooms)

    async def run(self, listener: Listener) -> None:
        delay = 0.0
        while True:
            started = time.monotonic()
            try:
                await self.listen(listener)
            except Fault as fault:
                for room in self.rooms:
                    room.down(fault.explained)
            was_steady = time.monotonic() - started > self._timing.last_retry
            delay = 0 if was_steady else self._timing.after(delay)
            await asyncio.sleep(delay)

    async def listen(self, listener: Listener) -> None:
        """For as long as one connection lasts. Raises `Fault`."""
        for room in self.rooms:
            room.listener, room.id = listener, ""
        async with dialled(self._timing) as transport:
            connection = Connection(transport, self._timing, self._pings, self._reader.read)
            await connection.listen(self.rooms)
