"""UNO Roulette as others see it: the table, the stats, the time that it takes."""

import math
from collections.abc import Collection, Iterator
from typing import Any

from bot.engine.events import Pulled
from bot.engine.game import Stat, risk
from bot.engine.people import PlayerId
from bot.games.uno.cards import FACE_DOWN
from bot.games.uno.model import CardDrawn, Dealt, Rules
from bot.games.uno.rules import moves
from bot.games.uno.state import State
from eventstore import Event

API_KEYS = {
    "top": str | None,
    "color": str | None,
    "direction": int,
    "owed": int,
    "hands": dict[PlayerId, list[str]],
}


def view(state: State, private: Collection[PlayerId]) -> dict[str, Any]:
    shown = {player: hand for player, hand in state.hands.items() if player not in private}
    free_to_play = state.turn in state.hands and not state.owed and not state.turn_is_over
    return {
        "top": state.top or None,
        "color": state.color,
        "direction": state.direction,
        "owed": state.owed,
        "hands": shown,
        "counts": {player: len(hand) for player, hand in state.hands.items()},
        "playable": state.playable(state.turn) if free_to_play and state.turn in shown else [],
        "pile": len(state.pile),
        "exposed": state.pointed_out,
    }


def public_moves(state: State, player: PlayerId) -> list[str]:
    """Whether a card fits would say something about a private hand."""
    return moves(state, player) if state.owed else ["play", "draw", "skip"]


def conceal(event: Event, private: Collection[PlayerId]) -> Event:
    match event:
        case Dealt(player, cards) if player in private:
            return Dealt(player, (FACE_DOWN,) * len(cards))
        case CardDrawn(player) if player in private:
            return CardDrawn(player, FACE_DOWN)
    return event


def stats(event: Event) -> Iterator[Stat]:
    if isinstance(event, Pulled):
        yield from risk(event.player, 1 / event.sides, lost=event.fired, counter="pulls_survived")


def expected_turns(rules: Rules, players: int) -> float:
    """Fitted to simulations. The smaller the hands, the less the size of the table matters."""
    return (1.1 * rules.hand + 5.3) * math.pow(players - 1, 1 - 0.95 / rules.hand)
