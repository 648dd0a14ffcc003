"""The overlay's page, and the two ways in which it waits for a bot that has not started."""

from aiohttp import web

from bot.web import assets
from bot.web.channels import Channels
from bot.web.server.access import VISITOR, Role, Route, open_to
from bot.web.server.responses import HttpRefusal

# OBS adds its Custom CSS inline or as a data: address, and that may name fonts and pictures
# elsewhere. This page holds no key. Scripts stay its own, and only the bot's pages may frame it.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline' data: https:; "
    "img-src 'self' data: https:; font-src data: https:; media-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)


class OverlayRoutes:
    def __init__(self, channels: Channels) -> None:
        self._channels = channels

    def table(self) -> list[Route]:
        return open_to(
            Role.ANYONE,
            web.get("/overlay", self._page),
            web.get("/overlay_worker.js", self._worker),  # It can serve only pages beside it.
            web.get("/running.svg", self._sign_of_life),
        )

    async def _page(self, request: web.Request) -> web.Response:
        if request[VISITOR].role is Role.MOD:
            raise HttpRefusal(403, "streamer_only")
        if "sample" not in request.query:
            self._channels.asked_for(request)
        return assets.page("overlay", {"Content-Security-Policy": _POLICY})

    async def _worker(self, _request: web.Request) -> web.Response:
        return assets.response("overlay/worker.js")

    async def _sign_of_life(self, _request: web.Request) -> web.Response:
        """All that a page from elsewhere can learn: that the bot is up."""
        return assets.response("icon.svg", {"Cross-Origin-Resource-Policy": "cross-origin"})
