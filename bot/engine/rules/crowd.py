"""A crowd's game goes a beat at a time, down to the live table: a volley, or the bot's moves."""

from math import ceil, log

from bot.engine.house_rules import CrowdRules, HouseRules
from bot.engine.rules import volleys
from bot.engine.rules.builder import RecordBuilder
from bot.engine.waiting import BEAT_SECONDS

BEATS = 20
TYPICAL_TURN_SECONDS = 12
VOLLEY_SURVIVAL = 0.72  # The share of a crowd that comes through a volley, fitted to simulations.


def play_beat(builder: RecordBuilder) -> None:
    match = builder.match
    game = match.game
    if match.volley:
        builder.add(*volleys.play(match, builder.dice))
        builder.advance()
        return
    assert game.crowd_move
    goal = len(match.alive) - _out_per_beat(match.rules, len(match.board.seated))
    while match.crowded and len(match.state.alive) > goal:
        waiting = game.waiting(match.state)
        assert waiting
        player = waiting.players[0]
        builder.move(player, game.crowd_move(match.state, player, match.lobby_choices.get(player)))


def live_players(rules: HouseRules, seated: int) -> int:
    return min(seated, rules.live) if isinstance(rules, CrowdRules) else seated


def crowd_seconds(rules: HouseRules, seated: int) -> int:
    live = live_players(rules, seated)
    if rules.volley_seconds:
        return ceil(log(live / seated, VOLLEY_SURVIVAL)) * rules.volley_seconds
    return min(BEATS, seated - live) * BEAT_SECONDS


def _out_per_beat(rules: HouseRules, seated: int) -> int:
    return ceil((seated - live_players(rules, seated)) / BEATS)
