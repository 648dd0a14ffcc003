"""What the control room is told of a channel, besides all that an overlay is."""

from hashlib import sha256

from bot.channel.core import Channel
from bot.engine.commands import Rewind
from bot.engine.match import Match
from bot.engine.people import Person
from bot.engine.view import moves
from bot.projections.frames import Data
from bot.web.standings_view import points_tables


def control_state(core: Channel, player: Person | None, now: float) -> Data:
    """`player` is whoever plays a practice game from the control room."""
    context, match = core.context, core.context.match
    state, standings = context.state, core.stats.latest
    promises, blocks = [*state.promises.values()], [*state.blocks]  # The core may be on a thread.
    is_final = state.is_final(context.number)
    return {
        "mark": core.mark,
        "offline": context.offline,
        "trouble": core.trouble,
        "previous": context.previous and context.previous.number,
        "final": is_final,
        "undoable": _undoable(match) if match and not is_final else None,
        "you": _own_seat(match, player) if match and player else None,
        "night_is_on": state.night is not None and state.night.end is None,
        "standings": standings and points_tables(standings, context.hidden(now)),
        "promised": [context.renderer().quote(each.shown) for each in promises],
        "blocked": [{"id": block_id(name), "masked": _masked(name)} for name in blocks],
    }


def block_id(name: str) -> str:
    """What the page knows a blocked name by, since it is never sent the name."""
    return sha256(name.encode()).hexdigest()[:12]


def _masked(name: str) -> str:
    return name[0].ljust(len(name), "•")


def _undoable(match: Match) -> int | None:
    """The move that the rewind went back to, if it can still be taken back."""
    command = match.records[match.undoable - 1].command if match.undoable else None
    return command.to if isinstance(command, Rewind) else None


def _own_seat(match: Match, player: Person) -> Data:
    private = set(match.private_hands) - {player.id}
    return {
        **(match.game.view(match.state, private) if match.state else {}),
        "id": player.id,
        "in": match.is_in(player.id),
        "moves": moves(match, player.id, private) if player.id in match.awaited else [],
    }
