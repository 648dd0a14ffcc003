import asyncio


class Bell:
    """Sleep until a time, or until rung."""

    def __init__(self) -> None:
        self._rung = asyncio.Event()
        self.ring = self._rung.set

    async def wait(self, seconds: float) -> None:
        if seconds <= 0 or self._rung.is_set():
            await asyncio.sleep(0)
        else:
            loop = asyncio.get_running_loop()
            timer = loop.call_later(min(seconds, 3600), self.ring)
            try:
                await self._rung.wait()
            finally:
                timer.cancel()
        self._rung.clear()
