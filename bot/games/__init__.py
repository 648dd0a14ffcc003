"""The list of games. Nothing else outside a game's folder knows of that game."""

from importlib import import_module

from bot.chat.house_rules import with_more_seats
from bot.engine.game import AnyGame
from bot.engine.house_rules import HouseRules

# The first is what a bare `!rr open` opens.
_FOLDERS = (
    "russian",
    "ban",
    "uno",
)

_listed: list[AnyGame] = [import_module(f"{__name__}.{folder}").GAME for folder in _FOLDERS]
GAMES: dict[str, AnyGame] = {game.name: game for game in _listed}
FOR_A_CROWD = with_more_seats(HouseRules(), GAMES)  # The preset that a new set-up is told of.


def game_of(rules: HouseRules) -> AnyGame:
    return GAMES[str(rules.__struct_config__.tag)]
