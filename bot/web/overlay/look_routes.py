"""The page on which the streamer sets their own look, and what an overlay fetches of it."""

import asyncio
from collections.abc import Callable
from functools import partial

from aiohttp import web
from msgspec import Struct

from bot.channel.settings import OverlaySettings
from bot.projections.pages.page_schema import Step
from bot.projections.pages.sample_game import sample_steps
from bot.runtime.runtime import Runtime
from bot.web.hello import OverlayHello
from bot.web.overlay.look import (
    LOGO,
    MOST_BYTES,
    SLOTS,
    SOUNDS,
    ColorChanges,
    Look,
    OwnLook,
    WrongType,
)
from bot.web.server.access import Role, Route, open_to
from bot.web.server.responses import HttpRefusal, as_json, read_body, read_json
from bot.web.words import PageTheme, page_theme, streamers_page_theme


class LookPage(Struct):
    theme: PageTheme
    look: OwnLook
    sounds: tuple[str, ...]
    most_bytes: int  # In a file.


class Sample(Struct):
    """A game for the preview to play."""

    hello: OverlayHello
    steps: list[Step]
    settings: OverlaySettings


class LookRoutes:
    def __init__(self, runtime: Runtime, look: Look) -> None:
        self._runtime = runtime
        self._look = look
        self._writing = asyncio.Lock()

    def table(self) -> list[Route]:
        return [
            *open_to(
                Role.ANYONE, web.get("/look/{slot}", self._file), web.get("/sample", self._sample)
            ),
            *open_to(
                Role.STREAMER,
                web.get("/api/look", self._state),
                web.patch("/api/look/colors", self._change_colors),
                web.put("/api/look/files/{slot}", self._upload),
                web.delete("/api/look/files/{slot}", self._remove),
            ),
        ]

    async def _file(self, request: web.Request) -> web.Response:
        if (upload := self._look.uploads.get(_slot(request))) is None:
            raise HttpRefusal(404, "lost")
        return web.Response(body=upload.data, content_type=upload.content_type)

    async def _sample(self, _request: web.Request) -> web.Response:
        theme = self._runtime.settings.theme
        hello = OverlayHello(page_theme(theme), self._look.for_pages())
        steps = await asyncio.to_thread(sample_steps, theme)
        return as_json(Sample(hello, steps, self._runtime.settings.overlay))

    async def _state(self, _request: web.Request) -> web.Response:
        theme, look = streamers_page_theme(self._runtime.settings.theme), self._look.for_pages()
        return as_json(LookPage(theme, look, SOUNDS, MOST_BYTES))

    async def _change_colors(self, request: web.Request) -> web.Response:
        changes = await read_json(request, ColorChanges)
        return await self._change(partial(self._look.change_colors, changes))

    async def _upload(self, request: web.Request) -> web.Response:
        slot = _slot(request)
        data = await read_body(request, MOST_BYTES)
        try:
            return await self._change(partial(self._look.put, slot, data))
        except WrongType:
            raise HttpRefusal(415, "not_a_picture" if slot == LOGO else "not_a_sound") from None

    async def _remove(self, request: web.Request) -> web.Response:
        return await self._change(partial(self._look.remove, _slot(request)))

    async def _change(self, write: Callable[[], None]) -> web.Response:
        try:
            async with self._writing:
                await asyncio.to_thread(write)
        except OSError as error:
            raise HttpRefusal(507, "look_not_saved", why=error) from None
        self._runtime.notify()
        return as_json(self._look.for_pages())


def _slot(request: web.Request) -> str:
    if (slot := request.match_info["slot"]) not in SLOTS:
        raise HttpRefusal(404, "lost")
    return slot
