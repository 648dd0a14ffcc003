"""A crowd's game is played by the bot, a beat at a time, down to the live table."""

from math import ceil

from bot.games.house import CrowdRules, HouseRules
from bot.match.draft import Draft

BEATS = 20
BEAT_SECONDS = 5  # So 100 s in all, which leaves over a minute for send limits.
TYPICAL_TURN_SECONDS = 12


def play_beat(draft: Draft) -> None:
    match = draft.match
    assert match.game.crowd_move
    goal = len(match.alive) - _out_per_beat(match.rules, len(match.standing.seated))
    while match.crowded and len(match.state.alive) > goal:
        player = match.state.turn
        draft.move(player, match.game.crowd_move(match.state, match.plans.get(player)))


def live_players(rules: HouseRules, seated: int) -> int:
    return min(seated, rules.live) if isinstance(rules, CrowdRules) else seated


def crowd_seconds(rules: HouseRules, seated: int) -> int:
    return min(BEATS, seated - live_players(rules, seated)) * BEAT_SECONDS


def _out_per_beat(rules: HouseRules, seated: int) -> int:
    return ceil((seated - live_players(rules, seated)) / BEATS)
