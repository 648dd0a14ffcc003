"""Learning the ids of the channels that the config names."""

from collections.abc import Sequence

from bot.platforms.protocol import Unusable
from bot.platforms.twitch.connection import lookups
from bot.platforms.twitch.connection.faults import Fault
from bot.platforms.twitch.connection.health import Health, Unheard
from bot.platforms.twitch.login.lifetime import Account
from bot.platforms.twitch.room import TwitchRoom


class ChannelFinder:
    def __init__(self, names: Sequence[str], health: Health) -> None:
        self._names = names
        self._health = health
        self._missing: set[str] = set()

    async def find(self, account: Account, channels: Sequence[TwitchRoom]) -> None:
        """Look up those that have no id. Raises unless there is at least one to listen to."""
        for channel in channels:
            if not channel.id:
                await self._look_up(account, channel)
        if len(self._missing) == len(self._names):
            names = " or ".join(self._names)
            raise Unusable(f"Twitch has no channel called {names}. {lookups.CHECK_SPELLING}")
        if not any(channel.id for channel in channels):
            raise Unheard("no channel could be looked up")

    async def _look_up(self, account: Account, channel: TwitchRoom) -> None:
        self._missing.discard(channel.name)
        try:
            channel.id = await lookups.channel_id(account, channel.name) or ""
        except Fault as fault:
            self._health.down(channel, fault.explained)
            return
        if not channel.id:
            self._missing.add(channel.name)
            self._health.down(channel, f"there is no such channel. {lookups.CHECK_SPELLING}")
