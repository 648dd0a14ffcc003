"""Russian Roulette, rule by rule. docs/rules.md is the same in prose."""

from collections.abc import Generator, Iterator
from typing import assert_never

from bot.engine.dice import Dice, choose
from bot.engine.events import Eliminated, Handed, Picked, Pulled, Rolled, Won
from bot.engine.people import PlayerId, without
from bot.engine.refusals import Refusal, WrongMove, check_turn
from bot.games.russian.model import (
    Aim,
    Aimed,
    AnyMove,
    Double,
    FinalsStarted,
    Pass,
    Passed,
    PassesDealt,
    PassStolen,
    Plan,
    Planned,
    Pull,
    RoundStarted,
    Steal,
    StealFailed,
    TriggerSlipped,
    VolleysEnded,
)
from bot.games.russian.state import State
from eventstore import Event

BATTLE_DIE = 100
DEFAULT_PLAN = 2
MAX_PLAN = 100


def decide(state: State, player: PlayerId, move: AnyMove, dice: Dice) -> Iterator[Event]:
    check_turn(state.turn, player)
    match move:
        case Pull():
            _check(_against_pulling(state))
            yield from _pull(state, player, dice, at=player)
        case Pass():
            _check(_against_passing(state))
            yield Passed(player)
        case Steal(victim):
            _check(_against_stealing(state))
            yield from _steal(state, player, victim, dice)
        case Aim(target):
            _check(_against_aiming(state))
            if target not in without(state.alive, player):
                raise Refusal("russian.bad_target")
            yield Aimed(player, target)
            yield from _pull(state, player, dice, at=target)
        case Double():
            raise WrongMove("russian.no_double")
        case _:
            assert_never(move)


def advance(state: State, dice: Dice) -> Iterator[Event]:
    if len(state.alive) <= 1:  # A rewind can leave only those who have since left, as ghosts.
        yield Won(state.alive[0] if state.alive else None)
    elif state.in_volleys:
        yield VolleysEnded()
    elif state.passes_due and (state.rules.has_ghosts or len(state.alive) <= state.rules.live):
        yield PassesDealt(state.alive)
    elif len(state.alive) == 2 and not state.finals:
        yield FinalsStarted(state.alive)
        yield Picked(choose(dice, state.alive))
    elif state.turn is not None:
        if state.chamber == 1 and not _can_dodge(state):
            yield from _pull(state, state.turn, dice, at=state.turn)
    elif state.finals:
        yield Handed(next(player for player in state.alive if player != state.last))
    elif waiting := state.waiting:
        yield Picked(choose(dice, waiting))
    else:
        yield RoundStarted(state.round + 1)


def moves(state: State) -> list[str]:
    objections = {
        "pull": _against_pulling(state),
        "pass": _against_passing(state),
        "steal": _against_stealing(state),
        "aim": _against_aiming(state),
    }
    return [move for move, objection in objections.items() if objection is None]


def plan(player: PlayerId, command: Plan) -> Planned:
    if not 0 <= command.chamber <= MAX_PLAN:
        raise Refusal("bad_plan", most=MAX_PLAN)
    return Planned(player, command.chamber)


def default_move(state: State) -> AnyMove:
    return _dodge_at(state, 1)


def planned_move(state: State, planned: Planned | None) -> AnyMove:
    return _dodge_at(state, max(1, planned.chamber) if planned else DEFAULT_PLAN)


def _dodge_at(state: State, chamber: int) -> AnyMove:
    """Pass, or else steal, once the chamber is down to this."""
    if state.chamber <= chamber:
        if not _against_passing(state):
            return Pass()
        if not _against_stealing(state):
            return Steal()
    return Pull()


def _pull(state: State, player: PlayerId, dice: Dice, *, at: PlayerId) -> Iterator[Event]:
    value = dice.roll(state.chamber)
    fired = value == state.chamber
    yield Rolled(player, state.chamber, value, "pull")
    yield Pulled(player, fired, state.chamber, target="" if at == player else at)
    if fired:
        yield Eliminated(at)
    elif value == 1 and state.rules.loose_trigger:
        yield from _slip(state, player, dice)


def _slip(state: State, player: PlayerId, dice: Dice) -> Iterator[Event]:
    target = choose(dice, without(state.alive, player))
    yield Picked(target, "target")
    attack, defence = yield from _battle(player, target, dice)
    hit = attack > defence
    yield TriggerSlipped(player, target, hit, (attack, defence))
    if hit:
        yield Eliminated(target)


def _steal(state: State, thief: PlayerId, victim: PlayerId | None, dice: Dice) -> Iterator[Event]:
    holders = without(state.passes, thief)
    if victim is None:
        victim = choose(dice, holders)
        yield Picked(victim, "victim")
    elif victim not in holders:
        raise Refusal("russian.not_a_holder", others=holders)
    yield from fight_for_pass(thief, victim, dice)


def fight_for_pass(
    thief: PlayerId, victim: PlayerId, dice: Dice
) -> Generator[Event, None, PlayerId]:
    """Returns who is out."""
    attack, defence = yield from _battle(thief, victim, dice)
    if attack > defence:
        yield PassStolen(thief, victim, (attack, defence))
        yield Eliminated(victim)
        return victim
    yield StealFailed(thief, victim, (attack, defence))
    yield Eliminated(thief)
    return thief


def _battle(
    attacker: PlayerId, defender: PlayerId, dice: Dice
) -> Generator[Event, None, tuple[int, int]]:
    """Both roll, again on a tie."""
    while True:
        attack, defence = dice.roll(BATTLE_DIE), dice.roll(BATTLE_DIE)
        yield Rolled(attacker, BATTLE_DIE, attack, "battle")
        yield Rolled(defender, BATTLE_DIE, defence, "battle")
        if attack != defence:
            return attack, defence


def _check(objection: WrongMove | None) -> None:
    if objection:
        raise objection


def _can_dodge(state: State) -> bool:
    return not (_against_passing(state) and _against_stealing(state))


def _against_pulling(state: State) -> WrongMove | None:
    if state.chamber == 1 and not state.rules.pull_on_one:
        return WrongMove("russian.last_chamber")
    return None


def _against_passing(state: State) -> WrongMove | None:
    return None if state.has_pass else WrongMove("russian.no_pass")


def _against_stealing(state: State) -> WrongMove | None:
    if state.finals and not state.rules.thieves:
        return WrongMove("russian.no_steals_in_finals")
    if state.has_pass and not state.rules.thieves:
        return WrongMove("russian.own_pass_first")
    if state.passes_left == state.has_pass:
        return WrongMove("russian.nothing_to_steal")
    return None


def _against_aiming(state: State) -> WrongMove | None:
    if not state.rules.quick_draw:
        return WrongMove("russian.no_quick_draw")
    if state.turn in state.aimed:
        return WrongMove("russian.already_aimed")
    if state.finals or state.chamber == 1:
        return WrongMove("russian.too_late_to_aim")
    return None
