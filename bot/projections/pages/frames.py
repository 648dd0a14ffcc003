"""What a page may know of a game: a frame is the table, and a cue is how it came to be so.

Invariants:
- Nothing here holds a private hand or the dice secret.
- Pages show names and never ids, and are given neither of a hidden person.
- Apart from the wall of a crowd game, a frame's size does not grow with the number of people.
"""

from collections import Counter
from itertools import islice, takewhile
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from bot.chat.house_rules import with_more_seats
from bot.engine.commands import Next, Rewind
from bot.engine.events import Eliminated, GhostReturned, Lasting, VolleyClosed
from bot.engine.lines import Line
from bot.engine.people import PlayerId
from bot.engine.record import AnyRecord
from bot.engine.rules import ghosts, volleys
from bot.engine.state.board import Board
from bot.engine.view import expected_minutes, moves_on_offer, own_view, volley_count
from bot.games import GAMES
from bot.projections.chat import narration, prompts, volley_prompts
from bot.projections.pages.page_schema import Cue, Favourite, Frame, Ghost, Ghosts, Seat, Volley
from bot.projections.retelling import Retelling

NEWEST_ENTRANTS = 18
TABLE_SEATS = 12  # Those who are out keep a seat while there is room.
MOST_SEATS = 30  # With more players still in, they are a wall of names.
FAVOURITES = 3
PODIUM = 3
LEADING_GHOSTS = 5


def has_cue(record: AnyRecord) -> bool:
    return not all(isinstance(event, Lasting) for event in record.events)


class _Wall(NamedTuple):
    board: Board  # A rewind puts another in its place.
    out: int
    places: dict[PlayerId, int]
    seats: list[Seat]


class FrameBuilder:
    """It may be kept while its retelling walks on."""

    def __init__(self, retelling: Retelling) -> None:
        self._retelling, self._match = retelling, retelling.match
        self._renderer, self._masked = retelling.renderer, retelling.hidden.masked
        self._hidden = len(retelling.hidden.players())
        self._rules = {key: self._quoted(each) for key, each in asdict(self._match.rules).items()}
        self._conditions = [*map(self._renderer.render, narration.conditions(self._match))]
        self._last_wall: _Wall | None = None

    def frame(self) -> Frame:
        match, name, masked = self._match, self._renderer.name, self._masked
        wall = match.crowded or (match.phase == "playing" and match.left > MOST_SEATS)
        backers = Counter(pick.player for pick in match.backs.values())
        backed = (player for player, _ in backers.most_common() if match.is_in(player))
        is_short = match.signed_up > match.rules.seats
        returned = match.board.returned
        return Frame(
            game=match.game.name,
            title=self._renderer.render(narration.title(match)),
            rules=self._rules,
            conditions=self._conditions,
            record=len(match.records),
            phase=match.phase,
            paused=bool(match.paused) and not match.over,
            stopped=match.board.stopped is not None,
            rewinds=match.rewinds,
            minutes=expected_minutes(match, match.left),
            suggest=with_more_seats(match.rules, GAMES) if is_short else None,
            seats=self._wall() if wall else [*map(self._seat, self._at_the_table())],
            wall=wall,
            just_out=[*map(name, self._just_out())] if wall else [],
            crowd=match.crowded,
            began=len(match.board.seated),
            left=match.left,
            hidden=self._hidden,
            autopilot=[masked(player) for player in match.misses if match.on_autopilot(player)],
            champion=self._retelling.champion,
            turn=masked(match.turn),
            awaited=masked(match.awaited),
            moves=moves_on_offer(match, self._retelling.private),
            options=self._options(),
            volley=self._volley() if match.volley else None,
            ghosts=self._ghosts() if match.haunted else None,
            returned=self._ghost(returned.player, returned.run) if returned else None,
            view=self._view(wall=wall),
            may_back=match.may_back() and "back" not in self._renderer.theme.vocabulary.off,
            favourites=[Favourite(name(who), backers[who]) for who in islice(backed, FAVOURITES)],
            winner=masked(match.board.winner),
            called_it=len(match.called_it),
            podium=[*map(name, match.finishing_order()[:PODIUM])] if match.over else [],
        )

    def cue(self, record: AnyRecord) -> Cue | None:
        """None for a record with nothing to act out. No `Lasting` event, so never the secret."""
        if cue := self._cue(record):
            for back in record.of(GhostReturned):
                cue.returned, cue.tied = self._ghost(back.player, back.run), back.tied
        return cue

    def _cue(self, record: AnyRecord) -> Cue | None:
        match, renderer, n = self._match, self._renderer, record.n
        if n == match.board.started:
            return Cue(n, "start", [], {})
        if volley := volleys.closed_by(record):
            text = renderer.render_all(volleys.rules_of(match).tell(record.events))
            out = len(record.of(Eliminated))
            return Cue(n, "volley", [], {}, number=volley, out=out, text=text)
        if narration.is_beat(record):  # It holds thousands of rolls, and the wall tells its story.
            return Cue(n, "beat", [], {})
        if not (has_cue(record) and 0 < match.board.started < n):
            return None
        private, conceal = self._retelling.private, match.game.conceal
        events = [conceal(each, private) for each in record.events if not isinstance(each, Lasting)]
        shown = msgspec.to_builtins(events)
        for event in (event for event in shown if "reason" in event):
            event["reason"] = self._quoted(event["reason"])
        named = {value for event in shown for value in event.values() if isinstance(value, str)}
        names = {player: renderer.name(player) for player in named if player in match.joined}
        lines = map(match.game.narration.tell, events)
        told = [renderer.render(line) if line else None for line in lines]
        cue = Cue(n, "move", self._masked(shown), self._masked(names), told)
        if isinstance(record.command, Next):
            cue.default = "hurried" if record.by else "missed"
        if isinstance(record.command, Rewind) and record.by:
            cue.by = renderer.name(record.by.id)
            cue.reason = renderer.quote(record.command.reason)
        return cue

    def _view(self, *, wall: bool) -> dict[str, Any]:
        """A game's own lists of players matter only at a table, while somebody is awaited."""
        match = self._match
        if wall and match.game.crowd_view:
            view = match.game.crowd_view(match.state)
        else:
            view = own_view(match, self._retelling.private)
        if wall or not match.awaited:
            view = {key: each for key, each in view.items() if not isinstance(each, tuple)}
        masked: dict[str, Any] = self._masked(view)
        return masked

    def _quoted(self, value: object) -> object:
        if isinstance(value, tuple):
            return [*map(self._quoted, value)]
        return self._renderer.quote(value) if isinstance(value, str) else value

    def _seat(self, player: PlayerId) -> Seat:
        is_out = player in self._match.board.out
        return Seat(self._masked(player), self._renderer.name(player), is_out)

    def _at_the_table(self) -> list[PlayerId]:
        match = self._match
        if match.state is None:
            return match.entrants[-NEWEST_ENTRANTS:]
        shown = match.alive[:MOST_SEATS]
        return [*shown, *islice(reversed(match.board.out), max(0, TABLE_SEATS - len(shown)))]

    def _wall(self) -> list[Seat]:
        """A frame shares with the one before it every seat that has not changed."""
        board, wall = self._match.board, self._last_wall
        if wall is None or wall.board is not board or board.returned:
            back = [board.returned.player] if board.returned else []
            places = {each: at for at, each in enumerate(dict.fromkeys((*board.seated, *back)))}
            wall = _Wall(board, len(board.out), places, [*map(self._seat, places)])
        elif newly_out := [*islice(reversed(board.out), len(board.out) - wall.out)]:
            wall = wall._replace(out=len(board.out), seats=wall.seats.copy())
            for player in newly_out:
                wall.seats[wall.places[player]] = self._seat(player)
        self._last_wall = wall
        if not self._match.volley:
            return wall.seats
        chosen = map(volleys.choices(self._match).get, wall.places)
        return [replace(seat, choice=each) for seat, each in zip(wall.seats, chosen, strict=True)]

    def _just_out(self) -> list[PlayerId]:
        """The latest to lose, and any who have left since. None if a later volley spared all."""
        board = self._match.board
        losers = (player for player in reversed(board.out) if not board.out[player].departed)
        since = next(map(board.out_at.get, losers), None) or board.started
        if any(isinstance(event, VolleyClosed) for _, event in board.noted(since + 1)):
            return []
        return [*takewhile(lambda player: board.out_at[player] >= since, reversed(board.out))]

    def _volley(self) -> Volley:
        typed, offered = volley_prompts.number(self._match), volley_prompts.offered(self._match)
        text = self._renderer.render(typed) if isinstance(typed, Line) else typed
        return Volley(typed=str(text), offered=[*offered], **volley_count(self._match))

    def _ghosts(self) -> Ghosts:
        match = self._match
        return Ghosts(
            count=len(ghosts.everyone(match)),
            chosen=len(ghosts.choices(match)),
            leaders=[self._ghost(*each) for each in ghosts.leaders(match, LEADING_GHOSTS)],
            tied=len(ghosts.best(match)[1]),
        )

    def _ghost(self, player: PlayerId, run: int) -> Ghost:
        return Ghost(self._masked(player), self._renderer.name(player), run)

    def _options(self) -> str:
        options = prompts.on_offer(self._match, self._retelling.private)
        return self._renderer.render(Line("turn.hint", options=options)) if options else ""
