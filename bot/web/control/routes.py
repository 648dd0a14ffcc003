"""The control room, the pages' files and feed, and what the control room asks of the bot."""

import asyncio
from collections.abc import Sequence
from contextlib import nullcontext, suppress

from aiohttp import web

from bot.chat.renderer import Renderer
from bot.chat.theme import Theme
from bot.engine.refusals import Refusal
from bot.projections.chat.narration import why_not
from bot.runtime.captioner import NO_OVERLAY
from bot.runtime.driver import Driver
from bot.runtime.runtime import Runtime
from bot.tasks import Wakeup, alongside
from bot.web import assets
from bot.web.channels import Channels, no_channel
from bot.web.connections import Connections, open_socket, send_updates
from bot.web.control import actions
from bot.web.hello import ControlHello, Hello, ListedChannel, OverlayHello
from bot.web.overlay.look import Look
from bot.web.server.access import VISITOR, Role, Route, Visitor, open_to
from bot.web.server.responses import HttpRefusal, Notices, done_unless, read_json
from bot.web.words import page_theme

SETTLING = 0.5  # Seconds in which a platform that is being replaced comes back.


class Routes:
    def __init__(
        self,
        runtime: Runtime,
        notices: Notices,
        connections: Connections,
        channels: Channels,
        look: Look,
        extras: Sequence[str],
        usual_port: int,
    ) -> None:
        """`extras` names the other pages that are served, for the control room to link to."""
        self._runtime = runtime
        self._notices = notices
        self._connections = connections
        self._channels = channels
        self._look = look
        self._extras = extras
        self._usual_port = usual_port  # Which OBS knows. It may have been taken.

    @property
    def _theme(self) -> Theme:
        return self._runtime.settings.theme

    def table(self) -> list[Route]:
        return [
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
        return self._notices.answer(request, HttpRefusal(200, "lost"))

    async def _control_room(self, request: web.Request) -> web.Response:
        self._channels.asked_for(request)
        return assets.page("control")

    async def _asset(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name not in assets.names():
            raise HttpRefusal(404, "lost")
        return assets.response(name)

    async def _feed(self, request: web.Request) -> web.StreamResponse:
        channel, visitor = self._channels.find_for(request), request[VISITOR]
        if "key" in request.query and visitor.role < Role.MOD:
            return await self._turn_away(request, "no_key")
        if channel is None:
            return await self._turn_away(request, no_channel(visitor))
        if not self._connections.has_room(visitor):
            return await self._turn_away(request, "too_many")
        hello, practice = self._hello(channel, visitor), self._channels.practice_in(channel)
        with (
            self._connections.added(channel, visitor) as page,
            practice.attended() if practice and visitor.is_streamer else nullcontext(),
            alongside(self._hang_up_when_stale(request, channel, hello)),
        ):
            return await send_updates(request, page, hello)

    async def _hang_up_when_stale(
        self, request: web.Request, channel: Driver, hello: Hello
    ) -> None:
        """The page then connects again, and starts afresh with the new channel or settings."""
        visitor, changed = request[VISITOR], Wakeup()
        self._runtime.observers.add(changed.set)
        self._look.observers.add(changed.set)
        try:
            while (
                self._channels.find_for(request) is channel
                and self._hello(channel, visitor) == hello
            ):
                await changed.wait()
                await asyncio.sleep(SETTLING)
        finally:
            self._runtime.observers.discard(changed.set)
            self._look.observers.discard(changed.set)
        if request.transport:
            request.transport.close()

    async def _turn_away(self, request: web.Request, why: str) -> web.StreamResponse:
        """Over the socket, because a page cannot read why a handshake failed."""
        socket = await open_socket(request)
        with suppress(ConnectionError):
            await socket.send_json({"problem": self._notices.text(HttpRefusal(403, why))})
        await socket.close()
        return socket

    def _hello(self, channel: Driver, visitor: Visitor) -> Hello:
        if visitor.role < Role.MOD:
            return OverlayHello(page_theme(self._theme), self._look.for_pages())
        is_practice = self._channels.practice_in
        return ControlHello(
            theme=page_theme(self._theme),
            forms=actions.forms(self._runtime.settings, channel.view.traits),
            channels=[
                ListedChannel(each.key, each.name, each.platform, is_practice(each) is not None)
                for each in self._channels.seen_by(visitor)
            ],
            channel=channel.key,
            role="streamer" if visitor.is_streamer else "mod",
            name=visitor.person.name,
            extras=self._extras if visitor.is_streamer else [],
            usual_port=self._usual_port if visitor.is_streamer else 0,
            no_overlay=NO_OVERLAY,
        )

    async def _action(self, request: web.Request) -> web.Response:
        action = await read_json(request, actions.Action)
        channel = self._channels.asked_for(request)
        practice, person = self._channels.practice_in(channel), request[VISITOR].person
        try:
            problem = await actions.perform(action, channel, practice, person)
        except Refusal as refusal:
            problem = Renderer(self._theme).render(why_not(refusal))
        return done_unless(problem)
