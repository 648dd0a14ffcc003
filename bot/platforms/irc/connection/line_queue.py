"""Lines that the bot sends of its own accord, in order, as the flood limit allows."""

import asyncio

from bot.platforms.irc.connection.transport import Transport


class LineQueue:
    def __init__(self, *, urgent: bool) -> None:
        self._urgent = urgent
        self._unsent: dict[tuple[str, ...], None] = {}  # A set that keeps its order.
        self._added = asyncio.Event()

    def add(self, command: str, target: str, *params: str) -> None:
        self._unsent[command, target, *params] = None
        self._added.set()

    def clear(self) -> None:
        self._unsent.clear()

    async def keep_sending(self, transport: Transport) -> None:
        while True:
            await self._added.wait()
            self._added.clear()
            while self._unsent:
                await transport.turn(urgent=self._urgent)
                self._send(transport, next(iter(self._unsent), None))

    async def flush(self, transport: Transport, target: str) -> None:
        """Send the lines about one channel ahead of the rest."""
        for line in [line for line in self._unsent if line[1] == target]:
            await transport.turn()
            self._send(transport, line)

    def _send(self, transport: Transport, line: tuple[str, ...] | None) -> None:
        # Another sender may have taken it during the wait for a turn.
        if line is not None and line in self._unsent:
            del self._unsent[line]
            transport.write(*line)
            transport.spend()
