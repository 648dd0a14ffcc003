"""The table in Russian Roulette, and what each event does to it."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.engine.events import Eliminated, GhostReturned, Handed, Picked, Pulled, Rolled, Started
from bot.engine.game import GameState
from bot.engine.people import PlayerId, without
from bot.engine.waiting import Turn
from bot.games.russian.model import (
    Aimed,
    FinalsStarted,
    Loaded,
    Passed,
    PassesDealt,
    PassGained,
    PassStolen,
    RoundStarted,
    Rules,
    TriggerSlipped,
    VolleysEnded,
)
from eventstore import Event


class State(GameState, frozen=True, kw_only=True):
    rules: Rules
    chamber: int
    # Two sets that change on most moves, kept as a bit for each seat so that a crowd replays as
    # fast as a handful. They are read through the properties below.
    bit: Mapping[PlayerId, int]
    had_the_gun: int = 0
    passes_gone: int = 0
    aimed: tuple[PlayerId, ...] = ()
    turn: PlayerId | None = None
    last: PlayerId | None = None  # Who was last given the gun.
    round: int = 1
    finals: bool = False
    in_volleys: bool = False  # Then each pull is the player's own die, and turns no chamber.
    passes_due: bool = False  # Fresh ones, once the crowd is down to the live table.

    @property
    def waiting(self) -> tuple[PlayerId, ...]:
        """Yet to have the gun this round."""
        return self._alive_but(self.had_the_gun)

    @property
    def passes(self) -> tuple[PlayerId, ...]:
        return self._alive_but(self.passes_gone)

    @property
    def has_pass(self) -> bool:
        """Whether the player on turn does."""
        return self.turn is not None and self.holds_pass(self.turn)

    @property
    def passes_left(self) -> int:
        return len(self.bit) - self.passes_gone.bit_count()

    def holds_pass(self, player: PlayerId) -> bool:
        return not self.passes_gone & self.bit[player]

    def _alive_but(self, seats: int) -> tuple[PlayerId, ...]:
        bit = self.bit
        return tuple([player for player in self.alive if not seats & bit[player]])


def waiting(state: State) -> Turn | None:
    return None if state.turn is None else Turn(state.turn)


def setup(rules: Rules, started: Started, revision: int) -> State:
    bit = {player.id: 1 << seat for seat, player in enumerate(started.players)}
    return State(
        rules=rules,
        revision=revision,
        alive=tuple(bit),
        bit=bit,
        chamber=rules.chambers,
        passes_due=rules.fresh_passes and len(bit) > rules.live,
    )


def up_next(state: State) -> PlayerId | None:
    """Chance has no say when only one is yet to have the gun this round."""
    waiting = () if state.finals else state.waiting
    return waiting[0] if len(waiting) == 1 else None


def evolve(state: State, event: Event) -> State:
    match event:
        case Rolled():  # The commonest, so it comes first. The event after it has its effect.
            return state
        case Picked() | Handed():
            if type(event) is Picked and event.why != "turn":
                return state
            had = state.had_the_gun | state.bit[event.player]
            return replace(state, turn=event.player, last=event.player, had_the_gun=had)
        case Pulled():
            if state.in_volleys:
                return state
            chamber = state.rules.chambers if event.fired else state.chamber - 1
            return replace(state, turn=None, chamber=chamber)
        case Eliminated():
            return replace(
                state,
                alive=without(state.alive, event.player),
                passes_gone=state.passes_gone | state.bit[event.player],
                turn=None if state.turn == event.player else state.turn,
            )
        case Passed():
            return _pass_spent(state, event.player)
        case RoundStarted():
            return replace(state, round=event.number, had_the_gun=0)
        case PassStolen():
            return _pass_spent(state, event.victim)
        case FinalsStarted():
            chamber = state.rules.chambers if state.rules.finals_reload else state.chamber
            return replace(state, finals=True, turn=None, chamber=chamber)
        case Aimed():
            return replace(state, aimed=(*state.aimed, event.player))
        case TriggerSlipped(hit=True):
            return replace(state, chamber=state.rules.chambers)
    return _evolve_crowd(state, event)


def _evolve_crowd(state: State, event: Event) -> State:
    match event:
        case Loaded():
            return replace(state, in_volleys=True, chamber=event.chamber)
        case VolleysEnded():
            return replace(state, in_volleys=False, chamber=state.rules.chambers)
        case PassesDealt():
            dealt = sum(state.bit[player] for player in event.players)
            return replace(state, passes_due=False, passes_gone=state.passes_gone & ~dealt)
        case PassGained(player):
            return replace(state, passes_gone=state.passes_gone & ~state.bit[player])
        case GhostReturned(player):
            bit = {player: 1 << len(state.bit), **state.bit}  # A latecomer had no seat.
            gone = state.passes_gone | bit[player]
            return replace(state, alive=(*state.alive, player), bit=bit, passes_gone=gone)
    return state


def _pass_spent(state: State, owner: PlayerId) -> State:
    return replace(state, turn=None, passes_gone=state.passes_gone | state.bit[owner])
