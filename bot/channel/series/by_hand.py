"""What mods do to the tables by hand: `!rr points`, `!rr unrank` and `!rr rank`.

To be unranked is held against a name and everyone who is seen under it, as a block is. So a
streamer can be unranked before their first game, even where the platform cannot look anybody up.
"""

from contextlib import suppress
from functools import partial

from bot.channel import posts
from bot.channel.context import Context
from bot.channel.effects import Save, Steps
from bot.channel.entry.name_lookups import look_up_or_self
from bot.channel.tasks import ask_index, counted_games
from bot.chat.channel_commands import GivePoints
from bot.chat.verbs.two_mods import AT_ONCE
from bot.engine.lines import Line
from bot.engine.people import Person, PlayerId, folded
from bot.engine.refusals import Refusal
from bot.projections import history
from bot.projections.chat import table_lines
from bot.storage.channel import channel_events as ev


def give_points(
    context: Context, mod: Person, command: GivePoints, *, is_in_chat: bool
) -> Steps[None]:
    _, found = yield from look_up_or_self(context, mod, command.name, is_in_chat=is_in_chat)
    if (person := found.person or next(iter(found.played), None)) is None:
        raise Refusal("nobody_for_points")
    after, who = counted_games(context)[0], (person.id, person.login, person.name)
    given = ev.PointsGiven(*who, command.points, context.now.wall, after, command.reason)
    if _is_a_repeat(context, given):
        raise Refusal("points_twice")
    yield Save([given], mod)
    place = list[Line]()
    with suppress(Refusal):
        place = yield from ask_index(context, partial(table_lines.place_now, person.id))
    doubt = [] if found.played else [Line("by_hand.stranger")]
    yield posts.announcement(context, [*history.done(given, mod, context.hidden()), *place, *doubt])


def unrank(context: Context, mod: Person, typed: str, *, is_in_chat: bool) -> Steps[None]:
    name, found = yield from look_up_or_self(context, mod, typed, is_in_chat=is_in_chat)
    if name in context.state.unranks:
        raise Refusal("already_unranked")
    events = [ev.Unranked(player, name) for player in found.ids or [""]]
    yield Save(events, mod)
    doubt = [] if found.played else [Line("by_hand.stranger")]
    yield posts.announcement(context, [*_told(context, events[0], mod), *doubt])


def rank(context: Context, mod: Person, typed: str, *, is_in_chat: bool) -> Steps[None]:
    name, unranks = folded(typed), context.state.unranks
    players: set[PlayerId] = set(unranks.get(name, ()))
    if name not in unranks:
        name, found = yield from look_up_or_self(context, mod, typed, is_in_chat=is_in_chat)
        players = set(found.ids)
    if not (names := [each for each in unranks if each == name or unranks[each] & players]):
        raise Refusal("not_unranked")
    yield Save([ev.Ranked("", each) for each in names], mod)
    told = _told(context, ev.Ranked(min(players, default=""), name), mod)
    yield posts.announcement(context, told)


def _is_a_repeat(context: Context, given: ev.PointsGiven) -> bool:
    """Of the last that were given: two mods have settled one dispute, or a phone has sent twice."""
    return context.traits.lag is not None and any(
        (last.player, last.points) == (given.player, given.points)
        and 0 <= given.at - last.at < AT_ONCE
        for last in context.state.by_hand[-1:]
    )


def _told(context: Context, event: ev.Unranked | ev.Ranked, mod: Person) -> list[Line]:
    name = history.masked(event.name) if event.name in context.state.blocks else event.name
    return history.done(type(event)(event.player, name), mod, context.hidden())
