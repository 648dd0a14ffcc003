"""The control room, the pages' files and feed, and what the control room asks of the bot."""

import asyncio
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass

from aiohttp import web

from bot.chat.renderer import Renderer
from bot.chat.theme import Theme
from bot.engine.refusals import Refusal
from bot.projections.chat.narration import why_not
from bot.runtime.driver import Driver
from bot.runtime.overlay_gate import NO_OVERLAY
from bot.runtime.runtime import Runtime
from bot.tasks import Wakeup, alongside
from bot.web import assets
from bot.web.channels import Channels, no_channel
from bot.web.connections import Connections, open_socket, send_updates
from bot.web.control import actions
from bot.web.hello import ControlHello, Hello, ListedChannel, OverlayHello
from bot.web.overlay.look import Look
from bot.web.server.access import VISITOR, Role, Route, Visitor, open_to
from bot.web.server.responses import HttpRefusal, done_unless, notice, read_json
from bot.web.words import page_theme, streamers_page_theme

SETTLING = 0.5  # Seconds in which a platform that is being replaced comes back.


@dataclass(frozen=True)
class Routes:
    runtime: Runtime
    connections: Connections
    channels: Channels
    look: Look
    extras: Sequence[str]  # The other pages that are served, for the control room to link to.
    usual_port: int  # Which OBS knows. It may have been taken.

    @property
    def _theme(self) -> Theme:
        return self.runtime.settings.theme

    def table(self) -> list[Route]:
        pages = (web.get(f"/control/{name}", self._page) for name in ("look", *self.extras))
        return [
            *open_to(Role.STREAMER, *pages),
            *open_to(
                Role.ANYONE,
                web.get("/", self._home),
                web.get("/static/{name:.+}", self._asset),
                web.get("/feed", self._feed),
            ),
            *open_to(
                Role.MOD,
                web.get("/control", self._control_room),
                web.post("/api/actions", self._action),
            ),
        ]

    async def _home(self, request: web.Request) -> web.Response:
        return notice(request, self._theme, HttpRefusal(200, "lost"))

    async def _control_room(self, request: web.Request) -> web.Response:
        self.channels.asked_for(request)
        return assets.page("control", self._theme)

    async def _page(self, request: web.Request) -> web.Response:
        return assets.page(request.url.name, self._theme)

    async def _asset(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name not in assets.names():
            raise HttpRefusal(404, "lost")
        return assets.response(name)

    async def _feed(self, request: web.Request) -> web.StreamResponse:
        channel, visitor = self.channels.find_for(request), request[VISITOR]
        if "key" in request.query and visitor.role < Role.MOD:
            return await self._turn_away(request, "no_key")
        if channel is None:
            return await self._turn_away(request, no_channel(visitor))
        if not self.connections.has_room(visitor):
            return await self._turn_away(request, "too_many")
        hello, practice = self._hello(channel, visitor), self.channels.practice_in(channel)
        on_stream = request.query.get("on_stream") != "0"
        with (
            self.connections.added(channel, visitor, on_stream) as page,
            practice.attended() if practice and visitor.is_streamer else nullcontext(),
            alongside(self._hang_up_when_stale(request, channel, hello)),
        ):
            return await send_updates(request, page, hello)

    async def _hang_up_when_stale(
        self, request: web.Request, channel: Driver, hello: Hello
    ) -> None:
        """The page then connects again, and starts afresh with the new channel or settings."""
        visitor, source, changed = request[VISITOR], channel.view.source, Wakeup()
        self.runtime.observers.add(changed.set)
        try:
            while (
                self.channels.find_for(request) is channel
                and channel.view.source is source
                and self._hello(channel, visitor) == hello
            ):
                await changed.wait()
                await asyncio.sleep(SETTLING)
        finally:
            self.runtime.observers.discard(changed.set)
        if request.transport:
            request.transport.close()

    async def _turn_away(self, request: web.Request, why: str) -> web.StreamResponse:
        """Over the socket, because a page cannot read why a handshake failed."""
        socket = await open_socket(request)
        problem = Renderer(self._theme).render(HttpRefusal(403, why).line)
        with suppress(ConnectionError):
            await socket.send_json({"problem": problem})
        await socket.close()
        return socket

    def _hello(self, channel: Driver, visitor: Visitor) -> Hello:
        if visitor.role < Role.MOD:
            return OverlayHello(page_theme(self._theme), self.look.for_pages())
        is_practice = self.channels.practice_in
        return ControlHello(
            theme=streamers_page_theme(self._theme),
            forms=actions.forms(self.runtime.settings, channel.view.traits),
            channels=[
                ListedChannel(each.key, each.name, each.platform, is_practice(each) is not None)
                for each in self.channels.seen_by(visitor)
            ],
            channel=channel.key,
            role="streamer" if visitor.is_streamer else "mod",
            name=visitor.person.name,
            extras=self.extras if visitor.is_streamer else [],
            usual_port=self.usual_port if visitor.is_streamer else 0,
            no_overlay=NO_OVERLAY,
        )

    async def _action(self, request: web.Request) -> web.Response:
        action = await read_json(request, actions.Action)
        channel = self.channels.asked_for(request)
        practice, person = self.channels.practice_in(channel), request[VISITOR].person
        try:
            problem = await actions.perform(action, channel, practice, person)
        except Refusal as refusal:
            problem = Renderer(self._theme.for_streamer).render(why_not(refusal))
        return done_unless(problem)
