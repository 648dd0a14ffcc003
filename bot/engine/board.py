"""The fold of the events that stand.

A rewind gives what folding them all again would, without the wait: a crowd leaves 250,000 events
behind it, and any player can make the referee go back.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from operator import itemgetter
from typing import Any, Literal

from bot.engine.events import (
    Barred,
    Chose,
    Eliminated,
    Restored,
    Retrace,
    Rewound,
    ScrewUp,
    Started,
    Stopped,
    VolleyClosed,
    VolleyOpened,
    Won,
)
from bot.engine.game import AnyGame
from bot.engine.house_rules import HouseRules
from bot.engine.people import PlayerId
from eventstore import Event

_NOTED = Started, Eliminated, Won, ScrewUp, Barred, Stopped, VolleyOpened, VolleyClosed
_NO_MOVE = Rewound, Restored, Retrace


@cache
def kinds_of(game: AnyGame, *bases: type[Event]) -> frozenset[type[Event]]:
    """A set is quicker to ask than `isinstance`."""
    return frozenset(kind for kind in game.events if issubclass(kind, bases))


def _place(numbered: Sequence[tuple[int, object]], n: int) -> int:
    """Of the first that is from record `n` or a later one."""
    return bisect_left(numbered, n, key=itemgetter(0))


class Board:
    def __init__(self, game: AnyGame, rules: HouseRules, revision: int) -> None:
        self._game = game
        self._evolve = game.evolve
        self._rules = rules
        self._revision = revision
        self._of_note = kinds_of(game, *_NOTED, *_NO_MOVE)
        self._no_move = kinds_of(game, *_NO_MOVE)
        self._noted: list[tuple[int, Event]] = []
        self._moves: list[int] = []
        self._states: list[tuple[int, Any]] = []  # After each record. Frozen, so this is cheap.
        self.events: list[tuple[int, Event]] = []
        self.phase: Literal["lobby", "playing", "over"] = "lobby"
        self.state: Any = None  # The game's own, from the start on.
        self.started = 0  # The number of the record that holds the start.
        self.seated: tuple[PlayerId, ...] = ()
        self.barred: set[PlayerId] = set()
        self.out: dict[PlayerId, Eliminated] = {}  # In the order of going.
        self.out_at: dict[PlayerId, int] = {}  # The record that put each of them out.
        self.winner: PlayerId | None = None
        self.stopped: Stopped | None = None
        self.screw_up = 0  # The move with a screw-up in it. Only a rewind clears this.
        self.volley = 0  # The number of the one that is open.
        self.choices: dict[PlayerId, Chose] = {}  # For that volley. No rewind carries them over.
        self.volleys_closed = 0

    def apply(self, n: int, events: Sequence[Event]) -> None:
        state, evolve, of_note, kept = self.state, self._evolve, self._of_note, self.events
        not_play = 0
        for event in events:
            kept.append((n, event))
            if type(event) in of_note:  # One look-up spares most events the cases in `_note`.
                if type(event) in self._no_move:
                    not_play += 1
                else:
                    self._note(n, event)
                    state = self.state if type(event) is Started else state
            if state is not None:
                state = evolve(state, event)
        if not_play < len(events) and not (self._moves and self._moves[-1] == n):
            self._moves.append(n)
        if state is not None:
            if self._states and self._states[-1][0] == n:
                self._states.pop()
            self.state = state
            self._states.append((n, state))

    def rewound(self, n: int, event: Rewound) -> "Board":
        """What stands once record `n` has voided the moves from `event.to` on."""
        rest = Board(self._game, self._rules, self._revision)
        for pair in self._noted[: _place(self._noted, event.to)]:
            rest._note(*pair)
        rest.events = self.events[: _place(self.events, event.to)]
        rest._moves = self._moves[: bisect_left(self._moves, event.to)]
        rest._states = self._states[: _place(self._states, event.to)]
        rest.state = rest._states[-1][1] if rest._states else None
        rest.apply(n, (event,))
        return rest

    def moves(self, *, since: int = 0) -> list[int]:
        """The records that a rewind may go back to, oldest first."""
        if self.stopped and self.stopped.why == "too_few":
            return []
        return self._moves[bisect_left(self._moves, max(since, self.started + 1)) :]

    def noted(self, since: int) -> list[tuple[int, Event]]:
        """The events from that record on that mean the same in every game, such as going out."""
        return self._noted[_place(self._noted, since) :]

    def _note(self, n: int, event: Event) -> None:
        self._noted.append((n, event))
        match event:
            case Eliminated():
                self.out[event.player], self.out_at[event.player] = event, n
            case Started():
                self.phase, self.started = "playing", n
                self.seated = tuple(player.id for player in event.players)
                self.state = self._game.setup(self._rules, event, self._revision)
            case Won():
                self.phase, self.winner = "over", event.player
            case Stopped():
                self.phase, self.stopped = "over", event
            case ScrewUp():
                self.screw_up = n
            case Barred():
                self.barred.add(event.player)
            case VolleyOpened():
                self.volley = event.number
            case VolleyClosed():
                self.volley, self.choices, self.volleys_closed = 0, {}, event.number
