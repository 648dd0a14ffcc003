"""The runtime on an event loop whose clock skips every wait: for scripts, tests and benchmarks."""

import asyncio
import selectors
from collections.abc import Callable
from dataclasses import replace
from math import inf, ulp
from typing import Any, TypeVar

from bot.channel.inputs import Now
from bot.channel.settings import Settings
from bot.platforms.protocol import Platform
from bot.runtime.driver import Driver
from bot.runtime.environment import Environment
from bot.runtime.runtime import Runtime

T = TypeVar("T")

_SLACK = 1e-4  # Sums of tenths fall a hair short.


class VirtualRuntime:
    """For callers that are not coroutines. Nothing runs between two calls."""

    def __init__(self, environment: Environment, settings: Settings, start: float) -> None:
        self.loop = VirtualLoop(start)
        self.runtime = Runtime(replace(environment, now=self.loop.now), settings)
        self._failure = self.loop.create_task(self.runtime.failure())

    def add(self, platform: Platform) -> list[Driver]:
        try:
            return self.loop.run_until_complete(self.runtime.add(platform))
        except BaseException:
            self.close()
            raise

    def advance(self, seconds: float = 0) -> None:
        self.loop.advance(seconds)
        if self._failure.done():
            self._failure.result()

    def close(self) -> None:
        if not self.loop.is_closed():
            self._failure.cancel()
            self.loop.run_until_complete(self.runtime.close())
            self.loop.advance()
            self.loop.close()


class VirtualLoop(asyncio.SelectorEventLoop):
    """Time moves only when nothing is ready to run. It has no sockets and no threads."""

    def __init__(self, start: float) -> None:
        self.start = start  # The Unix time at which `time()` is 0.
        self._time = 0.0
        self._until = inf
        super().__init__(_Selector(self._idle))

    def time(self) -> float:
        return self._time

    def wall(self) -> float:
        return self.start + self._time

    def now(self) -> Now:
        return Now(self._time, self.wall())

    def advance(self, seconds: float = 0) -> None:
        """Run all that is due in that time."""
        self._until = self._time + seconds
        try:
            self.run_forever()
        finally:
            self._until = inf

    def skip(self, seconds: float) -> None:
        """Let time pass with nothing run, as in a process that is busy or frozen."""
        self._time += seconds
        # Else a timer that is due can be lost in the rounding, once the time is large.
        self._clock_resolution = max(1e-9, 2 * ulp(self._time))

    def run_in_executor(  # type: ignore[override]
        self, executor: Any, func: Callable[..., T], *args: Any
    ) -> asyncio.Future[T]:
        done: asyncio.Future[T] = self.create_future()
        try:
            done.set_result(func(*args))
        except Exception as error:
            done.set_exception(error)
        return done

    def _idle(self, timeout: float | None) -> None:
        if timeout is not None and self._time + timeout <= self._until + _SLACK:
            self.skip(timeout)
        elif self._until == inf:
            raise RuntimeError("the virtual loop waits for something that can never happen")
        else:
            self.skip(max(0, self._until - self._time))
            self.stop()


class _Selector(selectors.SelectSelector):
    def __init__(self, idle: Callable[[float | None], None]) -> None:
        super().__init__()
        self._idle = idle

    def select(self, timeout: float | None = None) -> list[Any]:
        if timeout != 0:
            self._idle(timeout)
        return []
