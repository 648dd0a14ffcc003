"""What goes on from one game to the next: nights, auto play, blocks, seats and replays."""

from collections.abc import Iterator

from bot.channel import blocks, looking_back, seating
from bot.channel.auto_play import AutoPlay
from bot.channel.context import Context
from bot.channel.effects import Output
from bot.channel.live_stats import LiveStats
from bot.channel.name_lookups import LookedUp
from bot.channel.nights import Nights
from bot.chat import channel_commands as asked
from bot.engine.match import Match
from bot.engine.people import Person
from bot.engine.record import AnyRecord
from bot.engine.refusals import Refusal
from bot.engine.verbs import ChannelCommand


class Show:
    def __init__(self, stats: LiveStats) -> None:
        self.auto = AutoPlay()
        self._nights = Nights(stats)
        self._blocks = blocks.Blocks()
        self._seating = seating.Seating()

    def decide(self, context: Context, person: Person, command: ChannelCommand) -> Iterator[Output]:
        """Each of these refuses, if at all, before it changes anything."""
        match command:
            case _ if not person.mod:  # `!rr night` is anyone's verb.
                raise Refusal("mods_only")
            case asked.Replay():
                return looking_back.replay(context, person, command)
            case asked.ReplayWhole():
                return looking_back.replay_whole(context, person, command)
            case asked.StartAuto(games, rules):
                return self.auto.start(context, games, rules)
            case asked.StopAuto():
                return self.auto.stop(context)
            case asked.StartNight():
                return self._nights.start(context)
            case asked.EndNight():
                return self._nights.end(context)
            case LookedUp(asked.Block()):
                return blocks.block(context, person, command)
            case LookedUp(asked.Unblock()):
                return blocks.unblock(context, person, command)
            case LookedUp(asked.PromiseSeat()):
                return seating.promise_seat(context, command)
        raise TypeError(f"{command} is no command for a channel")

    def follow(self, context: Context, match: Match, record: AnyRecord) -> Iterator[Output]:
        self._blocks.follow(record)
        yield from self._seating.follow(context, match, record)
        yield from self._nights.follow(context, match, record)
        yield from self.auto.follow(context, record)

    def keep_up(self, context: Context) -> Iterator[Output]:
        yield from self._blocks.keep_up(context)
        yield from self._seating.keep_up(context)
        yield from self._nights.keep_up(context)
        yield from self.auto.keep_up(context)

    def due(self, context: Context) -> float:
        return min(self.auto.due(context), self._nights.due(context))
