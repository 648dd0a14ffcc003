"""The table in Ban Roulette, and what each event does to it."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.engine.events import Eliminated, Rewound, Rolled, Started
from bot.engine.game import GameState
from bot.engine.people import PlayerId, folded, without
from bot.engine.waiting import Round, Turn
from bot.games.ban.model import Fumbled, Ordered, Rules, Spun, Warned
from eventstore import Event

ORDER_DIE = 20


class State(GameState, frozen=True, kw_only=True):
    """`alive` is in order of play, once that is rolled."""

    rules: Rules
    alphabetical: tuple[PlayerId, ...]
    doomed: tuple[PlayerId, ...]
    order_rolls: Mapping[PlayerId, int] = {}
    ordered: bool = False
    rolls: int = 0  # How many of the living have rolled in this lap.
    die: int = ORDER_DIE  # What the table expects next, which after a screw-up is wrong.
    hit: PlayerId | None = None  # Has just rolled a 1.
    fumbled: bool = False
    watched: PlayerId | None = None  # Refereed strictly, after a retrace.
    warned: PlayerId | None = None

    @property
    def turn(self) -> PlayerId | None:
        return self.alive[self.rolls] if self.ordered and self.rolls < len(self.alive) else None

    @property
    def rolling_for_order(self) -> bool:
        """Whether the players are rolling their own d20s. A crowd's are rolled for it."""
        return self.rules.roll_order and not self.ordered and 1 < len(self.alive) <= self.rules.live

    @property
    def unplaced(self) -> tuple[PlayerId, ...]:
        return tuple(player for player in self.alive if player not in self.order_rolls)


def waiting(state: State) -> Turn | Round | None:
    if state.rolling_for_order:
        return Round(state.unplaced, key="order")
    return None if state.turn is None else Turn(state.turn)


def up_next(state: State) -> PlayerId | None:
    """If this roll is safe. A bad lap may go back instead."""
    return None if state.fumbled else state.alive[(state.rolls + 1) % len(state.alive)]


def setup(rules: Rules, started: Started, revision: int) -> State:
    doomed = {folded(name) for name in rules.doomed}
    return State(
        rules=rules,
        revision=revision,
        alive=tuple(player.id for player in started.players),
        alphabetical=started.alphabetical,
        doomed=tuple(each.id for each in started.players if doomed.intersection(each.known_as)),
    )


def evolve(state: State, event: Event) -> State:
    match event:
        case Rolled() if state.ordered:
            hit = event.player if event.value == 1 else None
            return replace(state, rolls=state.rolls + 1, die=event.sides - 1, hit=hit, watched=None)
        case Rolled(purpose="own_order"):
            return replace(state, order_rolls={**state.order_rolls, event.player: event.value})
        case Eliminated() if not state.ordered:
            return replace(state, alive=without(state.alive, event.player))
        case Eliminated():
            alive = without(state.alive, event.player)
            if not event.departed:
                return _lap(state, alive)
            return _lap(state, alive, len(without(state.alive[: state.rolls], event.player)))
        case Spun():
            return _lap(state, state.alive)
        case Ordered():
            return _lap(replace(state, ordered=True), event.players)
        case Fumbled():
            return replace(state, fumbled=True)
        case Rewound(referee=True):
            return replace(state, watched=state.turn)
        case Warned():
            return replace(state, warned=event.player)
    return state


def _lap(state: State, alive: tuple[PlayerId, ...], rolls: int = 0) -> State:
    """One side more than there are players, and one fewer with each roll."""
    return replace(state, alive=alive, rolls=rolls, die=len(alive) + 1 - rolls, hit=None)
