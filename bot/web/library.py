"""Logs read for the control room, on one thread of their own so that no table waits for them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from bot.archive.shelf import Shelf, load
from bot.chat.theme import Theme
from bot.web.frames import Data
from bot.web.reel import reel, summary
from eventstore import LogError

T = TypeVar("T")

GAMES_ON_A_PAGE = 10


class Library:
    def __init__(self, theme: Theme) -> None:
        self._thread = ThreadPoolExecutor(1, "library")
        # A log only grows, so its size and identity say whether what was read still holds.
        self._reel = lru_cache(2)(lambda path, _stat: reel(load(path), theme))
        self._summary = lru_cache(200)(lambda path, _stat: summary(load(path), theme))

    async def reel(self, shelf: Shelf, number: int) -> list[Data]:
        """Raises LogError or OSError."""
        path = shelf.path(number)
        return await self.aside(lambda: self._reel(path, shelf.disk.stat(path)))

    async def games(self, shelf: Shelf, before: int | None) -> Data:
        """The newest first."""

        def read() -> Data:
            numbers = [n for n in reversed(shelf.numbers()) if before is None or n < before]
            page = numbers[:GAMES_ON_A_PAGE]
            games = [{"number": n, **self._line(shelf, shelf.path(n))} for n in page]
            return {"games": games, "more": len(numbers) > len(page)}

        return await self.aside(read)

    async def aside(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _line(self, shelf: Shelf, path: Path) -> Data:
        try:
            return self._summary(path, shelf.disk.stat(path))
        except (LogError, OSError):
            return {"unreadable": True}
