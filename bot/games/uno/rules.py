"""UNO Roulette, rule by rule. docs/rules.md is the same in prose."""

from collections.abc import Generator, Iterator
from typing import assert_never

from bot.engine.dice import Dice, choose
from bot.engine.events import Eliminated, Handed, Picked, Pulled, Rolled, Won
from bot.engine.lines import Text
from bot.engine.people import PlayerId
from bot.engine.refusals import Refusal, SecretRefusal, WrongMove, check_turn
from bot.games.uno.cards import COLORS, WILDS, color_line, color_of, face_of, fits, is_number
from bot.games.uno.model import (
    AnyMove,
    CallUno,
    CardDrawn,
    CardPlayed,
    Catch,
    Caught,
    Dealt,
    Draw,
    DrawBegun,
    Play,
    Refilled,
    Reloaded,
    Skip,
    Skipped,
    TurnedUp,
    TurnLost,
    UnoCalled,
)
from bot.games.uno.state import State, evolve
from eventstore import Event

CHAMBERS = 6


def decide(state: State, player: PlayerId, move: AnyMove, dice: Dice) -> Iterator[Event]:
    match move:
        case Play():
            check_free_to_act(state, player)
            yield from _play(state, player, move)
        case Draw():
            check_turn(state.turn, player)
            yield from _draw(state, player, dice)
        case Skip():
            check_free_to_act(state, player)
            if "skip" not in moves(state, player):
                raise SecretRefusal("uno.must_draw")
            yield Skipped(player)
            yield from _pull(state, player, dice, "skip")
        case CallUno():
            early = player == state.turn and len(state.hands[player]) == 2
            if player != state.exposed and (not early or state.called_early):
                raise Refusal("uno.nothing_to_call")
            yield UnoCalled(player)
        case Catch(target):
            if state.exposed in (None, player) or target not in (None, state.exposed):
                raise Refusal("uno.nobody_to_catch")
            assert state.exposed
            yield Caught(state.exposed, by=player)
            yield from _pull(state, state.exposed, dice, "catch")
        case _:
            assert_never(move)


def advance(state: State, dice: Dice) -> Iterator[Event]:
    if state.turn is None:
        yield from _deal(state, dice)
    elif len(state.alive) == 1:
        yield Won(state.alive[0])
    elif state.hands.get(state.turn) == ():
        yield Won(state.turn)
    elif state.next_loses_turn:
        yield TurnLost(state.after(state.turn))
    elif state.turn_is_over:
        yield Handed(state.after(state.turn))


def moves(state: State, player: PlayerId) -> list[str]:
    if state.owed:
        return ["draw"]
    if state.playable(player):
        return ["play", "draw", "skip"]
    return ["draw"] if state.skip_needs_a_fit else ["draw", "skip"]


def default_move(state: State, player: PlayerId) -> AnyMove:
    if state.owed:
        return Draw()
    playable = state.playable(player)
    if not playable:
        return Skip() if state.revision < 2 else Draw()
    card = min(playable, key=lambda card: card in WILDS)  # Wilds are kept for when nothing fits.
    held = [color_of(card) for card in state.hands[player]]
    return Play(card, max(COLORS, key=held.count) if card in WILDS else None, uno=True)


def draws(event: Event) -> int:
    return len(event.cards) if isinstance(event, Dealt) else isinstance(event, TurnedUp | CardDrawn)


def ranking(state: State) -> list[PlayerId]:
    return sorted(state.alive, key=lambda player: (len(state.hands[player]), state.drawn[player]))


def check_free_to_act(state: State, player: PlayerId) -> None:
    check_turn(state.turn, player)
    if state.owed:
        raise WrongMove("uno.owes", count=state.owed)


def misfit(state: State) -> Refusal:
    """Says what would fit, and so nothing about the hand."""
    color = color_line(state.color)
    if is_number(state.top):
        return Refusal("uno.needs_color_or_number", color=color, number=Text(face_of(state.top)))
    return Refusal("uno.needs_color", color=color)


def _deal(state: State, dice: Dice) -> Iterator[Event]:
    pile = list(state.pile)
    top = choose(dice, [card for card in pile if is_number(card)])
    pile.remove(top)
    yield TurnedUp(top)
    for player in state.alive:
        cards = [pile.pop(dice.roll(len(pile)) - 1) for _ in range(state.rules.hand)]
        yield Dealt(player, tuple(cards))
    yield Picked(choose(dice, state.alive))


def _play(state: State, player: PlayerId, play: Play) -> Iterator[Event]:
    hand = state.hands[player]
    color = color_of(play.card) or play.color
    # What is checked before the hand gives nothing away, whichever way it falls.
    if not fits(play.card, state.top, state.color):
        raise misfit(state)
    if color is None:
        raise Refusal("uno.name_a_color")
    if play.card not in hand:
        raise SecretRefusal("uno.not_held")
    yield CardPlayed(player, play.card, color)
    if play.uno and len(hand) == 2 and not state.called_early:
        yield UnoCalled(player)


def _draw(state: State, player: PlayerId, dice: Dice) -> Iterator[Event]:
    yield DrawBegun(player, state.owed)
    for _ in range(state.owed or 1):
        if not state.pile and state.discards:
            yield (refilled := Refilled())
            state = evolve(state, refilled)
        if state.pile:
            yield (drawn := CardDrawn(player, choose(dice, state.pile)))
            state = evolve(state, drawn)
        if (yield from _pull(state, player, dice, "draw")):
            return


def _pull(state: State, player: PlayerId, dice: Dice, why: str) -> Generator[Event, None, bool]:
    """The gun is spun before every pull. True if it fires."""
    value = dice.roll(CHAMBERS)
    fired = value == CHAMBERS
    yield Rolled(player, CHAMBERS, value, "pull")
    yield Pulled(player, fired, CHAMBERS, why=why)
    if fired:
        yield Eliminated(player)
        if len(state.alive) > 2:
            yield Reloaded(state.after(player))
    return fired
