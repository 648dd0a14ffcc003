"""Running jobs side by side."""

import asyncio
from collections.abc import Coroutine
from typing import Any


async def race(*jobs: Coroutine[Any, Any, None]) -> None:
    """Until one ends or raises. A TaskGroup may lose a Ctrl-C that comes just then."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        await next(asyncio.as_completed(tasks))
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
