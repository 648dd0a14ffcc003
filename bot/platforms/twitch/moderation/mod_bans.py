"""The bans and timeouts in one channel that the bot did not give, and must leave alone."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

import msgspec

from bot.platforms.protocol import Cleared, Moderated, RoomEvent
from bot.platforms.twitch.connection import lookups
from bot.platforms.twitch.connection.faults import Fault, faults
from bot.platforms.twitch.login.lifetime import Account
from bot.platforms.twitch.memory import SLACK_SECONDS, Recent

MOD_ACTIONS = "channel.moderate"
CLEARS = "channel.chat.clear_user_messages"  # Every ban clears them, so this tells of one too.

# On the streamer's own account, and after a restart, only its reason shows a timeout is the bot's.
SIGNATURE = "(Sixshot)"
LONGEST_REASON = 500
REMEMBERED = 10_000  # People.


class ModBans:
    def __init__(self, report: Callable[[RoomEvent], None]) -> None:
        self._report = report
        self._banned = Recent[str](REMEMBERED)
        self._cleared = Recent[str](REMEMBERED)  # Banned for all the bot knows, until they speak.
        self._watched = Recent[str](REMEMBERED)  # Those whose bans matter to a game.
        self._stale: set[str] = set()  # Those of whom an event may have been missed.
        self._unseen: set[str] = set()  # Those whom an earlier run may have reported as banned.
        # Those with no mod's ban that is unknown: since the last gap, the bot's own timeout has
        # replaced whatever they had, or the ban list has been read for them.
        self._accounted_for = Recent[str](REMEMBERED)

    def __contains__(self, person_id: str) -> bool:
        return person_id in self._banned or person_id in self._cleared

    def watch(self, people: Iterable[str]) -> None:
        for person_id in people:
            if person_id not in self._watched:
                self._stale.add(person_id)
                self._unseen.add(person_id)
            self._watched.add(person_id)

    def missed_events(self) -> None:
        self._stale = {*self._watched, *self._banned, *self._cleared, *self._unseen}
        self._accounted_for = Recent[str](REMEMBERED)

    @contextmanager
    def timing_out(self, person_id: str) -> Iterator[None]:
        """Around the bot's request. A gap meanwhile discards the set that they are added to."""
        accounted_for = self._accounted_for
        yield
        accounted_for.add(person_id)

    def may_lift(self, person_id: str) -> bool:
        """If not, they count as banned, or the bot's next timeout would replace a mod's."""
        if not (is_known := person_id in self._accounted_for):
            self._cleared.add(person_id)
        return is_known

    def moderated(self, person_id: str, seconds: float) -> None:
        self._settle(person_id)
        self._cleared.discard(person_id)
        self._banned.add(person_id, seconds)
        self._report(Moderated(person_id, seconds))

    def cleared(self, person_id: str) -> None:
        self._settle(person_id)
        self._cleared.add(person_id)
        self._report(Cleared(person_id))

    def spoke(self, person_id: str) -> None:
        self._watched.add(person_id)
        self._cleared.discard(person_id)
        # With no event missed, this is no pardon but a last line that was overtaken by the ban.
        if person_id in self._banned and person_id in self._stale:
            self.moderated(person_id, 0)

    async def holds(self, account: Account, channel_id: str, person_id: str) -> bool:
        """Whether a mod has banned or timed out this person. Raises `Fault`: ask again later."""
        self._watched.add(person_id)
        self._unseen.discard(person_id)  # A pardon now would seem to end the bot's own timeout.
        # The list may lag behind an event.
        is_surely_banned = person_id in self and person_id not in self._stale
        if is_surely_banned or not lookups.may_list_bans(account, channel_id):
            return person_id in self
        try:
            self._stale.add(person_id)
            listed = await self._check(account, [person_id])
        except Fault as fault:
            if fault.passing:
                raise
            return person_id in self
        self._accounted_for.add(person_id)
        return bool(listed.get(person_id)) or person_id in self

    async def catch_up(self, account: Account) -> None:
        """Report what the ban list shows to have been missed. Raises `Fault`."""
        stale = sorted(self._stale)
        for first in range(0, len(stale), lookups.IDS_AT_ONCE):
            await self._check(account, stale[first : first + lookups.IDS_AT_ONCE])

    async def _check(self, account: Account, people: Sequence[str]) -> dict[str, float]:
        """The seconds for which a mod has barred each person on the list; 0 if it was the bot."""
        bans = await lookups.bans(account, people)
        with faults():
            listed = {ban.user_id: _seconds_by_a_mod(account, ban) for ban in bans}
        for person_id in people:
            if person_id in self._stale:  # Otherwise an event has outrun the answer.
                self._update(person_id, listed.get(person_id))
        return listed

    def _update(self, person_id: str, seconds: float | None) -> None:
        known = self._banned.seconds_left(person_id)
        if seconds:
            if not (known and math.isclose(seconds, known, abs_tol=SLACK_SECONDS)):
                self.moderated(person_id, seconds)
        elif person_id in self or (seconds is None and person_id in self._unseen):
            self.moderated(person_id, 0)
        self._settle(person_id)

    def _settle(self, person_id: str) -> None:
        self._stale.discard(person_id)
        self._unseen.discard(person_id)


def signed(reason: str) -> str:
    """The reason to give for a timeout of the bot's."""
    return f"{reason[: LONGEST_REASON - len(SIGNATURE) - 1]} {SIGNATURE}".strip()


def is_signed(reason: str | None) -> bool:
    return (reason or "").rstrip().endswith(SIGNATURE)


def seconds_until(end: str, now: datetime) -> float:
    """Never 0, which means a pardon."""
    return max(1, round((msgspec.convert(end, datetime) - now).total_seconds()))


def _seconds_by_a_mod(account: Account, ban: lookups.Ban) -> float:
    if not ban.expires_at:
        return math.inf
    if ban.moderator_id == account.id and is_signed(ban.reason):
        return 0
    return seconds_until(ban.expires_at, account.client.twitch_time())
