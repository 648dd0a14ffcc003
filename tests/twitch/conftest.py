import asyncio
import logging
from contextlib import AsyncExitStack, suppress

import pytest
from msgspec import structs

from bot.platforms.protocol import Connected, Disconnected, Person, Said
from bot.platforms.twitch.anonymous.platform import AnonymousTwitch
from bot.platforms.twitch.connection.subscriptions import MODES
from bot.platforms.twitch.connection.timing import TwitchTiming
from bot.platforms.twitch.platform import Twitch
from tests.support import PATIENCE
from tests.support.twitch import StandIn, until

BRISK = TwitchTiming(
    request=PATIENCE, silence=PATIENCE, first_retry=0.01, last_retry=0.05, overlap=0.05, goodbye=0.2
)


class Bot:
    """The platform at work, with a listener that wants commands and keeps all it hears."""

    def __init__(self, twitch, data, timing, settings):
        self.twitch = twitch
        settings = twitch.settings(**settings)
        self.platform = (
            Twitch(settings, data, timing=timing)
            if settings.login
            else AnonymousTwitch(settings, timing=timing)
        )
        self.room = self.platform.rooms[0]
        self.heard = []
        self.task = asyncio.create_task(self.platform.run(self))

    def wants(self, text):
        return text.startswith("!")

    def hear(self, room, heard):
        self.heard.append((room, heard))

    def of(self, *kinds, room=None):
        room = room or self.room.name
        return [heard for name, heard in self.heard if name == room and isinstance(heard, kinds)]

    def texts(self):
        return [said.text for said in self.of(Said) if said.text != "!mark"]

    def health(self, room=None):
        return [type(heard) for heard in self.of(Connected, Disconnected, room=room)]

    def person(self, login):
        return Person(self.twitch.id_of(login), login, login.title())

    async def ready(self):
        await until(lambda: self.health()[-1:] == [Connected], "a connection")
        if isinstance(self.platform, Twitch):
            await self.twitch.listening(self.room.name, MODES)  # The last thing subscribed to.

    async def recovered(self):
        await until(lambda: self.health()[-2:] == [Disconnected, Connected], "a recovery")
        await self.catch_up()

    async def catch_up(self):
        """Wait until all that Twitch has sent so far has been dealt with."""
        mark = self.twitch.chat("marker", "!mark", self.room.name)
        await until(lambda: any(said.id == mark for said in self.of(Said)), "chat to arrive")

    async def settled(self):
        """Wait for a whole round of questions to Twitch. It needs a short `audit` time."""
        goal = self.twitch.requests["GET eventsub/subscriptions"] + 4
        await until(lambda: self.twitch.requests["GET eventsub/subscriptions"] >= goal)

    async def stop(self):
        self.task.cancel()
        with suppress(asyncio.CancelledError):
            await self.task


@pytest.fixture
async def twitch(request, monkeypatch, tmp_path, caplog):
    """The stand-in, with a login saved. No test may break its rules or log a token."""
    caplog.set_level(logging.DEBUG)
    async with StandIn(**getattr(request, "param", {})) as stand_in:
        stand_in.redirect(monkeypatch)
        stand_in.save_login(tmp_path)
        yield stand_in
    assert stand_in.violations == []
    logged = "\n".join(map(logging.Formatter().format, caplog.get_records("call")))
    assert [token for token in stand_in.oauth.issued if token in logged] == []


@pytest.fixture
async def start(twitch, tmp_path):
    async with AsyncExitStack() as running:

        def start(timing=None, **settings):
            bot = Bot(twitch, tmp_path, structs.replace(BRISK, **(timing or {})), settings)
            running.push_async_callback(lambda: asyncio.gather(bot.stop(), return_exceptions=True))
            return bot

        yield start


@pytest.fixture
async def skip(monkeypatch):
    """Moves the event loop's clock on, so that a limit can run out without being short."""
    loop = asyncio.get_running_loop()

    def skip(seconds):
        monkeypatch.setattr(loop, "time", lambda before=loop.time: before() + seconds)

    return skip


@pytest.fixture
async def bot(start):
    bot = start()
    await bot.ready()
    yield bot
    await bot.stop()
