"""After a long absence the players may have gone, so the clock starts again only for a mod."""

from math import inf

from bot.channel.context import Context
from bot.channel.turns.turn_clock import TurnClock
from bot.engine.match import Match

STALE_AFTER = 600.0  # Seconds.


class Absence:
    def __init__(self, clock: TurnClock) -> None:
        self._clock = clock
        self._waived_at = -inf
        self._was_away = False  # A command from before that, read late, does not make it fresh.

    def note_stall(self, seconds: float) -> None:
        self._was_away |= seconds > STALE_AFTER

    def note_record(self, match: Match) -> None:
        self._was_away &= not (match.paused or match.over)

    def waive(self, context: Context) -> None:
        """A mod has let the clock run, so somebody is there."""
        self._waived_at = context.now.wall

    def is_stale(self, context: Context) -> bool:
        """Whether the game must be paused before its clock may run."""
        match = context.match
        if match is None or match.paused or context.offline or self._clock.running:
            return False
        idle = context.now.wall - max(match.last_played, self._waived_at)
        return match.waiting.seconds > 0 and (self._was_away or idle > STALE_AFTER)
