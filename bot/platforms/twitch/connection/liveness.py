"""Whether an EventSub connection is alive. A client may not send on one, so frames must tell.

A frame is timed when it is read, which is when it arrived only if the process was running. After
a freeze or a laptop's sleep, what waited in the buffer looks new, though the connection may have
died long ago. So such stalls are watched for, and frames read just after one prove nothing.
"""

import asyncio
import math
from time import monotonic, time
from typing import NoReturn

from bot.platforms.protocol import Done, Outcome, Retry
from bot.platforms.twitch.connection.faults import Fault
from bot.platforms.twitch.connection.timing import TwitchTiming

SILENCE_CHECKS = 10
QUIET_TURNS = 10  # Of the event loop. A frame takes three or so to get from socket to listener.


class Liveness:
    def __init__(self, timing: TwitchTiming) -> None:
        self._timing = timing
        self._frames = 0
        self._last_frame = -math.inf
        self._trusted_from = -math.inf
        self._last_running = monotonic(), time()
        self._has_ended = False
        self._changed = asyncio.Event()

    def note_frame(self) -> None:
        self._frames += 1
        self._last_frame = monotonic()
        self._changed.set()

    def end(self) -> None:
        self._has_ended = True
        self._changed.set()

    async def watch(self) -> NoReturn:
        """Raises `Fault` when the connection has gone silent."""
        self._last_running = monotonic(), time()
        # Counting checks, not seconds, keeps a stall from passing for a silent server.
        quiet = 0
        while quiet < SILENCE_CHECKS:
            frames = self._frames
            await asyncio.sleep(self._timing.silence / SILENCE_CHECKS)
            self._notice_stall()
            quiet = quiet + 1 if self._frames == frames else 0
        raise Fault("Twitch has gone silent")

    async def prove(self) -> Outcome:
        """`Done` once a frame has come lately, and all that has come has been dealt with."""
        try:
            async with asyncio.timeout(self._timing.stall + self._timing.silence):
                while True:
                    await self._read_all()
                    if self._has_ended:
                        return Retry("the connection to Twitch was lost")
                    if self._has_fresh_frame():
                        return Done()
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            return Retry("the connection to Twitch has not proved alive")

    async def _read_all(self) -> None:
        quiet = 0
        while quiet < QUIET_TURNS:
            frames = self._frames
            await asyncio.sleep(0)
            quiet = quiet + 1 if self._frames == frames else 0

    def _has_fresh_frame(self) -> bool:
        self._notice_stall()
        return self._last_frame >= max(self._trusted_from, monotonic() - self._timing.fresh)

    def _notice_stall(self) -> None:
        # By both clocks: the monotonic one may stand still while a laptop sleeps.
        before, self._last_running = self._last_running, (monotonic(), time())
        gap = max(abs(now - then) for now, then in zip(self._last_running, before, strict=True))
        if gap > self._timing.silence / SILENCE_CHECKS + self._timing.stall:
            self._trusted_from = monotonic() + self._timing.stall
