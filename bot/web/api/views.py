"""A channel as the API tells it: with no private hand, and nothing of a hidden person."""

from typing import get_args

import msgspec
from msgspec.structs import replace

from bot.chat.renderer import Renderer
from bot.engine.people import PlayerId
from bot.engine.view import view
from bot.projections.public.public_events import place
from bot.projections.retelling import Retelling
from bot.projections.stats.standings import Standings
from bot.runtime.driver import Driver
from bot.setup.going_live import chat_trouble
from bot.web.api import schema

MOST_ROWS = 100


def summary(channel: Driver) -> schema.Channel:
    return schema.Channel(channel.key, channel.platform, connected=not chat_trouble(channel))


def latest_game(channel: Driver) -> schema.LatestGame:
    latest = channel.view
    if (match := latest.match) is None:
        return schema.LatestGame(None)
    told = Retelling(match, replace(latest.audience, hands="opened"))
    table, masked = msgspec.to_builtins(view(match, told.private)), told.hidden.masked
    own = (key for key, kind in match.game.api_keys.items() if get_args(kind)[:1] == (PlayerId,))
    with_ids = {"alive", "turn", "winner", "ghosts", "returned", *own} & table.keys()
    table |= {key: masked(table[key]) for key in with_ids}
    names = {masked(each): told.renderer.name(each) for each in (*match.players, *match.alive)}
    return schema.LatestGame(msgspec.convert(table, schema.State), names)


def standings(renderer: Renderer, counted: Standings) -> schema.Standings:
    tables = counted.tonight(), counted.month(), counted.all_time()
    ranked = (table.rows(counted.hidden, MOST_ROWS) for table in tables)
    return schema.Standings(*([place(row, renderer) for row in rows] for rows in ranked))
