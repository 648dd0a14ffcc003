"""One nick on one IRC network."""

import asyncio
import logging
import time

from bot.platforms.irc.channel import Channel
from bot.platforms.irc.connection import connect
from bot.platforms.irc.link import Lost
from bot.platforms.irc.network import Network, Patience
from bot.platforms.irc.settings import IrcSettings
from bot.table.room import Listener

log = logging.getLogger(__name__)

_STEADY = 60  # Seconds online after which a loss starts the back-off afresh.


class Irc:
    name = "irc"

    def __init__(self, settings: IrcSettings, patience: Patience | None = None) -> None:
        self._network = Network(settings, patience or Patience())
        self.rooms = tuple(Channel(self._network, name) for name in settings.channels)
        self.budget = self._network.budget

    async def run(self, listener: Listener) -> None:
        network, settings, failures = self._network, self._network.settings, 0
        network.listener = listener
        if settings.tls and not settings.tls_verify:
            log.warning("IRC: tls_verify is off, so anyone on the way could pose as the server.")
        while True:
            dialled_at = time.monotonic()
            try:
                await connect(network, self.rooms)
            except Lost as lost:
                if dialled_at <= (network.welcomed_at or 0) < time.monotonic() - _STEADY:
                    failures = 0
                delay = network.patience.back_off(failures)
                failures += 1
                log.warning(
                    "IRC: no connection to %s port %d (%s). Trying again in %g s.",
                    *(settings.host, settings.port, lost, delay),
                )
                await asyncio.sleep(delay)
