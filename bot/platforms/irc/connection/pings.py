"""Round trips to the server. A PONG proves the line alive, and every earlier line read."""

import asyncio
from itertools import count

from bot.platforms.irc.connection.transport import Transport
from bot.tasks import within


class Pings:
    """Those who ask together share a PING. One that has already left serves no later asker."""

    def __init__(self) -> None:
        self._askers: list[asyncio.Future[bool]] = []
        self._wanted = asyncio.Event()
        self._answered = asyncio.Event()
        self._token = ""

    async def round_trip(self) -> bool:
        answer: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._askers.append(answer)
        self._wanted.set()
        return await answer

    def ponged(self, token: str) -> None:
        if token == self._token:
            self._answered.set()

    def disconnected(self) -> None:
        self._tell(len(self._askers), False)

    async def keep_pinging(self, transport: Transport, *, gap: float, patience: float) -> None:
        """Sends at most one PING in `gap` seconds, and waits `patience` for each PONG."""
        now = asyncio.get_running_loop().time
        for number in count():
            await self._wanted.wait()
            self._wanted.clear()
            self._askers = [asker for asker in self._askers if not asker.done()]
            if served := len(self._askers):
                sent_at = now()
                self._tell(served, await self._ping(transport, f"probe{number}", patience))
                await asyncio.sleep(sent_at + gap - now())

    async def _ping(self, transport: Transport, token: str, patience: float) -> bool:
        self._token = token
        self._answered.clear()
        # It goes ahead of waiting messages, which could starve it, and they wait the longer.
        transport.write("PING", token)
        transport.spend()
        await within(patience, self._answered.wait())
        return self._answered.is_set()

    def _tell(self, served: int, alive: bool) -> None:
        for asker in self._askers[:served]:
            if not asker.done():
                asker.set_result(alive)
        del self._askers[:served]
