"""One platform at work: what it hears goes to its drivers, and what they say goes out in turn."""

import asyncio
import logging
from collections.abc import Coroutine
from math import inf
from typing import Any

from bot.channel.inputs import Reconfigured
from bot.channel.settings import Settings
from bot.outbox.outbox import Outbox
from bot.outbox.send_queue import Message
from bot.platforms.protocol import Done, Outcome, Platform, RoomEvent
from bot.runtime.driver import Driver
from bot.tasks import Wakeup, cancel, within

chat_log = logging.getLogger("bot.said")  # Public lines only.

LAST_WORDS = 2.0  # Seconds that waiting messages get when it is stopped.


class RunningPlatform:
    """It is the platform's `Listener`."""

    def __init__(self, platform: Platform, settings: Settings) -> None:
        self.platform = platform
        self.drivers: dict[str, Driver] = {}  # By room.
        self.is_usable = True
        self._parser = settings.theme.parser
        self._wakeup = Wakeup()
        self._all_sent = asyncio.Event()
        self.outbox = Outbox(platform.budget, self._wake_sender)
        self._driving: list[asyncio.Task[None]] = []
        self._others: list[asyncio.Task[None]] = []

    def wants(self, text: str) -> bool:
        return self._parser.wants(text)

    def hear(self, room: str, event: RoomEvent) -> None:
        if gate := self.drivers[room].gate:
            gate.hear(event)
        else:
            self.drivers[room].submit(event)

    def reconfigure(self, settings: Settings) -> None:
        self._parser = settings.theme.parser
        for driver in self.drivers.values():
            driver.submit(Reconfigured(settings))

    def start(self, connection: Coroutine[Any, Any, None]) -> list[asyncio.Task[None]]:
        self._driving = [asyncio.create_task(driver.run()) for driver in self.drivers.values()]
        self._others = [asyncio.create_task(connection), asyncio.create_task(self._send())]
        return self._driving + self._others

    async def stop(self) -> None:
        for driver in self.drivers.values():
            driver.stop()
        try:
            # Not cancelled, as a disk thread would go on writing to a log that has been closed.
            await asyncio.gather(*map(asyncio.shield, self._driving), return_exceptions=True)
            await within(LAST_WORDS if self._others else 0, self._all_sent.wait())
        finally:
            await cancel(*self._others)
            for driver in self.drivers.values():
                driver.close()

    async def _send(self) -> None:
        now = asyncio.get_running_loop().time
        while True:
            message = self.outbox.take(now())
            if isinstance(message, Message):
                outcome = await self._deliver(message)
                self.outbox.settle(message, outcome, now())
                if isinstance(outcome, Done) and not message.to:
                    chat_log.info("[%s] %s", message.queue.room.name, message.text)
                continue
            if message == inf:
                self._all_sent.set()
            await self._wakeup.wait(message)

    async def _deliver(self, message: Message) -> Outcome:
        is_mute = self.drivers[message.queue.room.name].gate and not message.to
        return Done() if is_mute else await message.send()  # The overlay shows how things stand.

    def _wake_sender(self) -> None:
        self._all_sent.clear()
        self._wakeup.set()
