"""What is served at each address."""

from collections.abc import Awaitable
from contextlib import suppress

import msgspec
from aiohttp import web

from bot.chat.lines import Line
from bot.chat.narrator import why_not
from bot.chat.voice import Voice
from bot.games.game import Refusal
from bot.table.channel import Channel
from bot.table.host import Host
from bot.table.room import Person
from bot.web import assets, orders
from bot.web.export import replay_page
from bot.web.frames import Data
from bot.web.gallery import Gallery, keep_posted, open_socket
from bot.web.guard import Guard
from bot.web.library import Library
from bot.web.words import look
from eventstore import LogError

_GAME = r"/api/games/{number:[1-9][0-9]{0,8}}"


class Routes:
    def __init__(self, host: Host, guard: Guard, library: Library, player: Person | None) -> None:
        self._channels = host.channels
        self._theme = host.settings.theme
        self._guard = guard
        self._library = library
        self._player = player
        self._gallery = Gallery(player)

    def table(self) -> list[web.RouteDef]:
        return [
            web.get("/overlay", self._page),
            web.get("/control", self._page),
            web.get("/static/{name:.+}", self._asset),
            web.get("/feed", self._feed),
            web.post("/api/orders", self._order),
            web.get("/api/games", self._games),
            web.get(_GAME, self._reel),
            web.get(f"{_GAME}/export", self._export),
            web.post(f"{_GAME}/replay", self._replay),
            web.delete("/api/replay", self._stop_replay),
            web.get("/{anything:.*}", self._lost),
        ]

    async def _page(self, request: web.Request) -> web.Response:
        if self._find(request) is None:
            return self._guard.notice(404, "no_channel")
        return _file(f"{request.path[1:]}.html")

    async def _asset(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        return _file(name) if name in assets.names() else await self._lost(request)

    async def _lost(self, request: web.Request) -> web.Response:
        return self._guard.notice(200 if request.path == "/" else 404, "lost")

    async def _feed(self, request: web.Request) -> web.StreamResponse:
        channel, trusted = self._find(request), self._guard.has_key(request)
        if "key" in request.query and not trusted:
            return await self._turn_away(request, "no_key")
        if channel is None:
            return await self._turn_away(request, "no_channel")
        if not self._gallery.has_room(trusted=trusted):
            return await self._turn_away(request, "too_many")
        with self._gallery.seated(channel, trusted=trusted) as page:
            hello = look(self._theme) | (await self._welcome(channel) if trusted else {})
            return await keep_posted(request, page, hello)

    async def _turn_away(self, request: web.Request, why: str) -> web.StreamResponse:
        """Over the socket, because a page cannot read why a handshake failed."""
        socket = await open_socket(request)
        with suppress(ConnectionError):
            await socket.send_json({"problem": self._say(f"notice.{why}")})
        await socket.close()
        return socket

    async def _welcome(self, channel: Channel) -> Data:
        async with channel.settled() as table:
            forms = orders.forms(table)
        channels = [
            {"key": each.key, "name": each.name, "platform": each.platform}
            for each in self._channels.values()
        ]
        return {"forms": forms, "channels": channels, "channel": channel.key}

    async def _order(self, request: web.Request) -> web.Response:
        channel = self._channel(request)
        try:
            order = msgspec.json.decode(await request.read(), type=orders.Order)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise self._problem(web.HTTPBadRequest, "bad_order", why=str(error)) from None
        try:
            problem = await orders.carry_out(order, channel, self._player)
        except Refusal as refusal:
            problem = Voice(self._theme).say(why_not(refusal))
        return web.json_response({"problem": problem}, status=409 if problem else 200)

    async def _games(self, request: web.Request) -> web.Response:
        asked = request.query.get("before", "")
        before = int(asked) if asked.isdecimal() and len(asked) < 10 else None
        return await self._answer(self._library.games(self._channel(request).shelf, before))

    async def _reel(self, request: web.Request) -> web.Response:
        return await self._answer(self._shots(request))

    async def _export(self, request: web.Request) -> web.Response:
        shots = await self._finished(request)
        page = await self._library.aside(lambda: replay_page(shots, self._theme))
        name = self._channel(request).shelf.path(int(request.match_info["number"])).stem
        saved_as = {"Content-Disposition": f'attachment; filename="{name}.html"'}
        return web.Response(text=page, content_type="text/html", headers=saved_as)

    async def _replay(self, request: web.Request) -> web.Response:
        channel, shots = self._channel(request), await self._finished(request)
        async with channel.settled() as table:
            if table.match and not table.match.over:
                raise self._problem(web.HTTPConflict, "game_on")
        if channel not in self._gallery.feeds:
            raise self._problem(web.HTTPConflict, "no_overlay")
        self._gallery.feeds[channel].replay(shots)
        return web.json_response({})

    async def _stop_replay(self, request: web.Request) -> web.Response:
        if feed := self._gallery.feeds.get(self._channel(request)):
            feed.replay([])
        return web.json_response({})

    async def _shots(self, request: web.Request) -> list[Data]:
        shelf, number = self._channel(request).shelf, int(request.match_info["number"])
        try:
            return await self._library.reel(shelf, number)
        except FileNotFoundError:
            raise self._problem(web.HTTPNotFound, "no_game") from None
        except (LogError, OSError) as error:
            raise self._problem(web.HTTPConflict, "unreadable", why=str(error)) from None

    async def _finished(self, request: web.Request) -> list[Data]:
        shots = await self._shots(request)
        if shots[-1]["frame"]["phase"] != "over":
            raise self._problem(web.HTTPConflict, "unfinished")
        return shots

    async def _answer(self, work: Awaitable[object]) -> web.Response:
        return web.Response(body=msgspec.json.encode(await work), content_type="application/json")

    def _channel(self, request: web.Request) -> Channel:
        if channel := self._find(request):
            return channel
        raise self._problem(web.HTTPNotFound, "no_channel")

    def _find(self, request: web.Request) -> Channel | None:
        """By its key or its name; the first if none is asked for."""
        asked = request.query.get("channel", "").casefold().removeprefix("#")
        alike = (
            channel
            for channel in self._channels.values()
            if asked in ("", channel.name.casefold().removeprefix("#"))
        )
        return self._channels.get(asked) or next(alike, None)

    def _problem(self, kind: type[web.HTTPError], key: str, **values: str) -> web.HTTPError:
        body = msgspec.json.encode({"problem": self._say(f"notice.{key}", **values)})
        return kind(text=body.decode(), content_type="application/json")

    def _say(self, key: str, **values: str) -> str:
        return Voice(self._theme).say(Line(f"page.{key}", **values))


def _file(name: str) -> web.Response:
    return web.Response(text=assets.text(name), content_type=assets.kind(name))
