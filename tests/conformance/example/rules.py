"""Dare, rule by rule."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from bot.engine.dice import Dice
from bot.engine.events import Eliminated, Rolled, Started, Won
from bot.engine.game import GameState, Stat
from bot.engine.people import PlayerId, without
from bot.engine.refusals import Refusal
from bot.engine.waiting import Round
from eventstore import Event

from .model import AnyMove, Decided, Roll, RoundStarted, Rules

SIDES = 6


class State(GameState, frozen=True, kw_only=True):
    rules: Rules
    round: int = 1
    rolls: Mapping[PlayerId, bool] = {}  # For each who has chosen, whether they roll.

    @property
    def undecided(self) -> tuple[PlayerId, ...]:
        return tuple(player for player in self.alive if player not in self.rolls)


def setup(rules: Rules, started: Started, revision: int) -> State:
    players = tuple(player.id for player in started.players)
    return State(rules=rules, revision=revision, alive=players)


def waiting(state: State) -> Round:
    return Round(state.undecided, key=state.round)


def decide(state: State, player: PlayerId, move: AnyMove, _dice: Dice) -> Iterator[Event]:
    if player in state.rolls:
        raise Refusal("dare.already_chosen")
    yield Decided(player, rolls=isinstance(move, Roll))


def evolve(state: State, event: Event) -> State:
    match event:
        case Decided(player, rolls):
            return replace(state, rolls={**state.rolls, player: rolls})
        case Eliminated(player):
            return replace(state, alive=without(state.alive, player))
        case RoundStarted(number):
            return replace(state, round=number, rolls={})
    return state


def advance(state: State, dice: Dice) -> Iterator[Event]:
    if len(state.alive) == 1:
        yield Won(state.alive[0])
    elif not state.undecided:
        yield from _score(state, dice)


def _score(state: State, dice: Dice) -> Iterator[Event]:
    """Those with the lowest score are out, unless that is everyone."""
    scores = dict.fromkeys(state.alive, state.rules.sure)
    for player in state.alive:
        if state.rolls[player]:
            scores[player] = dice.roll(SIDES)
            yield Rolled(player, SIDES, scores[player], "dare")
    lowest = min(scores.values())
    out = [player for player, score in scores.items() if score == lowest < max(scores.values())]
    yield from map(Eliminated, out)
    if len(state.alive) - len(out) > 1:
        yield RoundStarted(state.round + 1)


def stats(event: Event) -> Iterator[Stat]:
    if isinstance(event, Rolled):
        yield Stat(event.player, "dares", 1)
