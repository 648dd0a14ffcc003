import asyncio
import time

import pytest

from bot.platforms.protocol import Done, Retry
from bot.platforms.twitch.connection import liveness
from bot.platforms.twitch.connection.subscriptions import CHAT
from tests.support.twitch import until
from tests.twitch.accounts import in_two_channels

# So long that only a jump of the clocks makes a frame old or looks like a stall.
PATIENT = {"fresh": 1000, "stall": 100, "silence": 1000}


class Clocks:
    def __init__(self, monkeypatch):
        self._monotonic = self._wall = 0
        monkeypatch.setattr(liveness, "monotonic", lambda: time.monotonic() + self._monotonic)
        monkeypatch.setattr(liveness, "time", lambda: time.time() + self._wall)

    def jump(self, *, monotonic, wall):
        self._monotonic += monotonic
        self._wall += wall


@pytest.fixture
def clocks(monkeypatch):
    return Clocks(monkeypatch)


@pytest.fixture(autouse=True)
def no_keepalives(twitch):
    twitch.eventsub.keepalive = 3600


async def is_waiting(probe):
    for _ in range(20 * liveness.QUIET_TURNS):
        await asyncio.sleep(0)
    return not probe.done()


async def test_there_is_nothing_to_probe_before_connecting(start):
    assert isinstance(await start().room.probe(), Retry)


async def test_a_recent_frame_is_proof_enough(start):
    bot = start(timing=PATIENT)
    await bot.ready()
    assert await bot.room.probe() == Done()


async def test_with_no_recent_frame_it_waits_for_the_next(twitch, start, clocks):
    bot = start(timing=PATIENT | {"fresh": 50})
    await bot.ready()
    clocks.jump(monotonic=60, wall=60)
    probe = asyncio.create_task(bot.room.probe())
    assert await is_waiting(probe)
    twitch.chat("alice", "just chatting")
    assert await probe == Done()


async def test_a_keepalive_is_a_frame(twitch, start, clocks):
    twitch.eventsub.keepalive = 0.05  # Over the 16 ms to which Windows rounds a wait.
    bot = start(timing=PATIENT | {"fresh": 50})
    await bot.ready()
    clocks.jump(monotonic=60, wall=60)
    assert await bot.room.probe() == Done()


async def test_what_is_waiting_to_be_read_is_heard_first(twitch, start):
    bot = start(timing=PATIENT)
    await bot.ready()
    for number in range(500):
        twitch.chat("alice", f"!pass {number}")
    assert await bot.room.probe() == Done()
    assert len(bot.texts()) == 500


async def test_a_silent_connection_never_proves_alive(twitch, start, clocks):
    twitch.eventsub.keepalive = 0.05  # Over the 16 ms to which Windows rounds a wait.
    bot = start(timing={"silence": 0.3})
    await bot.ready()
    twitch.eventsub.go_silent()
    clocks.jump(monotonic=60, wall=60)
    assert isinstance(await bot.room.probe(), Retry)


async def test_a_cut_that_is_not_yet_noticed_outweighs_a_recent_frame(twitch, start):
    bot = start(timing=PATIENT)
    await bot.ready()
    twitch.eventsub.cut()
    assert isinstance(await bot.room.probe(), Retry)


@pytest.mark.parametrize("monotonic", [500, 0], ids=["frozen", "asleep"])
@pytest.mark.parametrize("survives", [True, False])
async def test_what_was_buffered_during_a_stall_is_heard_but_is_no_proof(
    twitch, start, clocks, monotonic, survives
):
    bot = start(timing=PATIENT)
    await bot.ready()
    twitch.chat("alice", "!pass")
    clocks.jump(monotonic=monotonic, wall=500)
    probe = asyncio.create_task(bot.room.probe())
    await until(bot.texts)
    assert await is_waiting(probe)
    if survives:
        clocks.jump(monotonic=101, wall=101)
        twitch.chat("bob", "just chatting")
    else:
        twitch.eventsub.cut()
    assert type(await probe) is (Done if survives else Retry)


@in_two_channels
async def test_another_channels_frames_do_not_vouch_for_one_that_is_not_joined(twitch, start):
    bot = start(timing=PATIENT)
    await bot.ready()
    twitch.ban("sixbot", channel="friend")
    twitch.eventsub.revoke("friend", CHAT, "chat_user_banned")
    await bot.catch_up()
    assert [type(await room.probe()) for room in bot.platform.rooms] == [Done, Retry]
