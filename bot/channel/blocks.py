"""`!rr block`: out of every game, with a name that is hidden as a ban hides it.

A block is on a name, and on everyone who is seen under it. So it follows them through a rename,
and catches somebody whose id the bot does not know yet.
"""

from collections.abc import Iterator

from bot.channel import posts
from bot.channel.context import Context
from bot.channel.effects import Execute, Output, Reword
from bot.channel.name_lookups import LookedUp
from bot.engine import commands as cmd
from bot.engine.lines import Line
from bot.engine.people import Person
from bot.engine.record import AnyRecord
from bot.engine.refusals import Refusal
from bot.storage import channel_events as ev
from bot.storage.channel_state import ChannelState


class Blocks:
    def __init__(self) -> None:
        self._checked: int | None = None  # How many were blocked when the game was last checked.

    def follow(self, record: AnyRecord) -> None:
        if isinstance(record.command, cmd.Rewind | cmd.Undo | cmd.Resume):
            self._checked = None

    def keep_up(self, context: Context) -> Iterator[Output]:
        """A rewind can bring them back, and a crash can come between the two logs."""
        if (blocked := sum(map(len, context.state.blocks.values()))) != self._checked:
            self._checked = blocked
            yield from _removals(context, by=None)


def recognise(state: ChannelState, person: Person) -> Iterator[ev.Blocked]:
    for name in person.known_as if state.blocks else ():
        if name in state.blocks and person.id not in state.blocks[name]:
            yield ev.Blocked(person.id, name)


def block(context: Context, mod: Person, asked: LookedUp) -> Iterator[Output]:
    if asked.is_nobody:
        raise Refusal("no_such_person")
    if asked.name in context.state.blocks:
        raise Refusal("already_blocked")
    yield from [ev.Blocked(player, asked.name) for player in _everyone(asked) or [""]]
    yield Reword()
    yield from _removals(context, by=mod)
    line = Line("blocking.blocked") if asked.played else Line("blocking.blocked_stranger")
    yield from _tell(context, mod, asked, line)


def unblock(context: Context, mod: Person, asked: LookedUp) -> Iterator[Output]:
    blocks = context.state.blocks
    players = {*_everyone(asked), *blocks.get(asked.name, ())}
    names = [name for name in blocks if name == asked.name or blocks[name] & players]
    if not names:
        raise Refusal("not_blocked")
    yield from (ev.Unblocked("", name) for name in names)
    yield from _tell(context, mod, asked, Line("blocking.unblocked"))


def _tell(context: Context, mod: Person, asked: LookedUp, line: Line) -> Iterator[Output]:
    if not asked.from_a_page:  # That shows its own list, and its user is nobody in chat.
        yield posts.answer(context, posts.addressed(mod, line), urgent=True)


def _everyone(asked: LookedUp) -> list[str]:
    return sorted({each.id for each in (asked.person, *asked.played) if each})


def _removals(context: Context, by: Person | None) -> list[Execute]:
    match, blocked = context.match, set().union(*context.state.blocks.values())
    if match is None or match.over:
        return []
    return [Execute(cmd.Kick(player), by) for player in sorted(blocked) if match.is_in(player)]
