"""A match as plain data, for scripts and pages. Players are named by id."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from msgspec.structs import asdict

from bot.engine.events import Started
from bot.engine.match import Match
from bot.engine.people import PlayerId
from bot.engine.rules import ghosts, volleys
from bot.engine.rules.crowd import TYPICAL_TURN_SECONDS, crowd_seconds, live_players


def view(match: Match, private: Collection[PlayerId]) -> dict[str, Any]:
    """The table, less the `private` hands. It never holds the dice secret."""
    board = match.board
    return {
        "game": match.game.name,
        "phase": match.phase,
        "paused": bool(match.paused) and not match.over,
        "turn": match.turn,
        "awaited": match.awaited,
        "moves": moves_on_offer(match, private),
        "winner": board.winner,
        "record": len(match.records),
        "rules": asdict(match.rules),
        "crowd": match.crowded,
        "volley": volley_count(match) if match.volley else None,
        "autopilot": [player for player in match.misses if match.on_autopilot(player)],
        "backers": dict(Counter(pick.player for pick in match.backs.values())),
        "stopped": board.stopped is not None,
        "rewinds": match.rewinds,
        "alive": list(match.alive),
        "seated": board.seated,
        "out": {player: event.why for player, event in board.out.items()},
        "standings": match.finishing_order() if match.over else [],
        **(_ghosts(match) if match.rules.has_ghosts else {}),
        **own_view(match, private),
    }


def _ghosts(match: Match) -> dict[str, Any]:
    runs, returned = match.board.runs, match.board.returned
    return {
        "ghosts": {ghost: runs.get(ghost, 0) for ghost in ghosts.everyone(match)},
        "returned": returned and returned.player,
    }


def own_view(match: Match, private: Collection[PlayerId]) -> dict[str, Any]:
    return match.game.view(match.state or _as_if_started(match), private)


def moves(match: Match, player: PlayerId, private: Collection[PlayerId]) -> list[str]:
    if match.volley:
        return volleys.rules_of(match).moves(match.state, player)
    public = match.game.public_moves if player in private else None
    return (public or match.game.moves)(match.state, player)


def expected_minutes(match: Match, players: int) -> int:
    rules = match.rules
    seated = max(2, min(players, rules.seats))
    turns = match.game.expected_turns(rules, live_players(rules, seated))
    seconds = turns * min(TYPICAL_TURN_SECONDS, rules.turn) + crowd_seconds(rules, seated)
    return max(1, round(seconds / 60))


def moves_on_offer(match: Match, private: Collection[PlayerId]) -> list[str]:
    if match.volley:
        return list(volleys.verbs(match))
    return moves(match, match.awaited[0], private) if match.awaited else []


def volley_count(match: Match) -> dict[str, Any]:
    tally = volleys.tally(match)
    return {"number": match.volley, "tally": tally, "chosen": sum(tally.values()), "of": match.left}


def _as_if_started(match: Match) -> object:
    """So that a lobby's view has the same keys as a game's."""
    players = tuple(match.people[player] for player in match.entrants[: match.rules.seats])
    return match.game.setup(match.rules, Started(players, ()), match.revision)
