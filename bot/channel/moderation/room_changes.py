"""What mods' bans, and people's comings and goings, mean for the two logs."""

from collections.abc import Iterator
from math import inf

from bot.channel import room_events as room
from bot.channel.context import Context
from bot.channel.decider import Decider
from bot.channel.effects import Execute, Output, Reword
from bot.channel.entry import seating
from bot.channel.inputs import Input
from bot.channel.part import Part
from bot.engine import commands as cmd
from bot.engine.people import Person, PlayerId
from bot.storage.channel import channel_events as ev
from bot.storage.channel.channel_events import ChannelEvent
from bot.storage.channel.channel_state import ChannelState

PURGE = 10.0  # A mod's timeout shorter than this is only meant to wipe messages.
CROSSING = 60.0  # Seconds in which a line may have been typed before the ban that it follows.


class RoomChanges(Part):
    takes = room.Moderated, room.Cleared, room.Renamed, room.Quit, room.Aliased, room.Connected

    def __init__(self, decider: Decider) -> None:
        self._decider = decider  # Its match has a `!join` that is not yet saved.

    def take(self, context: Context, item: Input) -> Iterator[Output]:
        """The rules may yet refuse a command that this amounts to."""
        state, now, match = context.state, context.now.wall, self._decider.match
        match item:
            case room.Moderated(player, 0):
                if player in context.hidden():
                    yield ev.Unbanned(player)
            case room.Moderated(player, seconds):
                if seconds < inf or not _is_banned_for_good(context, player):
                    yield ev.Banned(player, now, None if seconds == inf else now + seconds)
                yield Reword()
                if seconds >= PURGE:
                    yield Execute(cmd.Kick(player, "banned"))
            case room.Cleared(player):
                if not state.is_banned(player, now):
                    yield ev.Banned(player, now, presumed=True)
                yield from (Reword(), Execute(cmd.Silence(player)))
            case room.Renamed(person):
                yield from _held_against_their_name(state, person)
                if match and person.id in match.joined and match.people[person.id] != person:
                    yield Execute(cmd.Rename(), person)
            case room.Quit(player) if match and match.phase == "lobby" and match.is_in(player):
                yield Execute(cmd.Leave(), match.people[player])
            case room.Aliased(player, alias) if match and player in match.joined:
                if alias not in state.aliases.get(player, ()):
                    yield ev.AliasLearned(player, alias)
            case room.Connected(room_id) if room_id:
                if (identity := ev.Identified(room_id, context.name)) != state.identity:
                    yield identity


def recognise(context: Context, speaker: Person, *, may_be_old: bool) -> Iterator[ChannelEvent]:
    """`may_be_old` while the bot reads what piled up during a freeze."""
    state, now = context.state, context.now.wall
    ban = state.chat_bans.get(speaker.id)
    is_later = ban and not may_be_old and now - ban.at > CROSSING
    if ban and ban.holds(now) and (ban.presumed or is_later):
        yield ev.Unbanned(speaker.id)  # They can speak, so it has ended unseen.
    yield from _held_against_their_name(state, speaker)
    yield from seating.recognise(state, speaker)


def _held_against_their_name(state: ChannelState, person: Person) -> Iterator[ChannelEvent]:
    for event, held in (ev.Blocked, state.blocks), (ev.Unranked, state.unranks):
        for name in person.known_as if held else ():
            if name in held and person.id not in held[name]:
                yield event(person.id, name)


def _is_banned_for_good(context: Context, player: PlayerId) -> bool:
    ban = context.state.chat_bans.get(player)
    return ban is not None and ban.until is None and not ban.presumed
