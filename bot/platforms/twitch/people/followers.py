"""Who follows a channel.

Twitch tells of one person in a request, or lists a hundred. So a few are asked about singly, and a
raid is answered from the whole list when that takes fewer requests. Only a yes is remembered,
since someone who is turned away may follow and try again at once.
"""

import asyncio
import logging
import math
from collections.abc import Awaitable, Iterable
from itertools import islice
from typing import Protocol

from bot.platforms.twitch.connection.faults import Fault
from bot.platforms.twitch.connection.lookups import IDS_AT_ONCE, FollowerPage
from bot.platforms.twitch.memory import Recent
from bot.tasks import within

log = logging.getLogger(__name__)

# Of an account's 800 requests a minute this takes 580 at most, and chat can take 200.
BURST, PER_SECOND = 100, 8
AT_ONCE = 10
PATIENCE = 60.0  # Seconds in the queue, after which the answer is of no use.
RETRY_AFTER = 2.0
TRIES = 3
REMEMBERED, REMEMBERED_FOR = 100_000, 3600.0


class Ask(Protocol):
    def __call__(self, **narrowed: str) -> Awaitable[FollowerPage]: ...


class RequestLimit:
    """A burst, then a steady rate. One account's channels share it."""

    def __init__(self) -> None:
        self._rested_at = -math.inf  # When the whole burst is available again.

    async def turn(self) -> None:
        now = asyncio.get_running_loop().time()
        self._rested_at = max(self._rested_at, now) + 1 / PER_SECOND
        await asyncio.sleep(self._rested_at - BURST / PER_SECOND - now)


class Followers:
    def __init__(self, ask: Ask, limit: RequestLimit) -> None:
        self._ask = ask
        self._limit = limit
        self._known = Recent[str](REMEMBERED)
        self._waiting: dict[str, asyncio.Future[bool | None]] = {}
        self._pages = 1  # In the whole list, as last told.
        self._worker: asyncio.Task[None] | None = None

    async def follows(self, person_id: str) -> bool | None:
        """None if Twitch would not say in time."""
        if person_id in self._known:
            return True
        answer = self._waiting[person_id] = asyncio.Future[bool | None]()
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        try:
            return await within(PATIENCE, answer)
        finally:
            if self._waiting.get(person_id) is answer:
                del self._waiting[person_id]

    def close(self) -> None:
        if self._worker:
            self._worker.cancel()

    async def _work(self) -> None:
        failures = 0
        while self._waiting:
            try:
                await (self._read_list() if self._is_list_quicker() else self._ask_singly())
                failures = 0
            except Fault as fault:
                failures += 1
                if fault.passing and failures < TRIES:
                    await asyncio.sleep(RETRY_AFTER)
                else:
                    log.warning("Twitch would not say who follows: %s", fault)
                    self._answer(self._waiting, None)

    def _is_list_quicker(self) -> bool:
        return len(self._waiting) > max(self._pages, AT_ONCE)

    async def _ask_singly(self) -> None:
        async def ask_about(person_id: str) -> None:
            await self._request(user_id=person_id)
            self._answer([person_id], False)

        asking = map(ask_about, islice(self._waiting, AT_ONCE))
        for error in filter(None, await asyncio.gather(*asking, return_exceptions=True)):
            raise error

    async def _read_list(self) -> None:
        """Whoever asks after this begins may have followed since, and so waits for the next."""
        asked = [*self._waiting]
        page = await self._request()
        while page.cursor and page.ids:
            if self._pages >= len(asked) or not self._waiting:
                return
            page = await self._request(after=page.cursor)
        self._answer(asked, False)

    async def _request(self, **narrowed: str) -> FollowerPage:
        """Everyone whom it shows to follow is told so."""
        await self._limit.turn()
        page = await self._ask(**narrowed)
        if "user_id" not in narrowed:
            self._pages = math.ceil(page.total / IDS_AT_ONCE)
        for person_id in page.ids:
            self._known.add(person_id, REMEMBERED_FOR)
        self._answer(page.ids, True)
        return page

    def _answer(self, people: Iterable[str], follows: bool | None) -> None:
        for person_id in [*people]:
            if (answer := self._waiting.pop(person_id, None)) and not answer.done():
                answer.set_result(follows)
