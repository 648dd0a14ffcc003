"""What the control room reads of a channel's games and history, and their replays."""

import asyncio
from collections.abc import Awaitable
from datetime import datetime
from functools import partial
from typing import TypeVar

from aiohttp import web
from msgspec import Struct
from msgspec.structs import replace

from bot.chat.channel_commands import ReplayListed
from bot.engine.commands import Rewind
from bot.engine.match import Match
from bot.engine.refusals import Refusal
from bot.projections import history, moments
from bot.projections.audience import Audience
from bot.projections.chat.narration import why_not
from bot.projections.pages.dice_proof import stored_log
from bot.projections.pages.player_search import search_players, sought_name
from bot.projections.pages.rewind_preview import rewind_preview
from bot.projections.pages.timeline import step
from bot.runtime.driver import Driver
from bot.storage.channel.channel_log import read_records
from bot.web.channels import Channels
from bot.web.connections import Connections
from bot.web.control.night_moments import NightMoments
from bot.web.export import replay_page
from bot.web.log_reader import LogReader
from bot.web.server.access import VISITOR, Role, Route, open_to
from bot.web.server.downloads import attachment
from bot.web.server.responses import HttpRefusal, as_json, done_unless, query_number
from eventstore import LogError

T = TypeVar("T")

_GAME = r"/api/games/{number:[1-9][0-9]{0,8}}"


class HistoryRow(Struct):
    number: int
    at: datetime
    text: str


class HistoryPage(Struct):
    rows: list[HistoryRow]  # The newest first.
    more: bool


class GameRoutes:
    def __init__(self, reader: LogReader, connections: Connections, channels: Channels) -> None:
        self._reader = reader
        self._night_moments = NightMoments(reader)
        self._connections = connections
        self._channel = channels.asked_for

    def table(self) -> list[Route]:
        for_mods = open_to(
            Role.MOD,
            web.get("/api/players", self._players),
            web.get("/api/rewind", self._preview),
            web.get("/api/games", self._games),
            web.get("/api/games/moments", self._moments),
            web.get(f"{_GAME}/moves", self._moves),
            web.get(f"{_GAME}/step", self._step),
            web.get(f"{_GAME}/export", self._export),
            web.post(f"{_GAME}/replay", self._replay),
            web.delete("/api/replay", self._stop_replay),
        )
        return for_mods + open_to(Role.STREAMER, web.get("/api/history", self._history))

    async def _players(self, request: web.Request) -> web.Response:
        view, typed = self._channel(request).view.for_streamer, request.query.get("name", "")
        found = await asyncio.to_thread(search_players, view.match, view.audience, typed)
        return as_json(replace(found, is_blocked=sought_name(typed) in view.lasting.blocked))

    async def _preview(self, request: web.Request) -> web.Response:
        channel, person = self._channel(request), request[VISITOR].person
        view, to = channel.view.for_streamer, query_number(request, "to") or 0
        try:
            if view.match is None:
                raise Refusal("nothing_to_rewind")
            view.rewind_limits.check(view.match, Rewind(to), person)
            read = partial(rewind_preview, to=to, by=person)
            preview = await self._reader.read(channel, view.number, read)
        except Refusal as refusal:
            return done_unless(view.renderer().render(why_not(refusal)))
        return as_json(replace(preview, mark=view.mark))

    async def _games(self, request: web.Request) -> web.Response:
        before = query_number(request, "before")
        return as_json(await self._reader.games(self._channel(request), before))

    async def _moments(self, request: web.Request) -> web.Response:
        night = query_number(request, "night")
        return as_json(await self._night_moments.of(self._channel(request), night))

    async def _moves(self, request: web.Request) -> web.Response:
        edition, after = request.query.get("edition", ""), query_number(request, "after") or 0
        return as_json(await _read(self._reader.moves(*self._game(request), edition, after)))

    async def _step(self, request: web.Request) -> web.Response:
        n = query_number(request, "n") or 1
        return as_json(await _read(self._reader.read(*self._game(request), partial(step, n=n))))

    async def _export(self, request: web.Request) -> web.Response:
        channel, number = self._game(request)
        path = channel.folder.game(number)

        def export(game: Match, audience: Audience) -> str:
            if not game.over:
                raise HttpRefusal(409, "unfinished")
            return replay_page(game, audience, stored_log(path, channel.folder.disk))

        page = await _read(self._reader.read(channel, number, export, for_viewers=True))
        return attachment(f"{path.stem}.html", page.encode(), "text/html")

    async def _replay(self, request: web.Request) -> web.Response:
        channel, number = self._game(request)
        game = await _read(self._reader.read(channel, number, lambda game, _: game))
        if (move := query_number(request, "moment")) is None:
            if not game.over:
                raise HttpRefusal(409, "unfinished")
        else:
            read = partial(moments.standing, game, number, channel.view.lasting.nights)
            if move not in await self._reader.in_thread(read):
                raise HttpRefusal(409, "no_moment")
        if not channel.view.has_overlay:
            raise HttpRefusal(409, "no_overlay")
        replay = ReplayListed(number, game.game.name, move)
        problem = await channel.request(replay, person=request[VISITOR].person)
        return done_unless(problem)

    async def _stop_replay(self, request: web.Request) -> web.Response:
        if feed := self._connections.feeds.get(self._channel(request)):
            feed.stop_replay()
        return as_json({})

    async def _history(self, request: web.Request) -> web.Response:
        channel, before = self._channel(request), query_number(request, "before")
        try:
            deeds, more = await self._reader.in_thread(
                lambda: history.page(read_records(channel.folder), before, channel.view.hidden())
            )
        except (LogError, OSError) as error:
            raise HttpRefusal(409, "no_history", why=error) from None
        say = channel.view.for_streamer.renderer().render_all
        return as_json(HistoryPage([HistoryRow(n, at, say(lines)) for n, at, lines in deeds], more))

    def _game(self, request: web.Request) -> tuple[Driver, int]:
        return self._channel(request), int(request.match_info["number"])


async def _read(reading: Awaitable[T]) -> T:
    try:
        return await reading
    except FileNotFoundError:
        raise HttpRefusal(404, "no_game") from None
    except (LogError, OSError) as error:
        raise HttpRefusal(409, "unreadable", why=error) from None
