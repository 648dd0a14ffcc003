"""The table in Russian Roulette, and what each event does to it."""

from msgspec import Struct
from msgspec.structs import replace

from bot.games.events import Eliminated, Handed, Picked, Pulled, Started
from bot.games.russian.terms import (
    Aimed,
    FinalsStarted,
    Passed,
    PassStolen,
    RoundStarted,
    Rules,
    TriggerSlipped,
)
from bot.games.seats import PlayerId, without
from eventstore import Event


class State(Struct, frozen=True, kw_only=True):
    rules: Rules
    alive: tuple[PlayerId, ...]
    waiting: tuple[PlayerId, ...]  # Yet to have the gun this round.
    passes: tuple[PlayerId, ...]
    chamber: int
    aimed: tuple[PlayerId, ...] = ()
    turn: PlayerId | None = None
    last: PlayerId | None = None  # Who was last given the gun.
    round: int = 1
    finals: bool = False


def setup(rules: Rules, started: Started) -> State:
    players = tuple(player.id for player in started.players)
    return State(
        rules=rules, alive=players, waiting=players, passes=players, chamber=rules.chambers
    )


def evolve(state: State, event: Event) -> State:
    match event:
        case Picked(why="turn") | Handed():
            player = event.player
            return replace(state, turn=player, last=player, waiting=without(state.waiting, player))
        case Pulled():
            chamber = state.rules.chambers if event.fired else state.chamber - 1
            return replace(state, turn=None, chamber=chamber)
        case Eliminated():
            return replace(
                state,
                alive=without(state.alive, event.player),
                waiting=without(state.waiting, event.player),
                passes=without(state.passes, event.player),
                turn=None if state.turn == event.player else state.turn,
            )
        case Passed():
            return replace(state, turn=None, passes=without(state.passes, event.player))
        case PassStolen():
            return replace(state, turn=None, passes=without(state.passes, event.victim))
        case RoundStarted():
            return replace(state, round=event.number, waiting=state.alive)
        case FinalsStarted():
            chamber = state.rules.chambers if state.rules.finals_reload else state.chamber
            return replace(state, finals=True, turn=None, chamber=chamber)
        case Aimed():
            return replace(state, aimed=(*state.aimed, event.player))
        case TriggerSlipped(hit=True):
            return replace(state, chamber=state.rules.chambers)
    return state
