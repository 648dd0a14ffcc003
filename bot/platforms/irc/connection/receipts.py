"""Private messages that have been sent, and may yet turn out not to have arrived.

InspIRCd answers a refused NOTICE with an error. Most servers drop it without a word, as the RFC
tells them to, and there the only sign is that `echo-message` does not repeat it.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from bot.platforms.irc.connection.pings import Pings
from bot.platforms.protocol import RoomEvent, Undelivered


class _Sent(NamedTuple):
    room: str
    person_id: str
    at: float


class Receipts:
    def __init__(
        self, fold: Callable[[str], str], report: Callable[[str, RoomEvent], None]
    ) -> None:
        self._fold = fold
        self._report = report
        self._unconfirmed: dict[str, deque[_Sent]] = {}  # For each nick, the oldest first.

    def sent(self, nick: str, room: str, person_id: str) -> None:
        waiting = self._unconfirmed.setdefault(self._fold(nick), deque())
        waiting.append(_Sent(room, person_id, time.monotonic()))

    def echoed(self, nick: str) -> None:
        if waiting := self._unconfirmed.get(self._fold(nick)):
            waiting.popleft()

    def refused(self, nick: str) -> None:
        self._undelivered(self._unconfirmed.pop(self._fold(nick), ()))

    def clear(self) -> None:
        self._unconfirmed.clear()

    async def keep_expecting_echoes(self, pings: Pings, patience: float) -> None:
        while True:
            before = time.monotonic()
            await asyncio.sleep(patience)
            overdue = any(sent and sent[0].at <= before for sent in self._unconfirmed.values())
            # Without a round trip, a lagging or dead line would pass for a closed inbox.
            if not overdue or await pings.round_trip():
                self._undelivered(self._take(before))

    async def keep_forgetting(self, patience: float) -> None:
        """Where nothing is echoed, a message that has drawn no error has arrived."""
        while True:
            before = time.monotonic()
            await asyncio.sleep(patience)
            self._take(before)

    def _take(self, before: float) -> list[_Sent]:
        taken = []
        for nick, waiting in list(self._unconfirmed.items()):
            while waiting and waiting[0].at <= before:
                taken.append(waiting.popleft())
            if not waiting:
                del self._unconfirmed[nick]
        return taken

    def _undelivered(self, messages: Iterable[_Sent]) -> None:
        for room, person_id in dict.fromkeys((sent.room, sent.person_id) for sent in messages):
            self._report(room, Undelivered(person_id))
