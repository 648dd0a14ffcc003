"""`!rr block`: out of every game, with a name that is hidden as a ban hides it.

A block is on a name, and on everyone who is seen under it. So it follows them through a rename,
and catches somebody whose id the bot does not know yet.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from bot.channel import posts
from bot.channel.context import Context
from bot.channel.effects import Execute, Output, Reword, Save, Steps
from bot.channel.entry.name_lookups import in_the_game, look_up
from bot.channel.part import Part
from bot.engine import commands as cmd
from bot.engine.lines import Line
from bot.engine.match import Match
from bot.engine.people import Person, PlayerId, folded
from bot.engine.record import AnyRecord
from bot.engine.refusals import Refusal
from bot.storage.channel import channel_events as ev


class Blocks(Part):
    """A crash, or a disk that takes nothing, can come between a block and the removal."""

    def __init__(self) -> None:
        self._checked: int | None = None  # How many were blocked when the game was last checked.

    def follow(self, context: Context, match: Match, record: AnyRecord) -> Iterable[Output]:
        if isinstance(record.command, cmd.Undo | cmd.Resume):
            self._checked = None
            self.wake()
        return ()

    def keep_up(self, context: Context) -> Iterator[Output]:
        if (blocked := sum(map(len, context.state.blocks.values()))) != self._checked:
            self._checked = blocked
            yield from _removals(context, by=None)


def block(context: Context, mod: Person, typed: str) -> Steps[None]:
    """It hides a name, so it waits neither for the past games nor for the disk."""
    name = folded(typed)
    if name in context.state.blocks:
        raise Refusal("already_blocked")
    if here := in_the_game(context, name).ids:
        yield from _hide(context, mod, name, here)
    found = yield from look_up(context, typed)
    if others := [player for player in found.ids or [""] if player not in here]:
        yield from _hide(context, mod, name, others)
    try:
        yield Save((), mod)
    except Refusal as refusal:
        line = Line("pause.unsaved", **refusal.details)
    else:
        line = Line("blocking.blocked" if found.played else "blocking.blocked_stranger")
    yield posts.answer(context, posts.addressed(mod, line), urgent=True)


def unblock(context: Context, mod: Person, typed: str) -> Steps[None]:
    name, blocks = folded(typed), context.state.blocks
    players = set(blocks.get(name, ()))
    if name not in blocks:
        with suppress(Refusal):
            players = set((yield from look_up(context, typed)).ids)
    if not (names := [each for each in blocks if each == name or blocks[each] & players]):
        raise Refusal("not_blocked")
    yield Save([ev.Unblocked("", each) for each in names], mod)
    yield posts.answer(context, posts.addressed(mod, Line("blocking.unblocked")), urgent=True)


def _hide(context: Context, mod: Person, name: str, players: list[PlayerId]) -> Iterator[Output]:
    yield ev.Entry(tuple(ev.Blocked(player, name) for player in players), mod)
    yield Reword()
    yield from _removals(context, by=mod)


def _removals(context: Context, by: Person | None) -> list[Execute]:
    match, blocked = context.match, set().union(*context.state.blocks.values())
    if match is None or match.over:
        return []
    return [Execute(cmd.Kick(player), by) for player in sorted(blocked) if match.plays(player)]
