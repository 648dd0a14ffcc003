"""Follows the game's log with prompts, reminders, the hands that go with them, and the clock."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import pairwise
from math import ceil, inf

from bot.channel import posts
from bot.channel.batches import Batches
from bot.channel.context import Context
from bot.channel.effects import DropStale, Effect
from bot.channel.hearing import TIMED_OUT, Hearing, timed_out_until
from bot.channel.turn_clock import LEAST_AFTER_A_HOLD, TurnClock
from bot.chat.parser import ParsedCommand
from bot.engine import events as ev
from bot.engine import volleys
from bot.engine.commands import Move, Next, Open
from bot.engine.crowd import BEAT_SECONDS
from bot.engine.game import Round
from bot.engine.lines import Line
from bot.engine.match import Match
from bot.engine.people import PlayerId
from bot.engine.record import AnyRecord
from bot.outbox.protocol import REPEAT_WINDOW
from bot.projections import prompts, volley_prompts
from eventstore import Event

AUTOPILOT_SECONDS = 2


class Prompter:
    def __init__(self, batches: Batches) -> None:
        self._batches = batches
        self.clock = TurnClock()
        self.hearing = Hearing()
        self.turns = 0  # Goes up whenever whoever is awaited gets a fresh clock.
        self._round: Hashable = None
        self.prompt_owed = False
        self._just_told: tuple[Event, ...] = ()  # What the prompt that is owed will follow.
        self._last_typed: dict[PlayerId, tuple[ParsedCommand, float]] = {}

    def follow(
        self, context: Context, match: Match, record: AnyRecord, *, announced: bool
    ) -> Iterator[Effect]:
        if volleys.is_choice(record):
            return
        # A volley is asked once, however many leave while it is open.
        self.prompt_owed |= announced and not (match.volley and self.clock.running)
        if announced:
            self._just_told = record.events
        waiting = match.waiting
        before, self._round = self._round, (waiting.key,) if isinstance(waiting, Round) else None
        # A round keeps its clock while the choices come in.
        same_round = self._round is not None and self._round == before and not record.rewinds
        if not same_round and (self._round is not None or _is_a_move(record)):
            self.turns += 1
            yield DropStale()
        if isinstance(record.command, Open):
            self._last_typed.clear()
        elif record.n == match.board.started:
            yield from _hands(context, match, match.alive, urgent=False)
        elif missed := {event.player for event in record.of(ev.Missed)}:
            self.clock.missed_by(missed)
        elif volleys.closed_by(record) or (match.volley and record.rewinds):
            self.clock.missed_by(set(match.alive))

    def due(self, context: Context) -> float:
        if not self.hearing.timed_out:
            return self.clock.due
        until = min(timed_out_until(context).values(), default=inf)
        return min(self.clock.due, context.now.steady_at(until))

    def keep_up(self, context: Context) -> Iterator[Effect]:
        """Bring the clock and the prompt into line with the game as it is committed."""
        match, turn = context.match, self._turn(context.match)
        if turn == self.clock.turn and self.hearing.timed_out and not timed_out_until(context):
            self.turns += 1  # They have had none of their time.
            turn = self._turn(match)
        if turn != self.clock.turn:
            self._set_clock(context, turn)
        questions = [*self.hearing.keep_up(match, turn)]
        if self.clock.expired:  # No sooner, since most are lifted within a moment of the rewind.
            self.hearing.timed_out = dict.fromkeys(timed_out_until(context), TIMED_OUT)
            self.hearing_known(context, self.hearing.unheard)
        owed, self.prompt_owed = self.prompt_owed, False
        if match is None or match.over or match.paused:
            self.clock.hold(context.now.steady)
            if owed:
                yield posts.prompt(context, [], None)
        elif owed:
            yield from self._prompt(context, match)
        self._just_told = ()
        yield from questions  # Last, since an answer replaces that prompt.

    def remind(self, context: Context, match: Match) -> Effect:
        seconds = self.seconds_left(context)
        if match.awaited:
            line = prompts.reminder(match, seconds)
            return posts.prompt(context, [line], self.clock.turn, self._repeated(context, match))
        batches = self._batches.with_the_reminder(context, match)
        if match.volley:
            line = volley_prompts.reminder(match, seconds, context.settings.theme.vocabulary)
            return posts.prompt(context, [*batches, line], self.clock.turn)
        return posts.hint(context, [*batches, *prompts.signed_up(match, seconds)], replaces=True)

    def prompt_sent(self, context: Context, turn: Hashable) -> None:
        match = context.match
        is_held = match is None or match.paused or context.offline or self.hearing.why
        if turn == self.clock.turn and not is_held:
            delay = 0 if match and match.crowded and not match.volley else context.chat_delay
            self.clock.start(context.now.steady, context.traits.lag or 0, delay)

    def hearing_known(self, context: Context, unheard: Mapping[PlayerId | None, str]) -> None:
        if self.hearing.learn(unheard):
            self.clock.hold(context.now.steady)
            self.prompt_owed = True

    def waive(self, context: Context) -> None:
        self.hearing.waive()
        self.hearing_known(context, self.hearing.unheard)

    def hold(self, context: Context) -> None:
        """Stop the clock until a prompt has got through again."""
        if self.clock.running:
            self.clock.hold(context.now.steady)
            self.prompt_owed = True

    def start_afresh(self, match: Match) -> None:
        """A full clock for whoever is awaited."""
        self.turns += 1
        self._round = (waiting.key,) if isinstance(waiting := match.waiting, Round) else None

    def note_typed(self, context: Context, player: PlayerId, parsed: ParsedCommand) -> None:
        self._last_typed[player] = parsed, context.now.steady

    def seconds_left(self, context: Context) -> int:
        return ceil(round(self.clock.left(context.now.steady), 1))

    def _turn(self, match: Match | None) -> Hashable:
        """Names what is being waited for, so that the report of a stale prompt starts no clock."""
        if match is None or match.over or match.waits_for_a_join:
            return None
        return self.turns, match.turn, _all_on_autopilot(match)

    def _set_clock(self, context: Context, turn: Hashable) -> None:
        match, delay = context.match, context.settings.delay
        self.prompt_owed = True
        if match is None or turn is None:
            self.clock.set(None)
        elif match.phase == "lobby":
            seconds = match.rules.signup + delay
            left = max(seconds - _open_for(match), min(seconds, LEAST_AFTER_A_HOLD))
            self.clock.set(turn, left, remind=True)
        elif match.volley:
            self.clock.set(turn, match.rules.volley_seconds + delay, remind=True)
        elif match.crowded:
            self.clock.set(turn, BEAT_SECONDS)
        elif _plays_itself(match):
            self.clock.set(turn, min(AUTOPILOT_SECONDS, match.rules.turn))
        else:
            self.clock.set(turn, match.rules.turn + delay, remind=True)

    def _prompt(self, context: Context, match: Match) -> Iterator[Effect]:
        awaited, turn, held = match.awaited, self.clock.turn, self.hearing.lines()
        if not (awaited or match.volley):
            yield posts.prompt(context, held, turn)
        elif _plays_itself(match) and not held:
            lines = [Line("turn.autopilot", player=match.turn)] if match.turn else []
            yield posts.prompt(context, lines, turn)
        else:
            lines = held + self._ask(context, match)
            yield posts.prompt(context, lines, turn, self._repeated(context, match))
            yield from _hands(context, match, awaited, urgent=True)

    def _ask(self, context: Context, match: Match) -> list[Line]:
        settings, seconds = context.settings, self.seconds_left(context)
        if settings.quiet and match.turn and prompts.has_moved(match, match.turn):
            return prompts.short_prompt(match, seconds, self._just_told, settings.theme.lines)
        return prompts.prompt(match, seconds, self._just_told)

    def _repeated(self, context: Context, match: Match) -> str | None:
        """The verb that the player on turn cannot type again just yet."""
        parsed, at = self._last_typed.get(match.turn or "", (None, -inf))
        recent = context.traits.drops_repeats and context.now.steady - at < REPEAT_WINDOW
        return parsed.verb if recent and parsed and not (parsed.rest or parsed.bare) else None


def _hands(
    context: Context, match: Match, players: Iterable[PlayerId], *, urgent: bool
) -> Iterator[Effect]:
    for player in filter(match.private_hands.__contains__, players):
        yield posts.hand(context, match.people[player], prompts.hand(match, player), urgent=urgent)


def _is_a_move(record: AnyRecord) -> bool:
    """Somebody else's leaving is not enough."""
    if isinstance(record.command, Move | Next | Open) or volleys.closed_by(record):
        return True
    moving = ev.Started | ev.Picked | ev.Handed | ev.Rolled | ev.Rewound | ev.Restored
    return any(isinstance(event, moving) for event in record.events)


def _all_on_autopilot(match: Match) -> bool:
    return bool(
        match.misses and (awaited := match.awaited) and all(map(match.on_autopilot, awaited))
    )


def _plays_itself(match: Match) -> bool:
    if not _all_on_autopilot(match):
        return False
    last_change = match.records[match.board.last_change - 1]
    return not last_change.rewinds and not match.game.needs_full_clock(match.state)


def _open_for(match: Match) -> float:
    """The seconds of sign-ups that the log has seen go by, pauses and an empty wait apart."""
    seconds, paused, entrants = 0.0, False, 0
    for earlier, record in pairwise(match.records):
        was_over = isinstance(earlier.events[-1], ev.Revealed)  # Stopped, and reopened since.
        if not (paused or was_over):
            seconds += max(0, (record.at - earlier.at).total_seconds())
        if match.unattended and entrants <= 0:
            seconds = 0
        for event in record.events:
            entrants += isinstance(event, ev.Joined) - isinstance(event, ev.Withdrew | ev.Barred)
            if isinstance(event, ev.Paused | ev.Resumed):
                paused = isinstance(event, ev.Paused)
    return seconds
