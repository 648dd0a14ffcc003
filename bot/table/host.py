"""Runs tables in real time: a task for each, and one for each platform's outbox."""

import asyncio
import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from math import inf
from pathlib import Path

from bot.archive.book import Mint, random_secret
from bot.archive.shelf import Shelf, channel_key
from bot.chat.parser import Parser
from bot.table.bell import Bell
from bot.table.channel import Channel
from bot.table.mailbox import Letter
from bot.table.outbox import Outbox
from bot.table.room import Disconnected, Done, Heard, Platform, Unusable
from bot.table.settings import SystemClock, TableSettings
from bot.table.table import Table
from eventstore import DISK, Disk

logger = logging.getLogger(__name__)
chat_log = logging.getLogger("bot.said")  # Public lines only.

DISK_THREADS = 32  # At 10 ms a sync, room for 3,000 saves a second.
LAST_WORDS = 2.0  # Seconds that waiting messages get when the bot is stopped.


class _Link:
    """One platform: what it hears goes to its tables, and what they say goes out within budget."""

    def __init__(self, platform: Platform, parser: Parser) -> None:
        self.platform = platform
        self.wants = parser.wants
        self.tables: dict[str, Table] = {}
        self.idle = asyncio.Event()
        self._bell = Bell()
        self.outbox = Outbox(platform.budget, self._wake)

    def hear(self, room: str, heard: Heard) -> None:
        self.tables[room].hear(heard)

    async def deliver(self) -> None:
        now = SystemClock.now
        while True:
            letter = self.outbox.take(now())
            if isinstance(letter, Letter):
                outcome = await letter.send()
                self.outbox.settle(letter, outcome, now())
                if isinstance(outcome, Done) and not letter.to:
                    chat_log.info("[%s] %s", letter.mailbox.room.name, letter.text)
                continue
            if letter == inf:
                self.idle.set()
            await self._bell.wait(letter)

    def _wake(self) -> None:
        self.idle.clear()
        self._bell.ring()


class Host:
    def __init__(
        self,
        platforms: Sequence[Platform],
        data: Path,
        settings: TableSettings,
        *,
        mint: Mint = random_secret,
        disk: Disk = DISK,
    ) -> None:
        self.data = data
        self.settings = settings
        self.channels: dict[str, Channel] = {}
        self._links = [_Link(platform, Parser(settings.theme.vocabulary)) for platform in platforms]
        self._usable = len(self._links)
        for link in self._links:
            for room in link.platform.rooms:
                shelf = Shelf(data, channel_key(link.platform.name, room.name), disk)
                table = Table(room, shelf, link.outbox, settings, SystemClock(), mint=mint)
                link.tables[room.name] = table
                self.channels[shelf.channel] = Channel(link.platform.name, table)

    async def run(self) -> None:
        """Until cancelled. Raises `Locked` if another bot has a log, or `Unusable`."""
        with ThreadPoolExecutor(DISK_THREADS, "disk") as disk:
            try:
                for link in self._links:
                    for table in link.tables.values():
                        table.take_up()
                await self._run(disk)
            finally:
                disk.shutdown()
                for channel in self.channels.values():
                    channel.close()

    async def _run(self, disk: ThreadPoolExecutor) -> None:
        tables = [asyncio.create_task(channel.run(disk)) for channel in self.channels.values()]
        wires = [asyncio.create_task(self._connect(link)) for link in self._links]
        wires += [asyncio.create_task(link.deliver()) for link in self._links]
        try:
            done, _ = await asyncio.wait(tables + wires, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
        finally:
            for channel in self.channels.values():
                channel.finish()
            with suppress(TimeoutError):
                async with asyncio.timeout(LAST_WORDS):
                    await asyncio.wait(tables)
                    await asyncio.gather(*(link.idle.wait() for link in self._links))
            for task in tables + wires:
                task.cancel()
            await asyncio.gather(*tables, *wires, return_exceptions=True)

    async def _connect(self, link: _Link) -> None:
        """A platform that turns the bot away must not end a live game on another."""
        try:
            await link.platform.run(link)
        except Unusable as refusal:
            self._usable -= 1
            if not self._usable:
                raise
            logger.error("%s Carrying on without %s.", refusal, link.platform.name)
            for table in link.tables.values():
                table.hear(Disconnected(str(refusal)))
            await asyncio.Event().wait()
