"""Real stakes: timing out those who lose, and lifting what the bot gave and nothing else.

What is owed is the difference between two logs: who is out in the game's, and who is settled in the
channel's. So it can be worked out again after a crash at any point.
"""

from collections.abc import Iterable, Iterator
from math import ceil, inf
from typing import NamedTuple

from bot.channel import posts
from bot.channel.channel_writes import ChannelWrites
from bot.channel.context import Context
from bot.channel.effects import FindTarget, GiveTimeout, LiftTimeout, Output, Report
from bot.channel.inputs import GameNotSaved, Input, Loaded, TargetFound, Tick, TimeoutAnswered
from bot.channel.part import Part
from bot.channel.room_events import NOT_SURELY_OWN, Cleared, Connected, Moderated
from bot.engine.events import Eliminated, Opened, Restored, Rewound
from bot.engine.lines import Line
from bot.engine.match import Match
from bot.engine.people import Person, PlayerId
from bot.engine.record import AnyRecord
from bot.engine.rules.signups import never_took_part
from bot.outbox.protocol import Done, Outcome, Refused, Retry
from bot.projections.chat import narration
from bot.storage.channel import channel_events as ev
from bot.storage.channel.channel_state import Timeout

TOO_LATE = 600.0  # Seconds after a defeat from which no timeout is begun for it.

_WHO_IS_OUT = {Opened, Eliminated, Rewound, Restored}  # The events that can change that.


class _Owed(NamedTuple):
    person: Person
    game: int
    seconds: int
    reason: str
    since: float


class _Call(NamedTuple):
    order: ev.TimeoutOrdered
    lift: bool
    seconds: int = 0


class Penalties(Part):
    """One call to the platform is out at a time."""

    takes = Loaded, GameNotSaved, Connected, Tick, Moderated, Cleared, TargetFound, TimeoutAnswered

    def __init__(self, writes: ChannelWrites) -> None:
        self._writes = writes
        self._owed: dict[PlayerId, _Owed] = {}
        self._ends: dict[PlayerId, float] = {}  # Steady, as the wall clock can be set back.
        self._new: dict[PlayerId, bool] = {}  # Ordered in this run, and whether it was sent.
        self._call: _Call | None = None
        self._not_before = -inf
        self._told_of_no_right = 0  # The number of the game in which it was said.

    def take(self, context: Context, item: Input) -> Iterable[Output]:
        match item:
            case Tick(backlog):  # A backlog may hold news of a mod's own timeout.
                return () if backlog else self._act(context)
            case Connected():  # The computer may have slept, which only the wall clock shows.
                for player, timeout in context.state.timeouts.items():
                    self._ends[player] = self._sooner_end(context, timeout)
                return ()
            case Moderated(player, seconds):
                return self._overruled(context, player, pardon=not seconds)
            case Cleared(player):
                return self._overruled(context, player, pardon=False)
            case TargetFound(player, target):
                return self._target_found(context, player, target)
            case TimeoutAnswered(outcome):
                return self._answered(context, outcome)
        return self._reconcile(context)

    def follow(self, context: Context, match: Match, record: AnyRecord) -> Iterable[Output]:
        return () if _WHO_IS_OUT.isdisjoint(map(type, record.events)) else self._reconcile(context)

    def keep_up(self, context: Context) -> Iterable[Output]:
        self.due = self._next_step(context)
        return ()

    def _reconcile(self, context: Context) -> Iterator[Output]:
        """After a restart, and whenever somebody goes out or may have been brought back."""
        match, state, game = context.match, context.state, context.number
        self.wake()
        for player, timeout in state.timeouts.items():
            left = min(timeout.until - context.now.wall, timeout.order.seconds)
            self._ends.setdefault(player, context.now.steady + left)
        if match is None:
            return
        # Somebody who returned and lost is brought back by a rewind that makes them a ghost again.
        out = {player for player in match.board.out if not match.is_ghost(player)}
        if state.game != game:
            yield ev.GameOpened(game)
            # Any defeats so far come from before the channel had a log, and were dealt with then.
            yield from (ev.TimeoutWaived(player, game) for player in _at_stake(match))
        yield from [ev.BroughtBack(player) for player in sorted(state.settled - out)]
        for player, timeout in list(state.timeouts.items()):
            if timeout.order.game == game and player not in out and not timeout.cancelled:
                yield ev.TimeoutCancelled(player)
        self._owed = {p: owed for p, owed in self._owed.items() if owed.game != game or p in out}
        for player in _at_stake(match):
            if player not in state.settled:
                reason = Line("stakes.reason", game=narration.title(match))
                at = match.records[match.board.out_at[player] - 1].at.timestamp()
                owed = _Owed(
                    match.people[player],
                    game,
                    match.rules.timeout,
                    context.renderer().render(reason),
                    at,
                )
                self._owed.setdefault(player, owed)

    def _overruled(self, context: Context, player: PlayerId, *, pardon: bool) -> Iterator[Output]:
        """A mod has dealt with this person, so the bot must not touch what now holds."""
        timeout = context.state.timeouts.get(player)
        if timeout is None or (pardon and not timeout.given):
            return
        # An IRC ban stands beside the bot's, which must still be lifted. A Twitch one replaces it.
        if context.traits.timeouts_expire or self._new.get(player) is False:
            yield self._ended(ev.TimeoutEnded(player, "overruled"))
        elif not (timeout.given or timeout.cancelled):  # It may have got through.
            yield ev.TimeoutCancelled(player)

    def _next_step(self, context: Context) -> float:
        """An order must be on disk before it is given."""
        timeouts, durable = context.state.timeouts, self._writes.durable
        if context.offline or self._call or not (timeouts or self._owed):
            return inf
        times = (
            -inf
            if timeout.cancelled or (durable and not timeout.given)
            else self._end(context, timeout)
            for timeout in timeouts.values()
        )
        return -inf if self._owed else max(self._not_before, min(times))

    def _act(self, context: Context) -> Iterator[Output]:
        """Take the next step, if one is due."""
        if self._next_step(context) > context.now.steady:
            return
        self.wake()
        if self._owed:
            yield FindTarget(next(iter(self._owed.values())).person)
            return
        for player, timeout in list(context.state.timeouts.items()):
            order, left = timeout.order, self._end(context, timeout) - context.now.steady
            if left > 0 and not timeout.cancelled:
                if self._writes.durable and not timeout.given:
                    # One from before a restart may have got through, and must not grow longer.
                    seconds = order.seconds if player in self._new else ceil(left)
                    self._new[player], self._call = True, _Call(order, lift=False, seconds=seconds)
                    yield GiveTimeout(order.target, seconds, order.reason)
                    return
            elif self._new.get(player) is False:
                yield self._ended(ev.TimeoutEnded(player, "unsent"))
            elif left <= 0 and context.traits.timeouts_expire:
                yield self._ended(ev.TimeoutEnded(player, "expired"))
            else:
                self._call = _Call(order, lift=True)
                yield LiftTimeout(order.target)
                return

    def _target_found(
        self, context: Context, player: PlayerId, target: str | None
    ) -> Iterator[Output]:
        owed, now, state = self._owed.pop(player), context.now, context.state
        earlier = state.timeouts.get(player)
        is_spared = state.is_banned(player, now.wall) or now.wall - owed.since > TOO_LATE
        # An earlier ban on another target has yet to be lifted.
        if target is None or is_spared or (earlier and earlier.order.target != target):
            yield ev.TimeoutWaived(player, owed.game)
            return
        self._new[player], self._ends[player] = earlier is not None, now.steady + owed.seconds
        yield ev.TimeoutOrdered(
            player, owed.game, target, owed.seconds, now.wall + owed.seconds, owed.reason
        )

    def _answered(self, context: Context, outcome: Outcome) -> Iterator[Output]:
        call, self._call, now = self._call, None, context.now
        timeout = context.state.timeouts.get(call.order.player) if call else None
        if not (call and timeout and timeout.order is call.order):
            return
        player = call.order.player
        match outcome:
            case Retry():
                self._not_before = now.steady + outcome.after
            case Done() if call.lift:
                yield self._ended(ev.TimeoutEnded(player, "lifted"))
            case Done():
                self._ends[player] = now.steady + call.seconds
                yield ev.TimeoutGiven(player, now.wall + call.seconds)
            case Refused(why, reason):
                yield self._ended(ev.TimeoutEnded(player, "refused"))
                yield Report(
                    f"could not {'lift' if call.lift else 'give'} a timeout: {why}", serious=False
                )
                if outcome == NOT_SURELY_OWN and context.match and player in context.match.people:
                    key = "stakes.runs_out" if context.traits.timeouts_expire else "stakes.stays"
                    yield posts.announcement(context, [Line(key, player=player)])
                elif not call.lift and self._told_of_no_right != context.number:
                    self._told_of_no_right = context.number
                    yield posts.announcement(context, [Line("stakes.no_right", why=reason.line)])

    def _end(self, context: Context, timeout: Timeout) -> float:
        """One that the platform counts down must stay liftable, however the wall clock is set."""
        if timeout.given and context.traits.timeouts_expire:
            return self._ends[timeout.order.player]
        return self._sooner_end(context, timeout)

    def _sooner_end(self, context: Context, timeout: Timeout) -> float:
        """By whichever clock comes first: the steady one stands still while the computer sleeps."""
        return min(context.now.steady_at(timeout.until), self._ends[timeout.order.player])

    def _ended(self, ended: ev.TimeoutEnded) -> ev.TimeoutEnded:
        self._new.pop(ended.player, None)
        del self._ends[ended.player]
        return ended


def _at_stake(match: Match) -> list[PlayerId]:
    """Those who are out, and whom the game's stakes apply to."""
    board = match.board
    if not match.rules.timeout:
        return []
    unasked = never_took_part(match)  # They have not agreed to the stakes.
    # Nobody is timed out for a record that began while the bot was playing for a crowd.
    came_back = bool(board.returned and board.returned.player in board.seated)
    crowd = list(board.out)[: max(0, len(board.seated) - match.live - came_back)]
    live_from = board.out_at[crowd[-1]] if crowd else 0
    return [
        player
        for player, gone in board.out.items()
        if board.out_at[player] > live_from
        and player not in unasked
        and board.out_at[player] not in match.restored  # They have had their timeout.
        and gone.why not in ("kicked", "banned")
        and player not in match.silenced
        and not (match.people[player].mod or match.people[player].forgotten)
    ]
