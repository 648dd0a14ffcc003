"""Stopping cleanly."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from bot.cli.event_loop import new_event_loop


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

    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(supervise())
