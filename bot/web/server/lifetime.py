"""Starting and stopping the pages' server. Whatever goes wrong here, the games go on."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import chain
from pathlib import Path

from aiohttp import web

from bot.config.web import WebSettings
from bot.runtime import addresses
from bot.runtime.addresses import ControlKey, Links
from bot.runtime.invites import Invites
from bot.runtime.live_config import LiveConfig
from bot.runtime.practice import Practice
from bot.runtime.runtime import Runtime
from bot.web.api.routes import ApiRoutes
from bot.web.channels import Channels
from bot.web.connections import Connections
from bot.web.control.game_routes import GameRoutes
from bot.web.control.invite_routes import InviteRoutes
from bot.web.control.routes import Routes
from bot.web.log_reader import LogReader
from bot.web.overlay.look import Look
from bot.web.overlay.look_routes import LookRoutes
from bot.web.overlay.overlay_routes import OverlayRoutes
from bot.web.server.access import Role, open_to
from bot.web.server.guard import Guard, LocalPort, PublicPort
from bot.web.server.port_server import PortServer, explained
from bot.web.server.public_server import PublicServer
from bot.web.settings.settings_routes import SettingsRoutes
from bot.web.settings.setup_routes import SetupRoutes
from bot.web.settings.upkeep_routes import UpkeepRoutes

logger = logging.getLogger(__name__)


@asynccontextmanager
async def serving(
    runtime: Runtime,
    settings: WebSettings,
    *,
    config: LiveConfig | None = None,
    practice: Practice | None = None,
    on_quit: Callable[[], None] | None = None,
) -> AsyncIterator[Links | None]:
    """Gives None if there are no pages.

    With a `config` there are settings and mods' links, and with `on_quit` too, set-up and Quit.
    """
    if not settings.enabled:
        yield None
        return
    data = runtime.environment.data
    key, invites = ControlKey(data), Invites(data)
    channels, reader = Channels(runtime, practice), LogReader()
    connections = Connections(reader, practice.player if practice else None)
    setup = SetupRoutes(runtime, config, on_quit) if config and on_quit else None
    settings_routes = config and SettingsRoutes(runtime, config, has_setup=setup is not None)
    extras = {"settings": settings_routes.table()} if settings_routes else {}
    extras |= {"setup": setup.table()} if setup else {}

    def application(port: LocalPort | PublicPort) -> web.Application:
        return Guard(port, invites, runtime).application(routes)

    public = config and PublicServer(
        config, settings.host, lambda url: application(PublicPort(url))
    )
    look = await asyncio.to_thread(Look, data)
    usual_port = addresses.first_port(settings, data)
    routes = [
        *Routes(runtime, connections, channels, look, [*extras], usual_port).table(),
        *OverlayRoutes(runtime, channels, config, settings.host).table(),
        *LookRoutes(runtime, look).table(),
        *GameRoutes(reader, connections, channels).table(),
        *ApiRoutes(channels).table(),
        *(InviteRoutes(invites, config, public).table() if config and public else ()),
        *(UpkeepRoutes(runtime, key).table() if config else ()),
        *open_to(Role.STREAMER, *chain(*extras.values())),
    ]

    local = PortServer(application(LocalPort(settings.host, key)), settings.host)
    async with AsyncExitStack() as running:
        running.callback(reader.close)
        if setup:
            running.push_async_callback(setup.close)
        running.push_async_callback(local.close)
        port = await _listen(local, settings, data, or_spare=practice is not None)
        if port and public:
            await running.enter_async_context(public.following())
        yield Links(addresses.origin(settings.host, port), key.value) if port else None


async def _listen(server: PortServer, settings: WebSettings, data: Path, *, or_spare: bool) -> int:
    """The port that it got, or 0."""
    port = addresses.first_port(settings, data)
    try:
        if not (port and or_spare):
            if settings.port:
                return await server.bind(port)
            return await server.bind_any(data, addresses.PORT_FILE)
        with suppress(OSError):
            return await server.bind(port)
        spare = await server.bind_any(data, addresses.SPARE_PORT_FILE)
        logger.warning("Port %d is taken, so the pages are on port %d for now.", port, spare)
        return spare
    except OSError as error:
        logger.warning(
            "No overlay or control room: %s, then start again. Games in chat work as usual.",
            explained(error, settings.host, port, "port"),
        )
        return 0
