"""The fold of the events that stand. A rewind builds it anew."""

from typing import Any, Literal, NamedTuple

from bot.games.catalog import AnyGame
from bot.games.events import Eliminated, Fumbled, Retraced, Rewound, Started, Won
from bot.games.house import HouseRules
from bot.games.seats import PlayerId
from bot.match.events import Barred, Stopped
from eventstore import Event

_OF_NOTE = frozenset({Started, Eliminated, Won, Fumbled, Barred, Stopped})


class ScrewUp(NamedTuple):
    move: int
    fumble: Fumbled


class Standing:
    def __init__(self, game: AnyGame, rules: HouseRules) -> None:
        self._game = game
        self._rules = rules
        self.events: list[tuple[int, Event]] = []
        self.phase: Literal["lobby", "playing", "over"] = "lobby"
        self.state: Any = None  # The game's own, from the start on.
        self.started = 0  # The number of the record that holds the start.
        self.seated: tuple[PlayerId, ...] = ()
        self.barred: set[PlayerId] = set()
        self.out: dict[PlayerId, Eliminated] = {}  # In the order of going.
        self.winner: PlayerId | None = None
        self.stopped: Stopped | None = None
        # A bad lap can end only by being rewound, so nothing here ever clears this.
        self.screw_up: ScrewUp | None = None

    def apply(self, n: int, event: Event) -> None:
        self.events.append((n, event))
        if type(event) in _OF_NOTE:  # One look-up spares most events the cases below.
            self._note(n, event)
        if self.state is not None:
            self.state = self._game.evolve(self.state, event)

    def moves(self) -> list[int]:
        """The records that a rewind may go back to, oldest first."""
        if self.stopped and self.stopped.why == "too_few":
            return []
        made = (n for n, event in self.events if not isinstance(event, Rewound | Retraced))
        return [n for n in dict.fromkeys(made) if n > self.started]

    def _note(self, n: int, event: Event) -> None:
        match event:
            case Eliminated():
                self.out[event.player] = event
            case Started():
                self.phase, self.started = "playing", n
                self.seated = tuple(player.id for player in event.players)
                self.state = self._game.setup(self._rules, event)
            case Won():
                self.phase, self.winner = "over", event.player
            case Stopped():
                self.phase, self.stopped = "over", event
            case Fumbled():
                self.screw_up = ScrewUp(n, event)
            case Barred():
                self.barred.add(event.player)
