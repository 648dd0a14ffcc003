"""The whole bot below its entry points. It starts with no platform, and they may come and go."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, closing
from typing import Any, NoReturn, Self, TypeVar

from bot.channel.inputs import Pruned
from bot.channel.settings import Settings
from bot.platforms.protocol import Disconnected, Platform, Unusable
from bot.runtime.driver import Driver
from bot.runtime.environment import Environment
from bot.runtime.running_platform import RunningPlatform
from bot.storage.channel.channel_log import ChannelLog
from bot.storage.folders import channel_folders
from bot.storage.identity import FolderIndex
from bot.storage.retention import prune

logger = logging.getLogger(__name__)

T = TypeVar("T")

THREADS = 32  # At 10 ms a sync, room for 3,000 saves a second.
DAY = 86_400
CANCEL_AGAIN_AFTER = 1.0  # Seconds, in which a platform may say goodbye.


class Runtime:
    def __init__(self, environment: Environment, settings: Settings) -> None:
        self.environment = environment
        self.settings = settings
        # Each is called once the settings, the channels or the look have changed.
        self.observers: set[Callable[[], None]] = set()
        self._platforms: list[RunningPlatform] = []
        self._threads = ThreadPoolExecutor(THREADS, "channels")
        self._failures: asyncio.Queue[BaseException] = asyncio.Queue()
        self._tasks: set[asyncio.Task[None]] = set()
        # Channels' files are opened, closed, pruned or released by one at a time.
        self._files_turn = asyncio.Lock()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def channels(self) -> dict[str, Driver]:
        return {driver.key: driver for each in self._platforms for driver in each.drivers.values()}

    async def add(self, platform: Platform, *, is_on_trial: bool = False) -> list[Driver]:
        """Raises `Locked`, having added nothing, if another bot has one of its channels.

        A refusal of one that `is_on_trial` is no `failure`, so that its settings can be put back.
        """
        async with self._files_turn:
            return await self._add(platform, is_on_trial)

    async def _add(self, platform: Platform, is_on_trial: bool) -> list[Driver]:
        environment, running = self.environment, RunningPlatform(platform, self.settings)
        try:
            index = await asyncio.to_thread(
                FolderIndex, environment.data, platform.name, environment.disk
            )
            for room in platform.rooms:
                driver = Driver(platform.name, room, running.outbox, environment, self._threads)
                running.drivers[room.name] = driver
                await driver.open(index.by_name(room.name), self.settings)
        except BaseException:
            await running.stop()
            raise
        self._platforms.append(running)
        running.reconfigure(self.settings)  # They may have been replaced meanwhile.
        for task in running.start(self._connect(running, is_on_trial)):
            task.add_done_callback(self._note_failure)
        self.notify()
        return [*running.drivers.values()]

    async def remove(self, platform: Platform) -> None:
        """Its games stay as they are, and go on when it is added again."""
        async with self._files_turn:
            (running,) = (each for each in self._platforms if each.platform is platform)
            self._platforms.remove(running)
            await running.stop()
        self.notify()

    async def with_files_released(self, work: Callable[[], T], only: str = "") -> T:
        """For rewriting logs, on a thread. Channels wait, or the one whose folder has that key."""

        async def run() -> T:
            async with self._files_turn, AsyncExitStack() as released:
                released.callback(self.notify)
                for driver in self.channels.values():
                    if only in ("", driver.folder.key):
                        await released.enter_async_context(driver.files_released())
                return await asyncio.to_thread(work)

        return await asyncio.shield(run())  # The thread would go on, under logs that are open.

    def reconfigure(self, settings: Settings) -> None:
        """A game in play keeps its house rules."""
        self.settings = settings
        for running in self._platforms:
            running.reconfigure(settings)
        self.notify()

    def notify(self) -> None:
        for observer in tuple(self.observers):
            observer()

    def start_task(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """It is cancelled, and waited for, as the runtime closes."""
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(self._note_failure)
        return task

    async def prune(self, keep_days: int, *, latest_only: bool = False) -> None:
        """A channel holds its latest game open, so that one can go only before it is added."""
        now = self.environment.now().wall
        before = now - keep_days * DAY

        def prune_all(live: dict[str, ChannelLog]) -> int:
            count = 0
            for folder in channel_folders(self.environment.data):
                with closing(ChannelLog(folder)) as idle:
                    log = live.get(folder.key, idle)
                    is_idle = log is idle and not latest_only
                    count += prune(
                        log, before=before, now=now, latest_only=latest_only, is_idle=is_idle
                    )
            return count

        try:
            async with self._files_turn:
                live = {each.folder.key: each.files.channel_log for each in self.channels.values()}
                count = await asyncio.to_thread(prune_all, live)
            if count:
                logger.info("Deleted %d games older than %d days.", count, keep_days)
            for driver in self.channels.values():
                driver.submit(Pruned(before))
        except OSError as error:
            logger.warning("Old games could not be deleted: %s", error)

    async def failure(self) -> NoReturn:
        """Raises `Unusable` once every platform has turned the bot away, or what crashed a task."""
        while True:
            error = await self._failures.get()
            if not (
                isinstance(error, Unusable) and any(each.is_usable for each in self._platforms)
            ):
                raise error
            logger.error("%s Carrying on without that platform.", error)

    async def close(self) -> None:
        for driver in self.channels.values():
            driver.stop()  # Else one that cannot have its files back would keep the turn.
        async with self._files_turn:
            platforms, self._platforms = self._platforms, []
        await asyncio.gather(*(running.stop() for running in platforms))
        if tasks := [task for task in self._tasks if task.cancel()]:
            await asyncio.wait(tasks)
        self._threads.shutdown()

    async def _connect(self, running: RunningPlatform, is_on_trial: bool) -> None:
        """A platform that turns the bot away must not end a live game on another."""
        try:
            await _surely_cancellable(running.platform.run(running))
        except Unusable as refusal:
            running.is_usable = False
            for room in running.drivers:
                running.hear(room, Disconnected(refusal.cause, refusal.remedy))
            if is_on_trial:
                logger.error("%s Carrying on without that platform.", refusal)
            else:
                self._failures.put_nowait(refusal)

    def _note_failure(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()):
            self._failures.put_nowait(error)


async def _surely_cancellable(work: Coroutine[Any, Any, None]) -> None:
    """A platform may lose a cancellation that comes as its connection drops, and then redial."""
    task = asyncio.create_task(work)
    try:
        await asyncio.shield(task)
    finally:
        while task.cancel():
            await asyncio.wait([task], timeout=CANCEL_AGAIN_AFTER)
