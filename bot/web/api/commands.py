"""A command from a tool, put into its channel's queue."""

import asyncio

from bot.chat.house_rules import openings
from bot.chat.parser import ParsedCommand
from bot.chat.verbs import COMMON_VERBS
from bot.engine.people import Person
from bot.games import GAMES
from bot.runtime.driver import Driver
from bot.web.server.responses import HttpRefusal

# A key's holder is nobody in chat, so they could be neither prompted nor timed out as a player.
_NEEDS_NO_SEAT = {verb.name for verb in COMMON_VERBS if verb.when == "always"}

# A Stream Deck's. By verb and not by text, so that a button outlives the renaming of its command.
BUTTONS = {
    **{f"open-{game}": ParsedCommand("open", game) for game in openings(GAMES)},
    **{
        verb: ParsedCommand(verb)
        for verb in (
            "start",
            "pause",
            "resume",
            "next",
            "stop",
            "again",
            "rewind",
            "undo",
            "replay",
        )
    },
    "night-start": ParsedCommand("night", "start"),
    "night-end": ParsedCommand("night", "end"),
}


async def give(channel: Driver, command: ParsedCommand | None, by: Person) -> None:
    """Returns once it is on disk. Raises HttpRefusal."""
    if command is None or command.is_near_miss or (command.verb == "rr" and command.rest):
        raise HttpRefusal(409, "not_a_command")
    if command.verb not in _NEEDS_NO_SEAT:
        raise HttpRefusal(409, "players_command")
    answer = asyncio.create_task(channel.request(command, person=by))
    await asyncio.wait([answer])
    if answer.cancelled():
        raise HttpRefusal(409, "channel_closed")
    if why_not := answer.result():
        raise HttpRefusal(409, "declined", why=why_not)
