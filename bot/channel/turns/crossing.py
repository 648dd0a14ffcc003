"""Keeps a choice that crossed with the close of its volley from counting in whatever follows."""

from bot.channel.context import Context
from bot.channel.turns.turn_clock import TurnClock
from bot.chat.volley_numbers import number_in
from bot.engine.match import Match
from bot.engine.people import PlayerId
from bot.engine.refusals import Refusal
from bot.engine.rules import volleys


def check_not_crossed(
    context: Context, clock: TurnClock, match: Match, player: PlayerId, text: str
) -> None:
    """A volley's number settles which was meant. Without one, the time that it arrives does.

    `match` is the decider's, in which a volley may have closed that chat has yet to hear of.
    """
    if not (match.volley or _is_first_live_turn(match)):
        return
    number, closed = number_in(text) or None, match.board.volleys_closed
    is_unannounced = context.match is not None and context.match.board.volleys_closed < closed
    is_too_soon = is_unannounced or clock.just_moved_for(player, context.now.steady)
    if number != match.volley and (number == closed or is_too_soon):
        raise Refusal("crossed")


def _is_first_live_turn(match: Match) -> bool:
    board = match.board
    if not board.volleys_closed:
        return False
    return volleys.closed_by(match.records[board.last_change - 1]) > 0
