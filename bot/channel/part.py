"""What the parts of a channel's core have in common."""

from collections.abc import Iterable
from math import inf

from bot.channel.context import Context
from bot.channel.effects import Output
from bot.channel.inputs import Input
from bot.engine.match import Match
from bot.engine.record import AnyRecord


class Part:
    """A part sleeps until it is `due`, or is woken.

    The core wakes them all whenever the channel's state or circumstances may have changed. Lines of
    chat and moves wake none, so a part that cares about a move wakes itself in `follow`.
    """

    takes: tuple[type[Input], ...] = ()
    due = -inf  # On the steady clock.

    def take(self, context: Context, item: Input) -> Iterable[Output]:
        """An input of a kind that it `takes`."""
        return ()

    def follow(self, context: Context, match: Match, record: AnyRecord) -> Iterable[Output]:
        """A record of the game, once it is on disk."""
        return ()

    def keep_up(self, context: Context) -> Iterable[Output]:
        """Whatever is owed as things now stand. It sets `due` if more will be."""
        return ()

    def wake(self) -> None:
        self.due = -inf

    def run(self, context: Context) -> Iterable[Output]:
        self.due = inf
        return self.keep_up(context)
