import asyncio
import threading

import pytest

from bot.chat.parser import Typed
from bot.platforms.console import Console
from bot.table.host import Host
from bot.table.room import Unusable
from bot.table.settings import TableSettings
from tests.support.disk import MemoryDisk


class TurnedAway(Console):
    async def run(self, listener):
        raise Unusable("The password is wrong.")


async def stop(task):
    task.cancel()
    await asyncio.gather(task, return_exceptions=True)


async def test_one_platform_turning_the_bot_away_does_not_stop_the_other(tmp_path, caplog):
    said = asyncio.Queue()
    platforms = [TurnedAway("a", print), Console("b", lambda text, _: said.put_nowait(text))]
    host = Host(platforms, tmp_path, TableSettings())
    running = asyncio.create_task(host.run())
    assert await host.channels["console-b"].ask(Typed("open")) == ""
    assert "!join" in await asyncio.wait_for(said.get(), 30)
    assert "password is wrong" in caplog.text
    await stop(running)


async def test_with_nowhere_left_to_play_the_bot_stops(tmp_path):
    with pytest.raises(Unusable):
        await Host([TurnedAway("a", print)], tmp_path, TableSettings()).run()


async def test_nothing_is_said_during_a_slow_sync_and_other_channels_play_on(tmp_path):
    disk, said, stuck, go_on = MemoryDisk(), asyncio.Queue(), threading.Event(), threading.Event()

    def stall_once(call):
        if call == "sync" and not stuck.is_set():
            stuck.set()
            go_on.wait(60)

    disk.fault = stall_once
    platforms = [Console(name, lambda *_, name=name: said.put_nowait(name)) for name in "ab"]
    host = Host(platforms, tmp_path, TableSettings(), disk=disk)
    running = asyncio.create_task(host.run())
    slow = asyncio.create_task(host.channels["console-a"].ask(Typed("open")))
    await asyncio.to_thread(stuck.wait, 60)
    await host.channels["console-b"].ask(Typed("open"))
    assert await said.get() == "b"
    go_on.set()
    assert (await slow, await said.get()) == ("", "a")
    await stop(running)
