"""What a page may know of a game: a frame is the table, and a moment is how it came to be so.

Invariants:
- Nothing here holds a private hand or the dice secret.
- Pages show names and never ids, and are given neither of a hidden person.
- Apart from the wall of a crowd game, a frame's size does not grow with the number of people.
"""

from collections import Counter
from collections.abc import Collection
from hashlib import sha256
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

import msgspec

from bot.chat.house_rules import with_more_seats
from bot.chat.renderer import Renderer
from bot.chat.theme import Theme
from bot.engine import volleys
from bot.engine.board import Board
from bot.engine.commands import Rewind
from bot.engine.events import Eliminated, Lasting
from bot.engine.lines import Line
from bot.engine.match import Match
from bot.engine.people import PlayerId
from bot.engine.record import AnyRecord
from bot.engine.view import crowd_view, expected_minutes, view
from bot.games import GAMES
from bot.projections import narration, volley_prompts
from bot.projections.hidden_names import HiddenNames

Data: TypeAlias = dict[str, Any]

NEWEST_ENTRANTS = 18
TABLE_SEATS = 12  # Those who are out keep a seat while there is room.
MOST_SEATS = 30  # With more players still in, they are a wall of names.
FAVOURITES = 3
PODIUM = 3

_UNBOUNDED = ("alive", "seated", "out", "backers", "standings")


def has_moment(record: AnyRecord) -> bool:
    return not all(isinstance(event, Lasting) for event in record.events)


def stand_in_id(match: Match, player: PlayerId) -> str:
    """What pages know a hidden person by. It is different in each game."""
    return f"hidden-{sha256(f'{match.records[0].at}{player}'.encode()).hexdigest()[:8]}"


def _trimmed(table: Data) -> Data:
    """A game's own lists of players matter only while somebody is awaited."""
    awaited = table["awaited"]
    return {"awaited": awaited} | {
        key: value
        for key, value in table.items()
        if key not in _UNBOUNDED and (awaited or not isinstance(value, tuple))
    }


class _Wall(NamedTuple):
    board: Board  # A rewind puts another in its place.
    out: int
    places: dict[PlayerId, int]
    seats: list[Data]


class FrameBuilder:
    """It may be kept while its match takes more records."""

    def __init__(
        self, match: Match, theme: Theme, private: Collection[PlayerId], hidden: HiddenNames
    ) -> None:
        self.match = match
        self._private = private
        self._renderer = Renderer(theme, match, hidden=hidden)
        self._stand_ins = {player: stand_in_id(match, player) for player in hidden.players()}
        self._last_wall: _Wall | None = None

    def frame(self) -> Data:
        match, renderer = self.match, self._renderer
        wall = match.crowded or (match.phase == "playing" and match.left > MOST_SEATS)
        table = (crowd_view if wall else view)(match, self._private)
        backers = Counter(table["backers"])
        favourites = (pair for pair in backers.most_common() if match.is_in(pair[0]))
        if match.volley:
            typed, offered = volley_prompts.number(match), [*volley_prompts.offered(match)]
            table["volley"] |= {"typed": typed, "offered": offered}
        frame = _trimmed(table) | {
            "rules": self._with_quotes_checked(table["rules"], *table["rules"]),
            "options": self._options(),
            "hidden": len(self._stand_ins),
            "title": renderer.render(narration.title(match)),
            "conditions": [renderer.render(line) for line in narration.conditions(match)],
            "minutes": expected_minutes(match, match.left),
            "left": match.left,
            "began": len(match.board.seated),
            "wall": wall,
            "suggest": self._suggestion(),
            "favourites": [
                {"name": self.name(player), "count": count}
                for player, count in islice(favourites, FAVOURITES)
            ],
            "may_back": match.may_back() and "back" not in self._renderer.theme.vocabulary.off,
            "called_it": backers[table["winner"]],
            "podium": [self.name(player) for player in table.get("standings", ())[:PODIUM]],
        }
        seats = self._wall() if wall else [*map(self._seat, self._at_the_table(table["alive"]))]
        return self._without_hidden_ids(frame) | {"seats": seats}

    def moment(self, record: AnyRecord) -> Data | None:
        """None for a record with nothing to act out. No `Lasting` event, so never the secret."""
        started, game = self.match.board.started, self.match.game
        if record.n == started:
            return {"n": record.n, "kind": "start", "events": [], "names": {}}
        if volley := volleys.closed_by(record):
            text = self._renderer.render_all(volleys.rules_of(self.match).tell(record.events))
            out = len(record.of(Eliminated))
            outcome = {"number": volley, "out": out, "text": text}
            return {"n": record.n, "kind": "volley", "events": [], "names": {}} | outcome
        if narration.is_beat(record):  # It holds thousands of rolls, and the wall tells its story.
            return {"n": record.n, "kind": "beat", "events": [], "names": {}}
        if not (has_moment(record) and 0 < started < record.n):
            return None
        events = [
            game.conceal(e, self._private) for e in record.events if not isinstance(e, Lasting)
        ]
        shown = [
            self._with_quotes_checked(msgspec.to_builtins(event), "reason") for event in events
        ]
        named = {value for event in shown for value in event.values() if isinstance(value, str)}
        names = {player: self.name(player) for player in named if player in self.match.joined}
        told = [line and self._renderer.render(line) for line in map(game.narration.tell, events)]
        moment = {"n": record.n, "kind": "move", "events": shown, "names": names, "told": told}
        if isinstance(record.command, Rewind) and record.by:
            moment |= {
                "by": self.name(record.by.id),
                "reason": self._renderer.quote(record.command.reason),
            }
        return self._without_hidden_ids(moment)

    def name(self, player: PlayerId) -> str:
        return self._renderer.name(player)

    def _seat(self, player: PlayerId) -> Data:
        shown_as, is_out = self._stand_ins.get(player, player), player in self.match.board.out
        return {"id": shown_as, "name": self.name(player), "out": is_out}

    def _wall(self) -> list[Data]:
        """A frame shares with the one before it every seat that has not changed."""
        board, wall = self.match.board, self._last_wall
        if wall is None or wall.board is not board:
            places = {player: place for place, player in enumerate(board.seated)}
            wall = _Wall(board, len(board.out), places, [*map(self._seat, places)])
        elif newly_out := [*islice(reversed(board.out), len(board.out) - wall.out)]:
            wall = wall._replace(out=len(board.out), seats=wall.seats.copy())
            for player in newly_out:
                wall.seats[wall.places[player]] = self._seat(player)
        self._last_wall = wall
        if not self.match.volley:
            return wall.seats
        chosen = map(volleys.choices(self.match).get, wall.places)
        return [seat | {"choice": choice} for seat, choice in zip(wall.seats, chosen, strict=True)]

    def _suggestion(self) -> str | None:
        """What to open instead, when more have signed up than there are seats."""
        match = self.match
        is_short = match.signed_up > match.rules.seats
        return with_more_seats(match.rules, GAMES) if is_short else None

    def _options(self) -> str:
        match = self.match
        if match.volley:
            return self._renderer.render(Line("turn.hint", options=volley_prompts.options(match)))
        if not (awaited := match.awaited):
            return ""
        options = match.game.narration.options(
            match.state, awaited[0], awaited[0] not in self._private
        )
        return self._renderer.render(Line("turn.hint", options=options))

    def _with_quotes_checked(self, data: Data, *keys: str) -> Data:
        def checked(value: object) -> object:
            if isinstance(value, tuple):
                return [*map(checked, value)]
            return self._renderer.quote(value) if isinstance(value, str) else value

        return data | {key: checked(data[key]) for key in keys if key in data and self._stand_ins}

    def _without_hidden_ids(self, data: Data) -> Data:
        def swapped(value: Any) -> Any:
            if isinstance(value, dict):
                return {swapped(key): swapped(each) for key, each in value.items()}
            if isinstance(value, list | tuple):
                return [*map(swapped, value)]
            return self._stand_ins.get(value, value) if isinstance(value, str) else value

        return swapped(data) if self._stand_ins else data

    def _at_the_table(self, alive: list[PlayerId]) -> list[PlayerId]:
        if self.match.state is None:
            return alive[-NEWEST_ENTRANTS:]
        shown = alive[:MOST_SEATS]
        room = max(0, TABLE_SEATS - len(shown))
        return [*shown, *islice(reversed(self.match.board.out), room)]
