"""Who has done what in a channel, for the streamer's control room."""

from datetime import datetime

from aiohttp import web
from msgspec import Struct

from bot.projections import history
from bot.storage.channel.channel_log import read_records
from bot.web.channels import Channels
from bot.web.log_reader import LogReader
from bot.web.server.access import Role, Route, open_to
from bot.web.server.responses import HttpRefusal, as_json, query_number
from eventstore import LogError


class HistoryRow(Struct):
    number: int
    at: datetime
    text: str


class HistoryPage(Struct):
    rows: list[HistoryRow]  # The newest first.
    more: bool


class HistoryRoutes:
    def __init__(self, reader: LogReader, channels: Channels) -> None:
        self._reader = reader
        self._channels = channels

    def table(self) -> list[Route]:
        return open_to(Role.STREAMER, web.get("/api/history", self._page))

    async def _page(self, request: web.Request) -> web.Response:
        channel, before = self._channels.asked_for(request), query_number(request, "before")
        try:
            deeds, more = await self._reader.in_thread(
                lambda: history.page(read_records(channel.folder), before)
            )
        except (LogError, OSError) as error:
            raise HttpRefusal(409, "no_history", why=str(error)) from None
        say = channel.view.renderer().render_all
        return as_json(HistoryPage([HistoryRow(n, at, say(lines)) for n, at, lines in deeds], more))
