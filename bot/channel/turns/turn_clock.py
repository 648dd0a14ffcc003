"""The time allowed for whatever the game is `Waiting` for.

It is set for a turn, and runs only from the moment that turn's prompt has been sent. Once held, it
needs another prompt to run again.
"""

from collections.abc import Collection, Hashable
from math import ceil, inf

from bot.engine.people import PlayerId

REMIND_WITH = 10  # Seconds left, or a third of the time if that is less.
LEAST_AFTER_A_HOLD = 5  # Seconds, to read the prompt again.


class TurnClock:
    def __init__(self) -> None:
        self.turn: Hashable = None
        self._allowed = 0.0
        self._left = 0.0  # While it is not running.
        self.deadline: float | None = None
        self._remind_with = 0.0
        self._grace = 0.0
        self._missed_by: Collection[PlayerId] = ()
        self._late_until = -inf

    @property
    def running(self) -> bool:
        return self.deadline is not None

    @property
    def expired(self) -> bool:
        return self.turn is not None and not self.running and not self._left

    @property
    def due(self) -> float:
        if self.deadline is None:
            return inf
        return self.deadline + (-self._remind_with or self._grace)

    def left(self, now: float) -> float:
        return self._left if self.deadline is None else max(0, self.deadline - now)

    def seconds_left(self, now: float) -> int:
        return ceil(round(self.left(now), 1))

    def set(self, turn: Hashable, seconds: float = 0, *, remind: bool = False) -> None:
        self.turn, self._allowed, self._left, self.deadline = turn, seconds, seconds, None
        self._remind_with = min(REMIND_WITH, seconds / 3) if remind and seconds >= 6 else 0

    def start(self, now: float, lag: float, delay: float) -> None:
        """A move may cross with the prompt for `lag` seconds, and viewers see it `delay` late."""
        self._late_until = min(self._late_until, now + lag + delay)
        if self._left and not self.running:
            self.deadline, self._grace = now + self._left, delay

    def hold(self, now: float) -> None:
        self._left = max(self.left(now), min(LEAST_AFTER_A_HOLD, self._allowed))
        self.deadline = None

    def tick(self, now: float) -> bool:
        """Returns whether a reminder is due."""
        if now < self.due:
            return False
        remind, self._remind_with = self.left(now) > 0 and self._remind_with > 0, 0
        if now >= self.due:
            self._left, self.deadline = 0, None
        return remind

    def missed_by(self, players: Collection[PlayerId]) -> None:
        self._missed_by, self._late_until = players, inf

    def just_moved_for(self, player: PlayerId, now: float) -> bool:
        """Whether their move must have been meant for the turn that the clock has just taken."""
        return now < self._late_until and player in self._missed_by
