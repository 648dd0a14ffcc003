"""What mods' bans, and people's comings and goings, mean for the two logs."""

from collections.abc import Iterator
from math import inf

from bot.channel import blocks, seating
from bot.channel import room_events as room
from bot.channel.context import Context
from bot.engine import commands as cmd
from bot.engine.commands import Command
from bot.engine.match import Match
from bot.engine.people import Person, PlayerId
from bot.storage import channel_events as ev
from bot.storage.channel_events import ChannelEvent

PURGE = 10.0  # A mod's timeout shorter than this is only meant to wipe messages.
CROSSING = 60.0  # Seconds in which a line may have been typed before the ban that it follows.


def channel_events(
    context: Context, event: room.RoomEvent, *, may_be_old: bool = False
) -> Iterator[ChannelEvent]:
    """`may_be_old` while the bot reads what piled up during a freeze."""
    state, now = context.state, context.now.wall
    match event:
        case room.Said(person):
            ban = state.chat_bans.get(person.id)
            is_later = ban and not may_be_old and now - ban.at > CROSSING
            if ban and ban.holds(now) and (ban.presumed or is_later):
                yield ev.Unbanned(person.id)  # They can speak, so it has ended unseen.
            yield from blocks.recognise(state, person)
            yield from seating.recognise(state, person)
        case room.Renamed(person):
            yield from blocks.recognise(state, person)
        case room.Moderated(player, 0):
            if player in context.hidden():
                yield ev.Unbanned(player)
        case room.Moderated(player, seconds) if not (
            seconds == inf and _is_banned_for_good(context, player)
        ):
            yield ev.Banned(player, now, None if seconds == inf else now + seconds)
        case room.Cleared(player) if not state.is_banned(player, now):
            yield ev.Banned(player, now, presumed=True)
        case room.Connected(room_id) if room_id:
            if (identity := ev.Identified(room_id, context.name)) != state.identity:
                yield identity


def new_aliases(context: Context, match: Match | None, event: room.Aliased) -> list[ChannelEvent]:
    """`match` includes what is not yet saved, as an alias comes right behind its `!join`."""
    player, alias = event.person_id, event.alias
    is_new = match and player in match.joined and alias not in context.state.aliases.get(player, ())
    return [ev.AliasLearned(player, alias)] if is_new else []


def game_command(match: Match, event: room.RoomEvent) -> tuple[Command, Person | None] | None:
    """The command that this amounts to, and whose it is. The rules may yet refuse it."""
    match event:
        case room.Renamed(person) if (
            person.id in match.joined and match.people[person.id] != person
        ):
            return cmd.Rename(), person
        case room.Quit(player) if match.phase == "lobby" and match.is_in(player):
            return cmd.Leave(), match.people[player]
        case room.Moderated(player, seconds) if seconds >= PURGE:
            return cmd.Kick(player, "banned"), None
        case room.Cleared(player):
            return cmd.Silence(player), None
    return None


def _is_banned_for_good(context: Context, player: PlayerId) -> bool:
    ban = context.state.chat_bans.get(player)
    return ban is not None and ban.until is None and not ban.presumed
