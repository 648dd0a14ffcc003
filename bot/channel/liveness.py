"""Proof that the connection is alive, without which the bot moves for nobody.

A probe's answer is queued behind all that was typed before it. So a move that was made in time
counts, even if the bot was frozen and reads it late.
"""

from collections.abc import Hashable, Iterator
from math import inf

from bot.channel.context import Context
from bot.channel.effects import Probe
from bot.channel.inputs import Now
from bot.channel.turn_clock import TurnClock
from bot.outbox.protocol import Done, Outcome, Retry

STALL = 3.0  # Seconds that the bot can lose and still be said to have been running.


class Liveness:
    def __init__(self, clock: TurnClock) -> None:
        self.in_doubt = False  # After a stall or a failed probe.
        self._clock = clock
        self._stalls = 0
        self._asked: Hashable = None  # What the probe that is out will speak for.
        self._not_before = -inf

    def notice_stall(self, before: Now, now: Now) -> float:
        """The seconds lost. A freeze makes a timer late, and sleep may move only the wall clock."""
        clock = self._clock
        slept = (now.wall - before.wall) - (now.steady - before.steady)
        if not clock.running or (lost := max(now.steady - clock.due, slept)) <= STALL:
            return 0
        clock.hold(before.steady)
        self.in_doubt, self._stalls = True, self._stalls + 1
        return lost

    def needs_proof(self, context: Context) -> bool:
        """Before the end of the clock is acted on. A crowd's beat waits for nobody."""
        match = context.match
        if match and match.phase == "lobby":
            return context.traits.quick_probes
        return bool(match and match.waiting.asks)

    def due(self, context: Context) -> float:
        needed = (self.in_doubt or self._clock.expired) and not (self._asked or context.offline)
        return self._not_before if needed else inf

    def keep_up(self, context: Context) -> Iterator[Probe]:
        if self.due(context) <= context.now.steady:
            self._asked = self._clock.turn, self._stalls
            yield Probe()

    def proves(self, outcome: Outcome, now: float) -> bool:
        """Whether this answer to a probe shows that nothing typed up to now has been missed."""
        asked, self._asked = self._asked, None
        if isinstance(outcome, Done):
            return asked == (self._clock.turn, self._stalls)
        self._clock.hold(now)
        self.in_doubt = True
        self._not_before = now + (outcome.after if isinstance(outcome, Retry) else STALL)
        return False
