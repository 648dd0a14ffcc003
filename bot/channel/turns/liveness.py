"""Proof that the connection is alive, without which the bot moves for nobody.

A probe's answer is queued behind all that was typed before it. So a move that was made in time
counts, even if the bot was frozen and reads it late.
"""

from collections.abc import Hashable, Iterator
from math import inf

from bot.channel.context import Context
from bot.channel.effects import Execute, Output, Probe
from bot.channel.inputs import Input, Now, Probed, Tick
from bot.channel.part import Part
from bot.channel.room_events import Connected
from bot.channel.turns.prompter import Prompter
from bot.engine.commands import Next, Start
from bot.engine.match import Match
from bot.outbox.protocol import Done, Outcome, Retry

STALL = 3.0  # Seconds that the bot can lose and still be said to have been running.


class Liveness(Part):
    takes = Tick, Probed, Connected

    def __init__(self, prompter: Prompter) -> None:
        self.in_doubt = False  # After a stall or a failed probe.
        self._prompter, self._clock = prompter, prompter.clock
        self._stalls = 0
        self._asked: Hashable = None  # What the probe that is out will speak for.
        self._not_before = -inf

    def notice_stall(self, before: Now, now: Now) -> bool:
        """A freeze makes a timer late, and sleep may move only the wall clock."""
        slept = (now.wall - before.wall) - (now.steady - before.steady)
        if (lost := max(now.steady - self._clock.due, slept)) > STALL and self._clock.running:
            self._clock.hold(before.steady)
            self.in_doubt, self._stalls = True, self._stalls + 1
            self._prompter.absence.note_stall(lost)
        return lost > STALL or slept < -STALL

    def take(self, context: Context, item: Input) -> Iterator[Output]:
        match, clock = context.match, self._clock
        if isinstance(item, Connected):
            self.in_doubt = False
        elif isinstance(item, Tick) and match and clock.expired:
            self.wake()
            if not _needs_proof(context, match):
                yield _time_is_up(match)
        elif isinstance(item, Probed) and self._proves(item.outcome, context.now.steady):
            was_in_doubt, self.in_doubt = self.in_doubt, False
            if was_in_doubt and not clock.running:
                self._prompter.prompt_again()
            elif match and clock.expired:
                yield _time_is_up(match)

    def keep_up(self, context: Context) -> Iterator[Output]:
        if self._asked or context.offline or not (self.in_doubt or self._clock.expired):
            return
        if context.now.steady < self._not_before:
            self.due = self._not_before
        else:
            self._asked = self._clock.turn, self._stalls
            yield Probe()

    def _proves(self, outcome: Outcome, now: float) -> bool:
        """Whether this answer to a probe shows that nothing typed up to now has been missed."""
        asked, self._asked = self._asked, None
        if isinstance(outcome, Done):
            return asked == (self._clock.turn, self._stalls)
        self._clock.hold(now)
        self.in_doubt = True
        self._not_before = now + (outcome.after if isinstance(outcome, Retry) else STALL)
        return False


def _needs_proof(context: Context, match: Match) -> bool:
    """A crowd's beat waits for nobody."""
    return context.traits.quick_probes if match.phase == "lobby" else match.waiting.asks


def _time_is_up(match: Match) -> Execute:
    return Execute(Start() if match.phase == "lobby" else Next())
