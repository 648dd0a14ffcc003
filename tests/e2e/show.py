"""An evening's games: the bot as its own process, and people who read its chat and its log."""

import json
import re
from contextlib import suppress

import pytest

from bot.archive.shelf import Shelf, load
from bot.chat.theme import PLACEHOLDER, load_theme
from bot.match.view import moves
from eventstore import LogError
from tests.e2e.venues import MOD, PLAYERS
from tests.support.process import Sixshot
from tests.support.twitch import until

on_irc = pytest.mark.parametrize("venue", ["irc"], indirect=True)
on_twitch = pytest.mark.parametrize("venue", ["twitch"], indirect=True)


def wording(key):
    """The longest fixed piece of one of the bot's lines, so that a rewording breaks no test."""
    return max(PLACEHOLDER.split(load_theme().lines[key][0])[::2], key=len).strip()


class Show:
    def __init__(self, venue, folder, running):
        self.venue = venue
        self.sixshot = Sixshot(folder, venue.environment)
        self.config = folder / "sixshot.toml"
        self.shelf = Shelf(folder / "data", venue.key)
        self.bot = None
        self._running = running
        self._read = 0
        self.configure(venue.config())

    def configure(self, platform, *, port=0, timeout=0):
        self.config.write_text(
            f"data = {json.dumps(self.shelf.data.as_posix())}\n{platform}"
            f"[rules]\nsignup = 600\nturn = 600\ntimeout = {timeout}\n[web]\nport = {port}\n"
        )

    async def start(self, **options):
        self.bot = await self._running.enter_async_context(self.sixshot.start("run", **options))
        await self.venue.bot_arrives()

    async def crash(self):
        await self.bot.kill()
        await self.venue.bot_is_gone()
        self._read = len(self.venue.public)

    @property
    def match(self):
        """The latest game, as the disk has it."""
        with suppress(IndexError, LogError):  # There may be none yet.
            return load(self.shelf.path(self.shelf.numbers()[-1]))
        return None

    def name(self, player):
        return self.match.people[player].login

    @property
    def turn(self):
        return self.name(self.match.turn)

    @property
    def out(self):
        return {self.name(player): gone.why for player, gone in self.match.standing.out.items()}

    async def type(self, name, text):
        """Returns the record that this makes, once it is on disk."""
        before = self._latest()
        self.venue.say(name, text)
        await until(lambda: self._latest() != before, f"{name}'s {text} to be logged")
        return self._latest()

    def _latest(self):
        match = self.match
        return match and match.records[-1]

    async def open(self, game, players):
        await self.type(MOD, f"!rr open {game}")
        for name in PLAYERS[:players]:
            await self.type(name, "!join")
        await self.type(MOD, "!rr start")

    async def move(self):
        return await self.type(self.turn, f"!{moves(self.match, ())[0]}")

    async def play_until_someone_is_out(self):
        """Returns who, and the move that did it."""
        while not self.out:
            record = await self.move()
        return next(iter(self.out)), record.n

    async def play_to_the_end(self):
        while not self.match.over:
            await self.move()

    async def hear(self, pattern):
        """Read on through the bot's lines, to the next in which the pattern is found."""

        def read_on():
            for text in self.venue.public[self._read :]:
                self._read += 1
                if found := re.search(pattern, text, re.IGNORECASE):
                    return found
            return None

        return await until(read_on, f"a line with {pattern!r}")

    async def hear_prompt(self, name=r"\w+"):
        """Whom the bot calls on, and the first thing it tells them to type."""
        found = await self.hear(rf"@({name})\b[^@]*?(!\w+)[^@]*$")
        return found[1].lower(), found[2]

    async def check_the_books(self):
        """The log verifies, and is the one whose hash was said in chat."""
        verified = await self.sixshot.run("verify")
        assert verified.status == 0
        assert "NOT CHECKED" not in verified.output
        said = re.findall(r"\b[0-9a-f]{16}\b", verified.output)[-1]
        await until(lambda: any(said in line for line in self.venue.public), "the log's hash")
