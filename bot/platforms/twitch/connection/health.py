"""Telling the listener and the streamer which channels the bot can hear, once for each change."""

import logging
from collections.abc import Iterable

from bot.platforms.protocol import Connected, Disconnected
from bot.platforms.twitch.connection.faults import Fault
from bot.platforms.twitch.connection.liveness import Liveness
from bot.platforms.twitch.room import TwitchRoom

log = logging.getLogger(__name__)


class Unheard(Fault):
    """No channel of a socket can be heard. Each has already been told its own reason."""


class Health:
    def __init__(self) -> None:
        self._trouble: dict[str, str | None] = {}  # None for a channel that is heard.

    def up(self, channel: TwitchRoom, liveness: Liveness) -> None:
        channel.liveness = liveness
        if channel.name not in self._trouble or self._trouble[channel.name]:
            self._trouble[channel.name] = None
            log.info("Twitch: listening to %s.", channel.name)
            channel.report(Connected(channel.id))

    def down(self, channel: TwitchRoom, why: str) -> None:
        channel.liveness = None
        before, self._trouble[channel.name] = self._trouble.get(channel.name), why
        if why != before:
            log.warning("Twitch: cannot hear %s, and will keep trying: %s", channel.name, why)
        if before is None:
            channel.report(Disconnected(why))

    def all_down(self, channels: Iterable[TwitchRoom], fault: Fault) -> None:
        for channel in channels:
            self.down(channel, fault.explained)
