"""Makes the overlay the voice of a channel where the bot only listens.

With no overlay open the bot is mute, which the core knows as being disconnected: it holds the
clock, and sums up when it can speak again.
"""

import asyncio
import logging
from collections.abc import Callable, Hashable, Sequence

from bot.channel.effects import Publish
from bot.outbox.packing import Part
from bot.platforms.protocol import Connected, Disconnected, RoomEvent
from bot.runtime.captions import Captions
from bot.runtime.driver import Driver

logger = logging.getLogger(__name__)

NO_OVERLAY = "no overlay is open, and with no login it does the talking"


class Captioner:
    def __init__(self, driver: Driver) -> None:
        self.captions = Captions()
        self.watchers: set[Callable[[], None]] = set()  # Each is called when a caption is added.
        self._driver = driver
        self._connection: Connected | None = None  # While the platform hears the room.
        self._has_overlay = False
        self._prompted_in: Hashable = None  # The situation.
        driver.subscribers.add(self._follow)

    def _follow(self, committed: Sequence[Publish]) -> None:
        """A prompt stays for as long as it is true."""
        if self.captions.prompt and self._situation() != self._prompted_in:
            self.captions.prompt = None

    def hear(self, event: RoomEvent) -> None:
        # Even with no overlay the core is told of a connection, as its id decides the folder.
        self._driver.submit(event)
        if isinstance(event, Disconnected):
            self._connection = None
        elif isinstance(event, Connected):
            self._connection = event
            if not self._has_overlay:
                self._hold()

    def set_overlay(self, *, is_open: bool) -> None:
        was_open, self._has_overlay = self._has_overlay, is_open
        if self._connection and is_open and not was_open:
            logger.info("%s: an overlay is open.", self._driver.name)
            self._driver.submit(self._connection)
        elif self._connection and was_open and not is_open:
            self._hold()

    def say(self, parts: Sequence[Part]) -> None:
        prompt = self.captions.prompt
        self.captions.add(parts, asyncio.get_running_loop().time())
        if self.captions.prompt is not prompt:
            self._prompted_in = self._situation()
        for watcher in self.watchers:
            watcher()

    def _situation(self) -> Hashable:
        view = self._driver.view
        return view.clock.turn, view.trouble, bool(view.match and view.match.paused)

    def _hold(self) -> None:
        logger.info("%s: games wait, as %s.", self._driver.name, NO_OVERLAY)
        self._driver.submit(Disconnected(NO_OVERLAY))
