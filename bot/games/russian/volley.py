"""A volley of Russian Roulette, rule by rule. docs/rules.md is the same in prose."""

from collections.abc import Generator, Iterator, Mapping
from typing import assert_never

from bot.engine import dice as chance
from bot.engine.dice import Dice
from bot.engine.events import Chose, Eliminated, Picked, Pulled, Rolled
from bot.engine.people import PlayerId
from bot.engine.refusals import WrongMove
from bot.games.russian.model import (
    Aim,
    AnyMove,
    Double,
    LinedUp,
    Loaded,
    Pass,
    Passed,
    PassGained,
    Planned,
    Pull,
    Steal,
)
from bot.games.russian.rules import fight_for_pass
from bot.games.russian.state import State
from eventstore import Event

CHAMBERS = range(2, 7)
LAST_BAD_CHAMBER = 3  # Above it a double is worth its risk.


def prepare(_state: State, dice: Dice) -> Iterator[Event]:
    yield Loaded(chance.choose(dice, CHAMBERS))


def verbs(state: State) -> tuple[str, ...]:
    is_party = state.rules.has_ghosts
    return ("pull", "double", "pass", "steal") if is_party else ("pull", "pass", "steal")


def moves(state: State, player: PlayerId) -> list[str]:
    return [verb for verb in verbs(state) if not _against(state, player, verb)]


def choose(state: State, player: PlayerId, move: AnyMove) -> Chose:
    match move:
        case Pull():
            choice = Chose(player, "pull")
        case Double():
            choice = Chose(player, "double")
        case Pass():
            choice = Chose(player, "pass")
        case Steal(victim):
            choice = Chose(player, "steal", victim or "")
        case Aim():
            raise WrongMove("russian.no_aim_in_volleys")
        case _:
            assert_never(move)
    if objection := _against(state, player, choice.move):
        raise objection
    return choice


def play(
    state: State, chosen: Mapping[PlayerId, Chose], plans: Mapping[PlayerId, Planned], dice: Dice
) -> Iterator[Event]:
    choices = {
        player: chosen.get(player) or _by_plan(state, player, plans.get(player))
        for player in state.alive
    }
    yield from (Passed(player) for player, choice in choices.items() if choice.move == "pass")

    others = [player for player, choice in choices.items() if choice.move != "pass"]
    holders = dict.fromkeys(filter(state.holds_pass, others))  # Not of passes gained meanwhile.
    order = _shuffled(others, dice)
    yield LinedUp(order)

    out: set[PlayerId] = set()
    for player in order:
        if len(state.alive) - len(out) == state.rules.live:
            return
        if player not in out and (
            loser := (yield from _act(state, choices[player], holders, dice))
        ):
            out.add(loser)
            holders.pop(loser, None)


def ghost_rolls(state: State, choice: Chose, run: int, dice: Dice) -> Generator[Event, None, int]:
    """Each click adds one to a ghost's run, and a bang ends it."""
    for _ in range(2 if choice.move == "double" else 1):
        value = dice.roll(state.chamber)
        yield Rolled(choice.player, state.chamber, value, "ghost")
        if value == state.chamber:
            return 0
        run += 1
    return run


def robot_move(state: State, player: PlayerId) -> AnyMove:
    verb, move = ("pass", Pass()) if state.chamber <= LAST_BAD_CHAMBER else ("double", Double())
    return move if verb in moves(state, player) else Pull()


def draws(event: Event) -> int:
    if isinstance(event, LinedUp):
        return len(event.players)
    return isinstance(event, Loaded)


def _against(state: State, player: PlayerId, verb: str) -> WrongMove | None:
    if verb not in verbs(state):
        return WrongMove("russian.no_double")
    if player not in state.alive:
        return None if verb in ("pull", "double") else WrongMove("russian.not_for_ghosts")
    if not state.holds_pass(player):
        return WrongMove("russian.no_pass") if verb == "pass" else None
    if verb == "steal" and not state.rules.thieves:
        return WrongMove("russian.own_pass_first")
    return WrongMove("russian.no_second_pass") if verb == "double" else None


def _by_plan(state: State, player: PlayerId, plan: Planned | None) -> Chose:
    if plan is None or state.chamber > plan.chamber:
        return Chose(player, "pull")
    return Chose(player, "pass" if state.holds_pass(player) else "steal")


def _shuffled(players: list[PlayerId], dice: Dice) -> tuple[PlayerId, ...]:
    pool = players.copy()
    return tuple(pool.pop(dice.roll(len(pool)) - 1) for _ in players)


def _act(
    state: State, choice: Chose, holders: Mapping[PlayerId, None], dice: Dice
) -> Generator[Event, None, PlayerId | None]:
    """Returns who is out."""
    player = choice.player
    if choice.move == "double":
        return (yield from _double(player, state.chamber, dice))
    victims = [holder for holder in holders if holder != player] if choice.move == "steal" else []
    if not victims:
        return (yield from _pull(player, state.chamber, dice))
    victim = choice.target
    if victim not in victims:
        victim = chance.choose(dice, victims)
        yield Picked(victim, "victim")
    loser = yield from fight_for_pass(player, victim, dice)
    if loser == victim and state.rules.has_ghosts:
        yield PassGained(player)
    return loser


def _double(player: PlayerId, sides: int, dice: Dice) -> Generator[Event, None, PlayerId | None]:
    for _ in range(2):
        if (yield from _pull(player, sides, dice)):
            return player
    yield PassGained(player)
    return None


def _pull(player: PlayerId, sides: int, dice: Dice) -> Generator[Event, None, PlayerId | None]:
    value = dice.roll(sides)
    yield Rolled(player, sides, value, "pull")
    yield Pulled(player, value == sides, sides)
    if value < sides:
        return None
    yield Eliminated(player)
    return player
