"""A channel as the API tells it: with no private hand, and nothing of a hidden person."""

from collections.abc import Callable
from typing import get_args

import msgspec

from bot.chat.clean import printable
from bot.chat.renderer import Renderer
from bot.engine.people import PlayerId
from bot.engine.view import view
from bot.projections.frames import stand_in_id
from bot.projections.public_schema import Place
from bot.projections.standings import Standings, Table
from bot.runtime.driver import Driver
from bot.runtime.going_live import chat_trouble
from bot.web.api import schema

MOST_ROWS = 100


def summary(channel: Driver) -> schema.Channel:
    return schema.Channel(channel.key, channel.platform, connected=not chat_trouble(channel))


def latest_game(channel: Driver) -> schema.LatestGame:
    context = channel.core.context
    if (match := context.match) is None:
        return schema.LatestGame(None)
    hidden = context.hidden(channel.now().wall)
    renderer = Renderer(context.settings.theme, match, hidden=hidden)

    def shown(player: PlayerId) -> str:
        return stand_in_id(match, player) if player in hidden else player

    table = msgspec.to_builtins(view(match, match.unopened_hands))
    state = msgspec.convert(table, schema.State)
    names = {shown(each): renderer.name(each) for each in (*match.board.seated, *state.alive)}
    state.alive = [*map(shown, state.alive)]
    state.turn, state.winner = (each and shown(each) for each in (state.turn, state.winner))
    for key, kind in match.game.api_keys.items():
        if get_args(kind)[:1] == (PlayerId,):
            setattr(state, key, _renamed(getattr(state, key), shown))
    return schema.LatestGame(state, names)


def _renamed(value: object, shown: Callable[[PlayerId], str]) -> object:
    """A player, a list of them, or something for each."""
    if isinstance(value, dict):
        return {shown(player): each for player, each in value.items()}
    if isinstance(value, list):
        return [*map(shown, value)]
    return shown(value) if isinstance(value, str) else value


def standings(channel: Driver, counted: Standings) -> schema.Standings:
    hidden = channel.core.context.hidden(channel.now().wall)

    def places(table: Table | None) -> list[Place]:
        return [
            Place(row.place, row.id, row.login, printable(row.name), row.points, row.wins)
            for row in (table.rows(hidden, MOST_ROWS) if table else ())
        ]

    return schema.Standings(*map(places, (counted.tonight(), counted.month(), counted.all_time())))
