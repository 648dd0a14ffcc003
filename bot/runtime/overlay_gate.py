"""Where the bot only listens, it is mute while no overlay is on stream.

The core knows that as being disconnected, and holds the clock.
"""

import logging
from collections.abc import Callable

from bot.platforms.protocol import Connected, Disconnected, RoomEvent

logger = logging.getLogger(__name__)

NO_OVERLAY = "no overlay is on stream, and with no login it does the talking"


class OverlayGate:
    def __init__(self, name: str, submit: Callable[[RoomEvent], None]) -> None:
        self._name, self._submit = name, submit
        self._connection: Connected | None = None  # While the platform hears the room.
        self._has_overlay = False

    def hear(self, event: RoomEvent) -> None:
        # Even with no overlay the core is told of a connection, as its id decides the folder.
        self._submit(event)
        if isinstance(event, Disconnected):
            self._connection = None
        elif isinstance(event, Connected):
            self._connection = event
            if not self._has_overlay:
                self._hold()

    def set_overlay(self, *, is_open: bool) -> None:
        was_open, self._has_overlay = self._has_overlay, is_open
        if self._connection and is_open and not was_open:
            logger.info("%s: an overlay is on stream.", self._name)
            self._submit(self._connection)
        elif self._connection and was_open and not is_open:
            self._hold()

    def _hold(self) -> None:
        logger.info("%s: games wait, as %s.", self._name, NO_OVERLAY)
        self._submit(Disconnected(NO_OVERLAY))
