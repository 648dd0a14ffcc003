"""UNO Roulette's house rules, moves and events."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from bot.engine.commands import Move
from bot.engine.house_rules import HouseRules
from bot.engine.people import PlayerId
from bot.games.uno.cards import Card, Color
from eventstore import Event


class Rules(HouseRules, frozen=True, kw_only=True, tag="uno"):
    seats: Annotated[int, Meta(ge=2, le=30)] = 8
    hand: Annotated[int, Meta(ge=1, le=10)] = 7
    hands: Literal["private", "open"] = "private"
    penalty_skips: bool = False
    few_specials: bool = False
    silent_catch: bool = False
    must_draw: bool = False

    @property
    def keeps_secrets(self) -> bool:
        return self.hands == "private"


class Play(Move, frozen=True):
    card: Card
    color: Color | None = None  # For a wild.
    uno: bool = False


class Draw(Move, frozen=True):
    pass


class Skip(Move, frozen=True):
    pass


class CallUno(Move, frozen=True):
    pass


class Catch(Move, frozen=True):
    target: PlayerId | None = None


class TurnedUp(Event, frozen=True):
    card: Card


class Dealt(Event, frozen=True):
    player: PlayerId
    cards: tuple[Card, ...]


class CardPlayed(Event, frozen=True):
    player: PlayerId
    card: Card
    color: Color


class DrawBegun(Event, frozen=True):
    player: PlayerId
    owed: int


class Refilled(Event, frozen=True):
    """The discards under the top card became the draw pile."""


class CardDrawn(Event, frozen=True):
    player: PlayerId
    card: Card


class Skipped(Event, frozen=True):
    """By the player's own choice, and at the price of a pull."""

    player: PlayerId


class TurnLost(Event, frozen=True):
    player: PlayerId


class UnoCalled(Event, frozen=True):
    player: PlayerId


class Caught(Event, frozen=True):
    player: PlayerId
    by: PlayerId


class Reloaded(Event, frozen=True):
    player: PlayerId


AnyMove: TypeAlias = Play | Draw | Skip | CallUno | Catch
