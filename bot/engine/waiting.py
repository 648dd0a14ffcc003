"""What a game waits for. Its clock, prompt, default moves and autopilot follow from this alone.

A game's own `waiting` gives a `Turn` or a `Round`. `Match.waiting` adds the rest.
"""

from collections.abc import Hashable
from typing import ClassVar, TypeAlias

from msgspec import Struct

from bot.engine.people import PlayerId

BEAT_SECONDS = 5  # So 100 s for a whole crowd, which leaves over a minute for send limits.


class _Wait(Struct, frozen=True, kw_only=True):
    seconds: int = 0  # On the clock, or 0 if there is none. A game may leave it to the house rule.
    key: Hashable = None  # One prompt and one clock serve until this changes.

    asks: ClassVar[bool] = True  # Whether people are to type, and so must see it and be heard.
    # Whether it is put to all of chat at once. Then nobody is named, or goes on autopilot.
    is_open_call: ClassVar[bool] = False

    @property
    def players(self) -> tuple[PlayerId, ...]:
        """Those who are asked by name."""
        return ()


class SignUps(_Wait, frozen=True):
    is_open_call = True


class Turn(_Wait, frozen=True):
    """For one player, with a clock for each move."""

    player: PlayerId

    @property
    def players(self) -> tuple[PlayerId, ...]:
        return (self.player,)


class Round(_Wait, frozen=True):
    """For many at once. The prompt offers the first one's options."""

    undecided: tuple[PlayerId, ...]

    @property
    def players(self) -> tuple[PlayerId, ...]:
        return self.undecided


class Volley(_Wait, frozen=True):
    """For all of a crowd, who may change their minds until it closes."""

    is_open_call = True


class Beat(_Wait, frozen=True):
    """For the bot's next moves on behalf of a crowd."""

    asks = False


class Nothing(_Wait, frozen=True):
    """The game is over, or the rules are in the middle of a record."""

    asks = False


Waiting: TypeAlias = SignUps | Turn | Round | Volley | Beat | Nothing
