"""The event loop that Sixshot serves on, and stopping it cleanly.

On Windows, asyncio closes a listening socket for good when a connection is reset before it is
accepted (python/cpython#93821). Its other loop has no such fault, but fails beyond 512 sockets.
"""

import asyncio
import signal
import socket
import sys
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")

PAUSE = 0.01  # Seconds after a failed accept, lest a lasting fault take the whole processor.


def run_until_stopped(main: Coroutine[Any, Any, None]) -> None:
    """Ctrl-C and SIGTERM cancel `main`, once, and count as a normal end."""

    async def supervise() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.create_task(main)

        def stop() -> None:
            if not task.cancelling():
                task.cancel()

        for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
            if number := getattr(signal, name, None):
                # Not loop.add_signal_handler, which Windows lacks.
                signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
        with suppress(asyncio.CancelledError):
            await task

    with asyncio.Runner(loop_factory=_new_event_loop) as runner:
        runner.run(supervise())


def _new_event_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        loop = asyncio.ProactorEventLoop(_Proactor())
        loop.set_exception_handler(report_unless_hung_up)
        return loop
    return asyncio.new_event_loop()


async def next_connection(
    accept: Callable[[socket.socket], Awaitable[T]], listener: socket.socket
) -> T:
    """Outlasts every error but a closed listener, since a reset comes as one of many."""
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
        await asyncio.sleep(PAUSE)


def report_unless_hung_up(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """asyncio's own accepting and closing would print a traceback for each reset connection."""
    culprit = repr(context.get("future") or context.get("handle"))
    is_asyncios = "accept_coro" in culprit or "_call_connection_lost" in culprit
    if not (is_asyncios and isinstance(context.get("exception"), OSError)):
        loop.default_exception_handler(context)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.create_task(next_connection(super().accept, listener))
