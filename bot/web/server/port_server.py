"""The ports: one application on each."""

import errno
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from aiohttp import web
from aiohttp.http import HttpProcessingError

from bot.config.web import PUBLIC_PORT
from bot.runtime import addresses
from bot.runtime.live_config import LiveConfig

logger = logging.getLogger(__name__)
_MALFORMED = HttpProcessingError, web.RequestPayloadError
# Such a request is no fault of ours, and the complaint would quote it, key and all.
logger.addFilter(
    lambda record: not (record.exc_info and isinstance(record.exc_info[1], _MALFORMED))
)


class PortServer:
    def __init__(self, app: web.Application, host: str) -> None:
        self._host = host
        self._runner = web.AppRunner(
            app,
            access_log=None,  # It would hold the keys that are in addresses.
            logger=logger,
            auto_decompress=False,  # No body is big enough to need it.
            shutdown_timeout=0.1,
            keepalive_timeout=30,
        )

    async def bind(self, port: int) -> int:
        """The port that it got. Raises OSError, after which another may be tried."""
        if self._runner.server is None:
            await self._runner.setup()
        await web.TCPSite(self._runner, self._host, port).start()
        return int(self._runner.addresses[0][1])

    async def bind_any(self, data: Path, file: str) -> int:
        """The port is remembered in that file, so that OBS or a tunnel finds it again."""
        if remembered := addresses.remembered_port(data, file):
            with suppress(OSError):
                return await self.bind(remembered)
        picked = await self.bind(0)
        addresses.remember_port(data, picked, file)
        return picked

    async def close(self) -> None:
        await self._runner.cleanup()


class PublicServer:
    """For a tunnel. It follows the config, since a free tunnel has a new address every time."""

    def __init__(self, config: LiveConfig, host: str) -> None:
        self.url = ""  # Where mods find it.
        self.problem = ""
        self._config = config
        self._host = host
        self._port: int | None = None
        self._bound: int | None = None
        self._listener: PortServer | None = None

    @property
    def target(self) -> str:
        """What a tunnel should forward to, even before there is one."""
        return addresses.origin(self._host, self._bound or self._port or PUBLIC_PORT)

    @asynccontextmanager
    async def following(self, app_at: Callable[[str], web.Application]) -> AsyncIterator[None]:
        """`app_at` makes the application for a public address."""

        async def follow() -> None:
            settings = self._config.config.web
            wanted = settings.public_url, settings.tunnel_port
            if self.problem or wanted != (self.url, self._port):
                await self._close()
                self.url, self._port = wanted
                addresses.publish_public_url(self._config.config.data, self.url)
                if self._port is not None:
                    await self._open(app_at(self.url), self._port)

        self._config.followers.add(follow)
        try:
            await follow()
            yield
        finally:
            self._config.followers.discard(follow)
            await self._close()

    async def _open(self, app: web.Application, port: int) -> None:
        listener = self._listener = PortServer(app, self._host)
        data, file = self._config.config.data, addresses.PUBLIC_PORT_FILE
        try:
            port = await (listener.bind(port) if port else listener.bind_any(data, file))
        except OSError as error:
            why = explained(error, self._host, port, "public_port")
            self.problem = f"Mods elsewhere cannot connect: {why}."
            logger.warning("%s", self.problem)
        else:
            self._bound = port
            logger.info("Mods' links work through a tunnel that forwards to port %d.", port)

    async def _close(self) -> None:
        listener, self._listener = self._listener, None
        self._bound, self.problem = None, ""
        if listener:
            await listener.close()


def explained(error: OSError, host: str, port: int, key: str) -> str:
    """Cause and remedy. `key` is the setting that names the port."""
    if error.errno in (errno.EADDRINUSE, errno.EACCES):
        return (
            f"port {port} is in use or reserved. "
            f"Close the program that has it, or set another {key} under [web] in the config"
        )
    return f"this computer cannot listen on {host}. Remove host from [web] in the config"
