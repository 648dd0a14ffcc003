"""The kinds of thing that a channel says, each with its priority and its life."""

from collections.abc import Hashable, Iterable

from bot.channel.context import Context
from bot.channel.effects import Post
from bot.channel.inputs import INVITED, THE_HOST
from bot.engine.commands import Rewind, Undo
from bot.engine.lines import Line, Name
from bot.engine.people import Person
from bot.engine.record import AnyRecord
from bot.outbox.packing import Part, Priority
from bot.projections import history
from bot.storage.channel.channel_events import (
    Entry,
    PointsGiven,
    Ranked,
    Replayed,
    Unblocked,
    Unranked,
)

REPLY_LIFE = 20.0

_ASIDES = {"signups.length", "signups.bigger", "backing.invite", "backing.again"}  # Not if quiet.
_ANSWERED_WITH_A_NAME = Unblocked, PointsGiven, Unranked, Ranked, Replayed


def announcement(context: Context, lines: Iterable[Line]) -> Post:
    left_out = _ASIDES if context.settings.quiet else ()
    said = [line for line in lines if line.key not in left_out]
    return Post(Part(Priority.RESULT), context.renderer(), said)


def footnote(context: Context, lines: Iterable[Line]) -> Post:
    """An announcement that shares no message, so as to take nothing from the one before."""
    return Post(Part(Priority.RESULT, alone=object()), context.renderer(), [*lines])


def prompt(
    context: Context, lines: Iterable[Line], turn: Hashable, repeated: str | None = None
) -> Post:
    return Post(Part(Priority.PROMPT, turn=turn), context.renderer(repeated), [*lines])


def hint(context: Context, lines: Iterable[Line], *, replaces: bool = False) -> Post:
    """Something that can be missed."""
    template = Part(Priority.HINT, until_next_move=True)
    return Post(template, context.renderer(), [*lines], REPLY_LIFE, replaces)


def hand(context: Context, person: Person, lines: Iterable[Line], *, urgent: bool) -> Post:
    return Post(
        Part(Priority.HAND if urgent else Priority.DEALT, person), context.renderer(), [*lines]
    )


def answer(
    context: Context, lines: Iterable[Line], *, urgent: bool, until_next_move: bool = False
) -> Post:
    template = Part(Priority.ANSWER if urgent else Priority.HINT, until_next_move=until_next_move)
    return Post(template, context.renderer(), [*lines], REPLY_LIFE)


def private_answer(context: Context, person: Person, lines: Iterable[Line]) -> Post:
    template = Part(Priority.HAND, person, until_next_move=True)
    return Post(template, context.renderer(), [*lines], REPLY_LIFE)


def attribution(context: Context, entry: Entry) -> list[Post]:
    """Chat has not seen the command of a mod who acts from a page. Some answers say who."""
    by, event = entry.by, next(iter(entry.events), None)
    if not (by and event) or isinstance(event, _ANSWERED_WITH_A_NAME):
        return []
    is_unseen = by == THE_HOST or by.id.startswith(INVITED)
    lines = history.done(event, by, context.hidden())
    return [announcement(context, lines)] if is_unseen else []


def through_a_link(record: AnyRecord) -> list[Line]:
    """A rewind and its undoing name their mod already."""
    return [] if isinstance(record.command, Rewind | Undo) else by_whom(record.by)


def by_whom(mod: Person | None) -> list[Line]:
    """Only for one who acts through a link."""
    if mod and mod.id.startswith(INVITED):
        return [Line("word.by", quote=Name(mod.id, mod.name))]
    return []


def addressed(person: Person, *lines: Line) -> list[Line]:
    return [Line("word.reply", quote=Name(person.id, person.name)), *lines]
