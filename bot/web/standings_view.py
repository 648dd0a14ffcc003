"""The standings as the pages are told them."""

from collections.abc import Container

from msgspec import Struct

from bot.channel.core import Channel
from bot.engine.people import PlayerId
from bot.projections.frames import Data
from bot.projections.standings import Row, Standings

MOST_ROWS = 10


class Leader(Struct, frozen=True):
    name: str
    wins: int
    games: int


class PointsRow(Struct, frozen=True):
    name: str
    points: int
    wins: int
    place: int


class NightTable(Struct, frozen=True):
    on: bool
    games: int
    rows: list[PointsRow]
    champion: str | None
    ended: float | None


class PointsTables(Struct, frozen=True):
    night: NightTable | None
    month: list[PointsRow]


def leaderboards(core: Channel, now: float) -> Data:
    """A show's `leaders` and `standings`: empty during a game, or until they are first counted.

    A recount leaves the old ones up, so that a page sees a night end and not its table vanish.
    """
    context = core.context
    in_play = context.match and not context.match.over and context.match.joined
    if in_play or (standings := core.stats.latest) is None:
        return {"leaders": [], "standings": None}
    leaders = standings.all_time().most_wins(context.hidden(now))
    return {
        "leaders": [Leader(row.name, row.wins, row.games) for row in leaders],
        "standings": points_tables(standings, context.hidden(now)),
    }


def points_tables(standings: Standings, hidden: Container[PlayerId]) -> PointsTables:
    tonight = None
    if night := standings.night:
        table = standings.of_night(night)
        rows = table.rows(hidden, MOST_ROWS)
        tonight = NightTable(
            on=night.end is None,
            games=table.games,
            rows=[*map(_row, rows)],
            champion=rows[0].name if rows and night.end else None,
            ended=night.end.at if night.end else None,
        )
    return PointsTables(tonight, [*map(_row, standings.month().rows(hidden, MOST_ROWS))])


def _row(row: Row) -> PointsRow:
    return PointsRow(row.name, row.points, row.wins, row.place)
