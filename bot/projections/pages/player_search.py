"""The people in a game, for a mod who is looking for one of them."""

from operator import itemgetter

from bot.engine.commands import Join
from bot.engine.match import Match
from bot.engine.people import PlayerId, folded
from bot.projections.audience import Audience, HiddenNames
from bot.projections.pages.page_schema import FoundPlayer, FoundPlayers

MOST_LISTED = 30


def sought_name(typed: str) -> str:
    return folded(typed).strip().removeprefix("@")


def search_players(match: Match | None, audience: Audience, typed: str) -> FoundPlayers:
    """By any part of any name that they have had. With nothing typed, the table."""
    if match is None:
        return FoundPlayers([], 0)
    part, hidden, name = sought_name(typed), audience.hidden(match), audience.renderer(match).name
    found = _matching(match, part, hidden) if part else _table(match)

    def row(player: PlayerId) -> FoundPlayer:
        login = "" if player in hidden else match.people[player].login
        playing = match.plays(player) and not match.over
        return FoundPlayer(hidden.masked(player), name(player), login, playing)

    return FoundPlayers([*map(row, found[:MOST_LISTED])], max(0, len(found) - MOST_LISTED))


def _table(match: Match) -> list[PlayerId]:
    """Those who have gone keep their place, so that nobody else's row moves."""
    if seated := match.board.seated:
        return list(seated if len(seated) <= MOST_LISTED else match.alive)
    joins = (record for record in match.records if isinstance(record.command, Join))
    return list(dict.fromkeys(record.by.id for record in joins if record.by))


def _matching(match: Match, part: str, hidden: HiddenNames) -> list[PlayerId]:
    """The closest first, so that sam can be found among a hundred samanthas."""
    people = dict.fromkeys(record.by for record in match.records if record.by)
    found = [(len(name), each.id) for each in people for name in each.known_as if part in name]
    players = dict.fromkeys(player for _, player in sorted(found, key=itemgetter(0)))
    return [player for player in players if player in match.joined and player not in hidden]
