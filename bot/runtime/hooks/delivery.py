"""One channel's events on their way to one hook. Each waits until the one before is through."""

import asyncio
import logging
from contextlib import suppress
from typing import NoReturn

from bot.config.hooks import Hook
from bot.projections.public.public_schema import PublicEvent, Stopped, type_of
from bot.runtime.driver import Driver
from bot.runtime.event_reader import EventReader
from bot.runtime.hooks import replays
from bot.runtime.hooks.positions import Positions
from bot.runtime.hooks.receiver import Receiver
from bot.runtime.hooks.replays import ReplayPage, Replays

logger = logging.getLogger(__name__)

MOST_REJECTIONS = 8  # Of one event, which then stops holding up the rest.
START_AGAIN_AFTER = 60.0  # Seconds, after a bug.


class Delivery:
    def __init__(
        self,
        key: str,
        receiver: Receiver,
        driver: Driver,
        positions: Positions,
        page: ReplayPage | None,
    ) -> None:
        self._key = key
        self._receiver = receiver
        self._driver = driver
        self._positions = positions
        self._replays = Replays(driver, page) if page else None
        self._reader = self._resume()  # At once: for a new hook, this is where "now" is.

    async def run(self) -> NoReturn:
        while True:
            try:
                with self._reader:
                    await self._deliver_all()
            except Exception:
                logger.exception("Hook %d hit a fault in the bot.", self._receiver.number)
                await asyncio.sleep(START_AGAIN_AFTER)
            self._reader = self._resume()

    def _resume(self) -> EventReader:
        reader, folder = EventReader(self._driver), self._driver.folder.key
        with suppress(ValueError):
            reader = EventReader(self._driver, self._positions.get(self._key, folder))
        self._positions.set(self._key, reader.folder.key, reader.position)
        return reader

    async def _deliver_all(self) -> None:
        reader = self._reader
        while event := await reader.peek():
            if is_wanted := _is_wanted(self._receiver.hook, event):
                async with self._receiver.turn:
                    await self._deliver(event)
            reader.advance()
            self._positions.set(self._key, reader.folder.key, reader.position, urgent=is_wanted)

    async def _deliver(self, event: PublicEvent) -> None:
        receiver, rejections = self._receiver, 0
        files = self._replays if replays.is_wanted(receiver.hook, event) else None
        while rejections < MOST_REJECTIONS:
            await receiver.until_ready()
            file = await files.of(event) if files and not rejections else None
            outcome = await receiver.send(self._reader.reworded(), file)
            if outcome.result == "delivered":
                break
            rejections += outcome.result == "rejected"
        else:
            logger.warning("Hook %d would not take %s, and goes on.", receiver.number, event.id)
        if files:
            files.drop()


def _is_wanted(hook: Hook, event: PublicEvent) -> bool:
    """People read Discord, and a game that nobody joined is no result."""
    is_nothing = isinstance(event, Stopped) and event.why == "too_few"
    return type_of(event) in hook.on and not (is_nothing and hook.format == "discord")
