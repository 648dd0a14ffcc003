"""What the channel forbids, though the game's own log would allow it."""

from bot.channel.context import Context
from bot.engine.commands import Command, Rewind, Undo
from bot.engine.match import Match
from bot.engine.people import Person
from bot.engine.refusals import Refusal
from bot.engine.rewinds import check_target, is_beaten


def check_rewind(context: Context, match: Match, command: Command, by: Person | None) -> None:
    if not isinstance(command, Rewind | Undo):
        return
    if context.state.is_final(context.number):
        raise Refusal("final")
    if isinstance(command, Rewind) and by and not context.settings.own_rewinds:
        check_target(match, command.to)
        moves = match.board.moves(since=command.to)
        if not context.is_broadcaster(by) and is_beaten(match, by, moves):
            raise Refusal("own_defeat")
