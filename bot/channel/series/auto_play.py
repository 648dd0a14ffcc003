"""Unattended play: one game after another, with a pause between them in which a mod can rewind."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.channel import posts
from bot.channel.context import Context
from bot.channel.decider import check_playable
from bot.channel.effects import Execute, NoteAutoSeen, Output, Save, Steps
from bot.channel.inputs import Input, Loaded
from bot.channel.part import Part
from bot.channel.turns.absence import STALE_AFTER
from bot.chat.house_rules import read_rotation
from bot.engine.commands import Open, Stop
from bot.engine.events import Stopped
from bot.engine.house_rules import HouseRules
from bot.engine.lines import Line
from bot.engine.match import Match
from bot.engine.people import Person
from bot.engine.record import AnyRecord
from bot.engine.refusals import Refusal
from bot.games import GAMES
from bot.projections.chat import narration
from bot.storage.channel import channel_events as ev

PAUSE = 45  # Seconds between two games, besides the stream's delay.
NOTE_EVERY = 60.0  # Seconds with no record, after which it is noted that the bot is there.


class NextGame(NamedTuple):
    title: Line
    opens: float  # On the steady clock.


class AutoPlay(Part):
    takes = (Loaded,)

    def __init__(self) -> None:
        self.next: NextGame | None = None  # During the pause.
        self._seen = 0.0  # The Unix time at which the bot was last known to be at work.
        self._was_away = False
        self._follows_on: Match | None = None  # The game that was over when it was turned on.

    def start(self, context: Context, mod: Person, games: Sequence[str], rules: str) -> Steps[None]:
        """A game that is on is played out first."""
        _rotation(context, games, rules)  # It may refuse.
        yield Save([ev.AutoStarted(context.now.wall, context.number, tuple(games), rules)], mod)
        self._seen, self._was_away = context.now.wall, False
        yield posts.announcement(context, [Line("auto.on", games=[*map(_title, games)])])
        is_idle = context.match is None or context.match.over
        self.next = NextGame(_title(games[0]), context.now.steady) if is_idle else None
        self._follows_on = context.match if is_idle else None

    def stop(self, context: Context, mod: Person) -> Steps[None]:
        if context.state.auto is None:
            raise Refusal("auto_is_off")
        yield Save([ev.AutoStopped()], mod)
        self.next = None
        yield posts.announcement(context, [Line("auto.off")])

    def take(self, context: Context, item: Input) -> Iterable[Output]:
        assert isinstance(item, Loaded)
        played = context.match.last_played if context.match else 0
        self._seen = max(item.auto_seen, context.state.auto_seen, played)
        return ()

    def follow(self, context: Context, match: Match, record: AnyRecord) -> Iterator[Output]:
        self._note_seen(context, record.at.timestamp())
        if match.phase != "playing" or self.next:
            self.wake()
        if (auto := context.state.auto) and isinstance(record.command, Stop):
            if record.command.replaced:  # Its stand-in takes no turn of its own in the list.
                yield replace(auto, after=auto.after + 1, shifted=True)
            else:
                yield from self._end(context, Line("auto.off"))

    def keep_up(self, context: Context) -> Iterator[Output]:
        auto, match, now = context.state.auto, context.match, context.now
        if auto is None:
            if match and match.waits_for_a_join and not match.paused:
                yield Execute(Stop())
            return
        if context.offline:  # Nobody could have asked for a rewind, so the pause begins again.
            self.next = None
            return
        if is_silent := now.wall - self._seen >= NOTE_EVERY - 0.01:
            self._note_seen(context, now.wall)
        if match and match is not self._follows_on and _was_stopped(match, since=auto.at):
            yield from self._end(context, Line("auto.off"))
        elif self._was_away:
            yield from self._end(context, Line("auto.gap"))
        else:
            yield from [NoteAutoSeen()] * is_silent
            if (match and not match.over) or context.overlay.replaying:
                self.next = None
            elif self.next is None or now.steady >= self.next.opens:
                yield from self._go_on(context, auto)
            note = now.steady_at(self._seen + NOTE_EVERY)
            self.due = min(note, self.next.opens) if self.next else note

    def _note_seen(self, context: Context, at: float) -> None:
        is_gap = self._was_away or at - self._seen > STALE_AFTER
        self._seen, self._was_away = at, is_gap and bool(context.state.auto)
        if self._was_away:
            self.wake()

    def _go_on(self, context: Context, auto: ev.AutoStarted) -> Iterator[Output]:
        """Begin the pause, or end it. The settings may have changed, so the rules are read anew."""
        try:
            rotation = _rotation(context, auto.games, auto.rules)
        except Refusal as refusal:
            yield from self._end(context, Line("auto.failed", why=narration.why_not(refusal)))
            return
        place = (context.number - auto.after) % len(rotation)
        seconds, is_time = PAUSE + context.settings.delay, self.next is not None
        # If the game cannot be saved, this is the next try.
        self.next = NextGame(_title(auto.games[place]), context.now.steady + seconds)
        if is_time:
            yield Execute(Open(rotation[place]))
        elif not _was_replaced(context.match):
            line = Line("auto.next", game=self.next.title, seconds=seconds)
            yield posts.announcement(context, [line])

    def _end(self, context: Context, line: Line) -> Iterator[Output]:
        self.next = None
        yield ev.AutoStopped()
        yield posts.announcement(context, [line])


def _rotation(context: Context, games: Sequence[str], text: str) -> list[HouseRules]:
    rotation = read_rotation(games, text, GAMES, context.settings.defaults(context.traits))
    for rules in rotation:
        check_playable(context, rules)
    return rotation


def _title(opening: str) -> Line:
    return Line(f"{opening}.title")


def _was_stopped(match: Match, *, since: float) -> bool:
    """Just before a crash."""
    is_stopped = match.board.stopped == Stopped() and not _was_replaced(match)
    return is_stopped and match.last_played > since + 0.001


def _was_replaced(match: Match | None) -> bool:
    return match is not None and match.records[-1].command == Stop(replaced=True)
