"""The standings as the pages are told them."""

from msgspec import Struct

from bot.channel.view import ChannelView
from bot.engine.lines import Line
from bot.projections.stats.standings import LEADERS, MOST_ROWS, Leaders, Table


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


def most_wins(view: ChannelView, leaders: Leaders) -> list[Leader]:
    rows = leaders.most_wins.rows(view.hidden(), LEADERS)
    return [Leader(row.name, row.wins, row.games) for row in rows]


def points_tables(view: ChannelView, leaders: Leaders) -> PointsTables:
    removed = view.renderer().render(Line("page.hidden_name"))

    def rows(table: Table) -> list[PointsRow]:
        return [
            PointsRow(removed if row.is_hidden else row.name, row.points, row.wins, row.place)
            for row in table.rows(view.hidden(), MOST_ROWS)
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
