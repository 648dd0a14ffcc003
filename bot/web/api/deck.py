"""Addresses for a Stream Deck, whose built-in button can only send a GET."""

from aiohttp import web

from bot.chat.house_rules import openings
from bot.chat.parser import ParsedCommand
from bot.games import GAMES
from bot.web.api import commands
from bot.web.channels import Channels
from bot.web.server.access import VISITOR, Role, Route, open_to
from bot.web.server.responses import HttpRefusal, Notices

# By verb and not by text, so that a button outlives the renaming of its command.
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


class DeckRoutes:
    def __init__(self, channels: Channels, notices: Notices) -> None:
        self._channels = channels
        self._notices = notices

    def table(self) -> list[Route]:
        return open_to(Role.BUTTONS, web.get("/deck/{button}", self._press, allow_head=False))

    async def _press(self, request: web.Request) -> web.Response:
        visitor, command = request[VISITOR], BUTTONS.get(request.match_info["button"])
        if command is None:
            raise HttpRefusal(404, "no_button", buttons=", ".join(BUTTONS))
        # A browser fetches an address that it expects to be typed, and says so.
        if "prefetch" in request.headers.get("Sec-Purpose", ""):
            raise HttpRefusal(403, "http", why="it was only a prefetch")
        if (channel := self._channels.find(visitor, request.query.get("channel", ""))) is None:
            raise HttpRefusal(404, "no_channel")
        await commands.give(channel, command, visitor.person)
        return self._notices.answer(request, HttpRefusal(200, "pressed"))
