"""What the control room is told of a channel, besides all that an overlay is."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

from msgspec import Struct

from bot.channel.core import Channel
from bot.engine.commands import Rewind
from bot.engine.match import Match
from bot.engine.people import Person
from bot.engine.view import moves
from bot.projections.history import masked
from bot.web.standings_view import PointsTables, points_tables


class OwnSeat(Struct, frozen=True):
    id: str
    is_in: bool
    moves: Sequence[str]
    view: Mapping[str, Any]  # The game's own, with this player's hand open.


class BlockedName(Struct, frozen=True):
    id: str
    masked: str


class ControlState(Struct, frozen=True):
    mark: str  # An action that names it is refused once the game has moved on.
    offline: str | None
    trouble: str | None
    previous: int | None  # The game before this one.
    final: bool
    undoable: int | None
    you: OwnSeat | None
    night_is_on: bool
    standings: PointsTables | None
    promised: list[str]
    blocked: list[BlockedName]
    bans: int  # It changes whenever a name must be hidden or may be shown again.
    replaying: bool
    overlays: int


def control_state(
    core: Channel, player: Person | None, now: float, bans: int, replaying: bool, overlays: int
) -> ControlState:
    """`player` is whoever plays a practice game from the control room."""
    context, match = core.context, core.context.match
    state, standings = context.state, core.leaderboards.latest
    promises, blocks = [*state.promises.values()], [*state.blocks]  # The core may be on a thread.
    is_final = state.is_final(context.number)
    return ControlState(
        mark=core.mark,
        offline=context.offline,
        trouble=core.trouble,
        previous=context.previous.number if context.previous else None,
        final=is_final,
        undoable=_undoable(match) if match and not is_final else None,
        you=_own_seat(match, player) if match and player else None,
        night_is_on=state.night_on is not None,
        standings=points_tables(standings, context, now) if standings else None,
        promised=[context.renderer().quote(each.shown) for each in promises],
        blocked=[BlockedName(block_id(name), masked(name)) for name in blocks],
        bans=bans,
        replaying=replaying,
        overlays=overlays,
    )


def block_id(name: str) -> str:
    """What the page knows a blocked name by, since it is never sent the name."""
    return sha256(name.encode()).hexdigest()[:12]


def _undoable(match: Match) -> int | None:
    """The move that the rewind went back to, if it can still be taken back."""
    command = match.records[match.undoable - 1].command if match.undoable else None
    return command.to if isinstance(command, Rewind) else None


def _own_seat(match: Match, player: Person) -> OwnSeat:
    private = set(match.private_hands) - {player.id}
    return OwnSeat(
        id=player.id,
        is_in=match.is_in(player.id),
        moves=moves(match, player.id, private) if player.id in match.awaited else [],
        view=match.game.view(match.state, private) if match.state else {},
    )
