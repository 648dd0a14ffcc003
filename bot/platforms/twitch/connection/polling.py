"""Asking Twitch for what no event tells, and for what changed while the bot was away."""

from collections.abc import Sequence
from contextlib import suppress

from bot.platforms.twitch.connection import lookups
from bot.platforms.twitch.connection.faults import Fault
from bot.platforms.twitch.connection.timing import LONGEST_DELAY, TwitchTiming
from bot.platforms.twitch.login.lifetime import Account
from bot.platforms.twitch.memory import Recent
from bot.platforms.twitch.room import TwitchRoom


class Polling:
    """Lasts for one connection. What fails is asked again in the next round."""

    def __init__(
        self, account: Account, channels: Sequence[TwitchRoom], timing: TwitchTiming
    ) -> None:
        self._account = account
        self._channels = channels
        self._timing = timing
        self._has_asked_roles = False
        # With the bot's role then, which decides whether Twitch tells the delay.
        self._asked = Recent[tuple[str, str]](len(channels))

    async def settings(self, channel: TwitchRoom) -> None:
        """Learn the bot's role, the chat modes and the chat delay, unless that was just done."""
        if not self._has_asked_roles:
            self._has_asked_roles = True
            await self._roles()
        role, modes_before = channel.role, channel.restrictions.modes
        if (channel.id, role) in self._asked:
            return
        try:
            modes, delay = await lookups.chat_settings(
                self._account, channel.id, as_mod=role == "mod"
            )
        except Fault:
            delay = channel.delay
        else:
            self._asked.add((channel.id, role), self._timing.modes)
            if channel.restrictions.modes is modes_before:  # Else an event outran the answer.
                channel.set_modes(modes)
        channel.set_delay(LONGEST_DELAY if delay is None else delay)

    async def bans(self, channel: TwitchRoom) -> None:
        if lookups.may_list_bans(self._account, channel.id):
            with suppress(Fault):
                await channel.bans.catch_up(self._account)

    async def _roles(self) -> None:
        with suppress(Fault):  # The badges on the bot's first line will tell.
            moderated = await lookups.moderated_ids(self._account)
            for channel in self._channels:
                if channel.id in moderated:
                    channel.set_role("mod")
                elif channel.role == "mod":
                    channel.set_role("viewer")
