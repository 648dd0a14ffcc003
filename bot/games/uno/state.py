"""The table in UNO Roulette, and what each event does to it.

Invariant: every card is in exactly one of `pile`, `discards`, `top` and `hands`.
"""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from bot.engine.events import Eliminated, Handed, Picked, Started
from bot.engine.game import GameState
from bot.engine.people import PlayerId, without
from bot.engine.waiting import Turn
from bot.games.uno.cards import Card, Color, color_of, debt_of, deck, face_of, fits
from bot.games.uno.model import (
    CardDrawn,
    CardPlayed,
    Caught,
    Dealt,
    DrawBegun,
    Refilled,
    Rules,
    Skipped,
    TurnedUp,
    TurnLost,
    UnoCalled,
)
from eventstore import Event


class State(GameState, frozen=True, kw_only=True):
    rules: Rules
    seats: tuple[PlayerId, ...]  # Clockwise, and with those who are out.
    hands: Mapping[PlayerId, tuple[Card, ...]]
    drawn: Mapping[PlayerId, int]
    pile: tuple[Card, ...]  # Sorted by name: a card is chosen only when it is drawn.
    discards: tuple[Card, ...] = ()
    top: Card = ""
    color: Color | None = None
    direction: int = 1
    turn: PlayerId | None = None
    turn_is_over: bool = False
    next_loses_turn: bool = False
    owed: int = 0
    has_drawn: bool = False  # In this turn.
    called_early: bool = False
    exposed: PlayerId | None = None  # Down to one card, and has not called.
    went_to_one: bool = False  # The last play left one card, called or not.

    @property
    def pointed_out(self) -> PlayerId | None:
        """Whose missed call the bot may show. Nothing public may depend on `exposed` itself."""
        return None if self.rules.silent_catch else self.exposed

    def after(self, player: PlayerId) -> PlayerId:
        """The next living player in the direction of play."""
        at, count = self.seats.index(player), len(self.seats)
        onward = (self.seats[(at + step * self.direction) % count] for step in range(1, count + 1))
        return next(seat for seat in onward if seat in self.hands)

    def playable(self, player: PlayerId) -> list[Card]:
        return [card for card in self.hands[player] if fits(card, self.top, self.color)]

    @property
    def skip_needs_a_fit(self) -> bool:
        """Whether only a player with a card that fits may skip now."""
        return self.rules.must_draw and not self.has_drawn


def waiting(state: State) -> Turn | None:
    return None if state.turn is None else Turn(state.turn)


def up_next(state: State) -> PlayerId | None:
    """Unless a Skip or a Reverse is played."""
    return None if state.turn is None else state.after(state.turn)


def needs_full_clock(state: State) -> bool:
    """Time to catch. A clock that was longer only after a missed call would point it out."""
    return state.went_to_one if state.rules.silent_catch else state.exposed is not None


def setup(rules: Rules, started: Started, revision: int) -> State:
    players = tuple(player.id for player in started.players)
    return State(
        rules=rules,
        revision=revision,
        seats=players,
        alive=players,
        hands=dict.fromkeys(players, ()),
        drawn=dict.fromkeys(players, 0),
        pile=deck(len(players), rules.hand, few_specials=rules.few_specials),
    )


def evolve(state: State, event: Event) -> State:
    match event:
        case Handed() | Picked():
            return replace(
                state, turn=event.player, turn_is_over=False, has_drawn=False, called_early=False
            )
        case CardPlayed():
            return _played(state, event)
        case DrawBegun():
            forfeits = event.owed > 0 and state.rules.penalty_skips
            return _acted(state, owed=0, has_drawn=True, turn_is_over=forfeits)
        case CardDrawn(player, card):
            drawn = {**state.drawn, player: state.drawn[player] + 1}
            return replace(_given(state, player, (card,)), drawn=drawn)
        case Skipped():
            return _acted(state, turn_is_over=True)
        case TurnLost():
            return replace(state, turn=event.player, next_loses_turn=False)
        case UnoCalled() if event.player != state.exposed:
            return replace(state, called_early=True)
        case UnoCalled() | Caught():
            return replace(state, exposed=None)
        case Eliminated():
            return _gone(state, event.player)
        case Refilled():
            return replace(state, pile=tuple(sorted(state.discards)), discards=())
        case Dealt():
            return _given(state, event.player, event.cards)
        case TurnedUp(card):
            return replace(state, pile=without(state.pile, card), top=card, color=color_of(card))
    return state


def _acted(state: State, **changes: Any) -> State:
    """Any play, draw or skip ends both the chance to catch and an early call."""
    ended = {"exposed": None, "went_to_one": False, "called_early": False}
    return replace(state, **ended | changes)


def _played(state: State, played: CardPlayed) -> State:
    hand = without(state.hands[played.player], played.card)
    face = face_of(played.card)
    return _acted(
        state,
        hands={**state.hands, played.player: hand},
        discards=(*state.discards, state.top),
        top=played.card,
        color=played.color,
        direction=-state.direction if face == "reverse" else state.direction,
        turn_is_over=True,
        next_loses_turn=face == "skip",
        owed=debt_of(played.card) if hand else 0,
        exposed=played.player if len(hand) == 1 and not state.called_early else None,
        went_to_one=len(hand) == 1,
    )


def _given(state: State, player: PlayerId, cards: tuple[Card, ...]) -> State:
    pile = state.pile
    for card in cards:
        pile = without(pile, card)
    hand = tuple(sorted(state.hands[player] + cards))
    return replace(state, pile=pile, hands={**state.hands, player: hand})


def _gone(state: State, player: PlayerId) -> State:
    on_turn = state.turn == player
    return replace(
        state,
        alive=without(state.alive, player),
        hands={seat: hand for seat, hand in state.hands.items() if seat != player},
        pile=tuple(sorted(state.pile + state.hands[player])),
        turn_is_over=on_turn or state.turn_is_over,
        owed=0 if on_turn else state.owed,  # A debt leaves with its debtor.
        exposed=None if state.exposed == player else state.exposed,
    )
