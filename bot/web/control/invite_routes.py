"""What the streamer's control room asks, to give out keys and to take them back."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from aiohttp import web
from msgspec import Struct

from bot.config.editing import BadSetting
from bot.runtime.invites import (
    MOST_INVITES,
    MOST_LETTERS,
    BadName,
    Grant,
    Invite,
    Invites,
    TooMany,
    tidy,
)
from bot.runtime.live_config import LiveConfig
from bot.web.api.commands import BUTTONS
from bot.web.server.access import Role, Route, open_to
from bot.web.server.port_server import PublicServer
from bot.web.server.responses import HttpRefusal, as_json, done_unless, read_json

T = TypeVar("T")


class KeyHolder(Struct, forbid_unknown_fields=True):
    name: str
    grant: Grant = "mod"


class WantedKey(KeyHolder):
    replace: bool = False  # Whether their present key may go, if they have one.


class NewTunnel(Struct, forbid_unknown_fields=True):
    url: str


class Tunnel(Struct):
    url: str
    target: str  # Where a tunnel must lead.
    problem: str


class Keys(Struct):
    holders: list[Invite]
    tunnel: Tunnel
    buttons: dict[str, str]  # A Stream Deck's commands as they are typed, by address.


class MadeKey(Struct):
    name: str
    key: str


class InviteRoutes:
    def __init__(self, invites: Invites, config: LiveConfig, public: PublicServer) -> None:
        self._invites = invites
        self._config = config
        self._public = public
        self._turn = asyncio.Lock()  # Or two requests could leave one name with two keys.

    def table(self) -> list[Route]:
        return open_to(
            Role.STREAMER,
            web.get("/api/invites", self._list),
            web.post("/api/invites", self._make),
            web.post("/api/invites/revoke", self._revoke),
            web.post("/api/invites/tunnel", self._set_tunnel),
        )

    async def _list(self, _request: web.Request) -> web.Response:
        public, spell = self._public, self._config.config.settings.theme.vocabulary.spell
        buttons = {name: f"{spell(it.verb)} {it.rest}".strip() for name, it in BUTTONS.items()}
        tunnel = Tunnel(public.url, public.target, public.problem)
        return as_json(Keys(await self._on_disk(self._invites.listed), tunnel, buttons))

    async def _make(self, request: web.Request) -> web.Response:
        """This answer is the only place where the key ever appears."""
        wanted = await read_json(request, WantedKey)

        def make() -> str:
            if not wanted.replace and self._invites.has(wanted.name, wanted.grant):
                raise HttpRefusal(409, "has_a_link")
            return self._invites.make(wanted.name, wanted.grant)

        return as_json(MadeKey(tidy(wanted.name), await self._on_disk(make)))

    async def _revoke(self, request: web.Request) -> web.Response:
        holder = await read_json(request, KeyHolder)
        await self._on_disk(lambda: self._invites.revoke(holder.name, holder.grant))
        return as_json({})

    async def _set_tunnel(self, request: web.Request) -> web.Response:
        tunnel = await read_json(request, NewTunnel)
        try:
            await self._config.save({"web.public_url": tunnel.url.strip() or None})
        except BadSetting as mistake:
            if mistake.key == "web.public_url":
                raise HttpRefusal(422, "bad_tunnel") from None
            return done_unless(str(mistake))
        return as_json({})

    async def _on_disk(self, work: Callable[[], T]) -> T:
        try:
            async with self._turn:
                return await asyncio.to_thread(work)
        except BadName:
            raise HttpRefusal(422, "bad_name", most=str(MOST_LETTERS)) from None
        except TooMany:
            raise HttpRefusal(409, "too_many_invites", most=str(MOST_INVITES)) from None
        except OSError as error:
            raise HttpRefusal(409, "invites_unsaved", why=error.strerror or str(error)) from None
