"""The list of games."""

from typing import Any, TypeAlias

from bot.games import ban, russian, uno
from bot.games.game import Game
from bot.games.house import HouseRules

AnyGame: TypeAlias = Game[Any, Any, Any]

_ALL: list[AnyGame] = [russian.GAME, ban.GAME, uno.GAME]
GAMES = {game.name: game for game in _ALL}

AnyRules: TypeAlias = russian.Rules | ban.Rules | uno.Rules
AnyMove: TypeAlias = russian.AnyMove | ban.AnyMove | uno.AnyMove
GameEvent: TypeAlias = russian.AnyEvent | ban.AnyEvent | uno.AnyEvent


def game_of(rules: HouseRules) -> AnyGame:
    return GAMES[str(rules.__struct_config__.tag)]
