"""Runs one table in real time, with its disk work and errands off the event loop."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from math import inf
from typing import Any

from bot.chat.parser import Typed
from bot.games.game import Command
from bot.table.bell import Bell
from bot.table.inputs import THE_HOST, Asked, Counted, Served
from bot.table.room import Person
from bot.table.table import Table
from bot.table.warden import Order


class Channel:
    """A running table, as those outside it may use it."""

    def __init__(self, platform: str, table: Table) -> None:
        self.platform = platform
        self.name = table.room.name
        self.shelf = table.series.shelf
        self.key = self.shelf.channel
        self.watchers: set[Callable[[], None]] = set()  # Called after every step; must not block.
        self._table = table
        self._lock = asyncio.Lock()
        self._bell = Bell()
        self._closing = False
        self._errands: set[asyncio.Task[None]] = set()
        table.wake = self._bell.ring

    @asynccontextmanager
    async def settled(self) -> AsyncIterator[Table]:
        """The table, with nothing unsaved in it. It waits for you: look, and do not await."""
        async with self._lock:
            yield self._table

    async def ask(
        self, command: Typed | Command, *, person: Person = THE_HOST, mark: str | None = None
    ) -> str:
        """Have a command carried out. Returns why it was not, or nothing."""
        answer: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._table.hear(Asked(command, answer.set_result, person, mark))
        return await asyncio.shield(answer)

    async def run(self, disk: ThreadPoolExecutor) -> None:
        table, loop = self._table, asyncio.get_running_loop()
        while not self._closing:
            async with self._lock:
                table.step()
                if table.unsaved:
                    await loop.run_in_executor(disk, table.save)
                table.speak()
            until_order = inf if table.offline else self._send_errands()
            for watcher in tuple(self.watchers):
                watcher()
            await self._bell.wait(min(table.due - table.clock.now(), until_order))

    def finish(self) -> None:
        """Stop once the step in hand is saved."""
        self._closing = True
        self._bell.ring()

    def close(self) -> None:
        for errand in self._errands:
            errand.cancel()
        self._table.close()

    def _send_errands(self) -> float:
        """Start what would hold up the queue. Returns the seconds until there may be more."""
        table = self._table
        if count := table.desk.scorer.errand():
            self._start(self._count(count))
        if order := table.next_order():
            self._start(self._serve(order))
        return table.warden.due - table.clock.wall()

    def _start(self, errand: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(errand)
        self._errands.add(task)
        task.add_done_callback(self._errands.discard)

    async def _count(self, count: Callable[[], Counted]) -> None:
        self._table.hear(await asyncio.to_thread(count))

    async def _serve(self, order: Order) -> None:
        self._table.hear(Served(await order.serve(self._table.room)))
