"""Running jobs side by side, and waiting for them."""

import asyncio
from collections.abc import Awaitable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from math import inf
from typing import Any, TypeVar

T = TypeVar("T")

# Seconds. A shorter timer counts as due at once, so a virtual clock would never get past it.
_LEAST = 1e-6


async def race(*jobs: Coroutine[Any, Any, object]) -> None:
    """Until one ends or raises. A TaskGroup may lose a Ctrl-C that comes just then."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        await next(asyncio.as_completed(tasks))
    finally:
        await cancel(*tasks)


async def cancel(*tasks: asyncio.Task[Any]) -> None:
    """Returns once they have ended, however they do."""
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


@contextmanager
def alongside(job: Coroutine[Any, Any, T]) -> Iterator[asyncio.Task[T]]:
    """It is cancelled as the block ends."""
    task = asyncio.create_task(job)
    try:
        yield task
    finally:
        task.cancel()


async def within(seconds: float | None, work: Awaitable[T]) -> T | None:
    """None if it takes longer."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            return await work
    return None


class Wakeup:
    """Sleep until a time, or until woken."""

    def __init__(self) -> None:
        self._woken = asyncio.Event()
        self.set = self._woken.set

    async def wait(self, seconds: float = inf) -> None:
        if seconds <= 0 or self._woken.is_set():
            await asyncio.sleep(0)
        elif seconds == inf:
            await self._woken.wait()
        else:
            timer = asyncio.get_running_loop().call_later(max(seconds, _LEAST), self.set)
            try:
                await self._woken.wait()
            finally:
                timer.cancel()
        self._woken.clear()
