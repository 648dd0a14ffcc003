"""A real table with its pages served, and the system's Chromium to look at them."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass
from hashlib import sha256

from playwright.async_api import async_playwright

from bot.chat.parser import Parser
from bot.games.catalog import GAMES
from bot.match.commands import Join
from bot.platforms.console import Console, ConsoleRoom, read_line
from bot.table.host import Host
from bot.table.settings import TableSettings
from bot.web.server import Links, serving
from bot.web.settings import WebSettings

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
PATIENCE = 30


@dataclass
class Studio:
    host: Host
    links: Links | None

    @property
    def channel(self):
        return next(iter(self.host.channels.values()))

    @property
    def origin(self):
        return self.links.overlay.removesuffix("/overlay")

    @property
    def key(self):
        return self.links.control.partition("key=")[2]

    async def match(self):
        async with self.channel.settled() as table:
            return table.match

    async def say(self, *lines):
        """Each is `NAME: TEXT`, and must be accepted."""
        parser = Parser(self.host.settings.theme.vocabulary)
        for said in map(read_line, lines):
            why_not = await self.channel.ask(parser.parse(said.text), person=said.person)
            assert not why_not, f"{said.text}: {why_not}"

    async def join(self, names):
        people = [read_line(f"{name}:").person for name in names]
        await asyncio.gather(*(self.channel.ask(Join(), person=person) for person in people))

    async def begin(self, rules, names=("Ann", "Bob", "Cat", "Dan")):
        await self.say(f"host: !rr open {rules}")
        await self.join(names)
        await self.say("host: !rr start")

    async def up(self):
        """The name of whoever's turn it is."""
        match = await self.match()
        return match.people[match.turn].name

    async def move(self, text):
        await self.say(f"{await self.up()}: {text}")

    async def play_until(self, done=lambda match: match.over):
        while not done(await self.match()):
            await self.say("host: !rr next")


@asynccontextmanager
async def studio(data, *, rooms=("stream",), web=None, player=None, seed=1, **settings):
    console = Console(rooms[0], lambda *_: None)
    console.rooms += [ConsoleRoom(room, lambda *_: None) for room in rooms[1:]]
    mint = lambda label: sha256(f"{seed}:{label}".encode()).digest()  # noqa: E731
    unhurried = {game: {"signup": 600, "turn": 600} for game in GAMES}
    host = Host([console], data, TableSettings(rules=unhurried, **settings), mint=mint)
    async with serving(host, web or WebSettings(port=0), player=player) as links:
        running = asyncio.create_task(host.run())
        try:
            yield Studio(host, links)
        finally:
            running.cancel()
            await asyncio.gather(running, return_exceptions=True)


@asynccontextmanager
async def chromium(path):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        try:
            yield browser
        finally:
            await browser.close()
