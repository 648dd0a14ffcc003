"""Tells the platform whom to keep track of: those in the game, and those who have played before."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from functools import partial

from bot.channel.context import Context
from bot.channel.effects import Know, Output, Seat, Steps, Task
from bot.channel.inputs import Input, Loaded
from bot.channel.part import Part
from bot.channel.tasks import ask_index
from bot.engine.match import Match
from bot.engine.people import Person, PlayerId
from bot.engine.record import AnyRecord
from bot.engine.refusals import Refusal
from bot.projections.stats.standings import Standings

MOST_ONE_BY_ONE = 100  # Sign-ups. The whole list is sent each time, which a raid cannot afford.
PAST_AT_ONCE = 2_000


class Roster(Part):
    takes = (Loaded,)

    def __init__(self) -> None:
        self._sent: Hashable = None
        self._owes_the_past = False

    def take(self, context: Context, item: Input) -> Iterable[Output]:
        self._owes_the_past = context.number > 0
        return ()

    def follow(self, context: Context, match: Match, record: AnyRecord) -> Iterable[Output]:
        if record.n == match.board.started or match.state is None or match.latecomers:
            self.wake()
        return ()

    def keep_up(self, context: Context) -> Iterator[Output]:
        if match := context.match:
            counts = [min(len(each), MOST_ONE_BY_ONE) for each in (match.joined, match.latecomers)]
            volleys = match.board.volleys_closed if match.latecomers else 0
            version = context.number, *counts, match.state is None, volleys
            if version != self._sent:
                self._sent = version
                yield Seat([match.people[player] for player in match.joined], context.state.aliases)
        if self._owes_the_past:
            self._owes_the_past = False
            yield Task(_tell_the_past(context))


def _tell_the_past(context: Context) -> Steps[None]:
    last = ""
    with suppress(Refusal):
        while people := (yield from ask_index(context, partial(_people, last))):
            yield Know(people)
            last = people[-1].id


def _people(after: PlayerId, standings: Standings) -> list[Person]:
    return standings.tables.people(after=after, most=PAST_AT_ONCE)
