"""The standings as the pages are told them."""

from msgspec import Struct

from bot.channel.context import Context
from bot.channel.core import Channel
from bot.engine.lines import Line
from bot.projections.frames import Data
from bot.projections.standings import LEADERS, MOST_ROWS, Leaders, Table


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
    if in_play or (leaders := core.leaderboards.latest) is None:
        return {"leaders": [], "standings": None}
    most_wins = leaders.most_wins.rows(context.hidden(now), LEADERS)
    return {
        "leaders": [Leader(row.name, row.wins, row.games) for row in most_wins],
        "standings": points_tables(leaders, context, now),
    }


def points_tables(leaders: Leaders, context: Context, now: float) -> PointsTables:
    removed = context.renderer().render(Line("page.hidden_name"))

    def rows(table: Table) -> list[PointsRow]:
        return [
            PointsRow(removed if row.is_hidden else row.name, row.points, row.wins, row.place)
            for row in table.rows(context.hidden(now), MOST_ROWS)
        ]

    tonight = None
    if night := leaders.night:
        top = rows(leaders.tonight)
        tonight = NightTable(
            on=night.end is None,
            games=leaders.tonight.games,
            rows=top,
            champion=top[0].name if top and night.end else None,
            ended=night.end.at if night.end else None,
        )
    return PointsTables(tonight, rows(leaders.month))
