"""Slowing down wrong keys.

Behind a tunnel everyone has the same address, so they are counted together. A right key is never
held up, or a stranger could lock the mods out.
"""

import asyncio
import time
from collections import deque

FREE = 5  # Wrong keys a minute that are answered at once, as an old link's will be.
STEP = 0.05  # Seconds that each further one adds,
MOST_DELAY = 2.0  # up to this.
MOST_WAITING = 50

_MINUTE = 60


class WrongKeys:
    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=1000)
        self._waiting = 0

    async def wait(self) -> bool:
        """False, at once, if too many are waiting already."""
        delay = self.delay(time.monotonic())
        if self._waiting >= MOST_WAITING:
            return False
        self._waiting += 1
        try:
            await asyncio.sleep(delay)
        finally:
            self._waiting -= 1
        return True

    def delay(self, now: float) -> float:
        """Counts one more."""
        self._times.append(now)
        while self._times[0] <= now - _MINUTE:
            self._times.popleft()
        return min(MOST_DELAY, max(0, len(self._times) - FREE) * STEP)
