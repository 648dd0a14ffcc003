"""The flood limit of one connection: a burst, then a steady rate."""

import math

_UNLIMITED = 1000  # Lines a second. Timers are too coarse to pace more, and no server asks it.
_SLACK = 1e-9  # So that waiting exactly as told is always enough, whatever the rounding.


class IrcBudget:
    """A server counts every line alike, so neither the room nor privacy matters here."""

    def __init__(self, lines_per_second: float = 0.5, burst: int = 4) -> None:
        self.throttled = 0 < lines_per_second < _UNLIMITED
        self.gap = 1 / lines_per_second if self.throttled else 0.0
        self._burst = burst
        self._rested_at = -math.inf  # When the whole burst is available again.

    def wait(self, room: str, now: float, *, private: bool, urgent: bool) -> float:
        ahead = max(0, self._burst - (1 if urgent else 2))
        seconds = self._rested_at - ahead * self.gap - now
        return seconds if self.throttled and seconds > _SLACK else 0.0

    def spend(self, room: str, now: float, *, private: bool) -> None:
        self._rested_at = max(self._rested_at, now) + self.gap
