"""A channel as the API tells it: with no private hand, and nothing of a hidden person."""

from typing import get_args

import msgspec
from msgspec.structs import replace

from bot.chat.clean import printable
from bot.engine.people import PlayerId
from bot.engine.view import view
from bot.projections.public_schema import Place
from bot.projections.retelling import Retelling
from bot.projections.standings import Standings, Table
from bot.runtime.driver import Driver
from bot.setup.going_live import chat_trouble
from bot.web.api import schema

MOST_ROWS = 100


def summary(channel: Driver) -> schema.Channel:
    return schema.Channel(channel.key, channel.platform, connected=not chat_trouble(channel))


def latest_game(channel: Driver) -> schema.LatestGame:
    context = channel.core.context
    if (match := context.match) is None:
        return schema.LatestGame(None)
    told = Retelling(match, replace(context.audience(channel.now().wall), hands="opened"))
    table, masked = msgspec.to_builtins(view(match, told.private)), told.hidden.masked
    own = (key for key, kind in match.game.api_keys.items() if get_args(kind)[:1] == (PlayerId,))
    table |= {key: masked(table[key]) for key in ("alive", "turn", "winner", *own)}
    names = {masked(each): told.renderer.name(each) for each in (*match.board.seated, *match.alive)}
    return schema.LatestGame(msgspec.convert(table, schema.State), names)


def standings(channel: Driver, counted: Standings) -> schema.Standings:
    hidden = channel.core.context.hidden(channel.now().wall)

    def places(table: Table | None) -> list[Place]:
        return [
            Place(row.place, row.id, row.login, printable(row.name), row.points, row.wins)
            for row in (table.rows(hidden, MOST_ROWS) if table else ())
        ]

    return schema.Standings(*map(places, (counted.tonight(), counted.month(), counted.all_time())))
