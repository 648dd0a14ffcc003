"""Two mods who see one thing and both act on it mean it to be done once."""

from collections.abc import Callable

from bot.engine.commands import Command, Undo
from bot.engine.people import PlayerId
from bot.engine.verbs import Invocation

AT_ONCE = 5.0  # Seconds.


def just_did(call: Invocation, is_same: Callable[[Command], bool]) -> PlayerId | None:
    """Another mod who did the same a moment ago."""
    for record in reversed(call.match.records):
        if call.wall_time - record.at.timestamp() >= AT_ONCE:
            break
        if record.by and is_same(record.command):
            return None if record.by.id == call.player else record.by.id
        if isinstance(record.command, Undo):
            break
    return None


def just_made_last_change(call: Invocation, kind: type[Command]) -> PlayerId | None:
    """The same, if nothing has been played since."""
    match = call.match
    if call.lag is None or not match.board.last_change:
        return None
    last = match.records[match.board.last_change - 1].command
    return just_did(call, lambda done: done is last) if isinstance(last, kind) else None
