"""The people in a game, for a mod who is looking for one of them."""

from bot.chat.renderer import Renderer
from bot.chat.theme import Theme
from bot.engine.commands import Join
from bot.engine.match import Match
from bot.engine.people import PlayerId, folded
from bot.projections.frames import Data, stand_in_id
from bot.projections.hidden_names import HiddenNames

MOST_LISTED = 30


def sought_name(typed: str) -> str:
    return folded(typed).strip().removeprefix("@")


def search_players(match: Match | None, typed: str, theme: Theme, hidden: HiddenNames) -> Data:
    """By any part of any name that they have had. With nothing typed, the table."""
    if match is None:
        return {"players": [], "more": 0}
    part = sought_name(typed)
    found = _matching(match, part, hidden) if part else _table(match)
    renderer = Renderer(theme, match, hidden=hidden)
    return {
        "players": [
            {
                "id": stand_in_id(match, player) if player in hidden else player,
                "name": renderer.name(player),
                "login": "" if player in hidden else match.people[player].login,
                "playing": match.is_in(player) and not match.over,
            }
            for player in found[:MOST_LISTED]
        ],
        "more": max(0, len(found) - MOST_LISTED),
    }


def _table(match: Match) -> list[PlayerId]:
    """Those who have gone keep their place, so that nobody else's row moves."""
    if seated := match.board.seated:
        return list(seated if len(seated) <= MOST_LISTED else match.alive)
    joins = (record for record in match.records if isinstance(record.command, Join))
    return list(dict.fromkeys(record.by.id for record in joins if record.by))


def _matching(match: Match, part: str, hidden: HiddenNames) -> list[PlayerId]:
    """The closest first, so that sam can be found among a hundred samanthas."""
    names = sorted((name for name in match.named if part in name), key=len)
    players = dict.fromkeys(player for name in names for player in sorted(match.named[name]))
    return [player for player in players if player in match.joined and player not in hidden]
