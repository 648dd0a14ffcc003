"""What the settings page asks of the bot."""

import asyncio
from typing import NamedTuple, TypeAlias

from aiohttp import web
from msgspec import Struct

from bot.chat.languages.built_in import Language, languages
from bot.chat.renderer import Renderer
from bot.config.editing import BadSetting, flat
from bot.config.file import Conflict, Version
from bot.config.form_fields import Field
from bot.engine.lines import Line
from bot.games import GAMES
from bot.runtime.live_config import LiveConfig
from bot.runtime.runtime import Runtime
from bot.web.server.responses import HttpRefusal, Problem, as_json, read_json
from bot.web.settings import settings_form
from bot.web.settings.page_advice import ChatHealth, PageAdvice
from bot.web.settings.settings_form import as_changes
from bot.web.settings.settings_hooks import HookRoutes
from bot.web.words import PageTheme, streamers_page_theme

MOST_BYTES = 2**19  # In a request's body: enough to reword every line at once.
MOST_MISTAKES = 8  # Told at once, since finding each takes a check of its own.

Value: TypeAlias = bool | int | float | str | list[str] | None  # None unsets it.


class SettingsDraft(Struct, forbid_unknown_fields=True):
    changes: dict[str, Value]
    was: dict[str, Value] = {}  # What the page showed for each when it was first changed.


class Mistakes(Struct):
    mistakes: dict[str, str]  # By key.


class ConfigStatus(Struct):
    problem: str
    waiting: list[str]  # Keys whose change needs a restart.
    revision: str
    is_in_file: bool  # Whether the problem is a mistake there.
    is_stuck: bool  # Whether the file has had one from the start, so that none of it is in use.
    chats: dict[str, list[ChatHealth]]  # By the setting that lists those channels.


class Dropping(Struct, forbid_unknown_fields=True):
    dropped: list[str]  # What the file would go without.


class SettingsPage(Struct):
    status: ConfigStatus
    theme: PageTheme
    path: str
    games: dict[str, str]  # Titles, by name.
    fields: list[Field]
    languages: dict[str, Language]


class _Form(NamedTuple):
    version: Version
    fields: dict[str, Field]


class SettingsRoutes:
    def __init__(self, runtime: Runtime, live: LiveConfig, *, has_setup: bool) -> None:
        self._runtime, self._live, self._has_setup = runtime, live, has_setup
        self._latest: _Form | None = None

    def table(self) -> list[web.RouteDef]:
        return [
            web.get("/api/settings", self._settings),
            web.get("/api/settings/problem", self._problem),
            web.get("/api/settings/rescue", self._mistakes),
            web.post("/api/settings/rescue", self._drop_mistakes),
            web.post("/api/settings/check", self._check),
            web.post("/api/settings", self._save),
            *HookRoutes(self._live).table(),
        ]

    async def _settings(self, _request: web.Request) -> web.Response:
        form = await self._form()
        theme = form.version.config.settings.theme.for_streamer
        titles = {game: Renderer(theme).render(Line(f"{game}.title")) for game in GAMES}
        words, path = streamers_page_theme(theme), str(self._live.path)
        fields = [*form.fields.values()]
        return as_json(SettingsPage(self._status(form), words, path, titles, fields, languages()))

    async def _problem(self, _request: web.Request) -> web.Response:
        return as_json(self._status(await self._form()))

    async def _mistakes(self, _request: web.Request) -> web.Response:
        return as_json(Dropping(await self._live.mistakes()))

    async def _drop_mistakes(self, request: web.Request) -> web.Response:
        try:
            await self._live.drop_mistakes((await read_json(request, Dropping)).dropped)
        except BadSetting as refusal:
            return as_json(Problem(str(refusal)), 409)
        return as_json({})

    async def _check(self, request: web.Request) -> web.Response:
        draft, form = await self._draft(request)
        typed, mistakes = dict(draft.changes), dict[str, str]()
        while typed and len(mistakes) < MOST_MISTAKES:
            try:
                await self._live.check(as_changes(typed, form.fields))
                break
            except BadSetting as mistake:
                mistakes[mistake.key] = self._advice().mistake(mistake)
                if mistake.key not in typed:
                    break
                del typed[mistake.key]
        return as_json(Mistakes(mistakes))

    async def _save(self, request: web.Request) -> web.Response:
        draft, form = await self._draft(request)
        written = flat(form.version.document)
        try:
            for key, was in draft.was.items():
                if form.fields[key].value != was:
                    raise Conflict(key)
            expected = {key: written.get(key) for key in draft.changes}
            await self._live.save(as_changes(draft.changes, form.fields), expected=expected)
        except BadSetting as mistake:
            status = 409 if isinstance(mistake, Conflict) else 422
            return as_json(Problem(self._advice().mistake(mistake), mistake.key), status)
        return await self._settings(request)

    async def _draft(self, request: web.Request) -> tuple[SettingsDraft, _Form]:
        draft, form = await read_json(request, SettingsDraft, most=MOST_BYTES), await self._form()
        if unknown := {*draft.changes, *draft.was} - form.fields.keys():
            raise HttpRefusal(400, "bad_order", why=f"{min(unknown)} cannot be set here")
        return draft, form

    async def _form(self) -> _Form:
        version = self._live.version
        if self._latest is None or self._latest.version is not version:
            fields = await asyncio.to_thread(settings_form.fields, version, self._live.path)
            self._latest = _Form(version, fields)
        return self._latest

    def _status(self, form: _Form) -> ConfigStatus:
        live, chats = self._live, dict[str, list[ChatHealth]]()
        for channel in self._runtime.channels.values():
            if (key := f"{channel.platform}.channels") in form.fields:
                chats.setdefault(key, []).append(self._advice(key).health(channel))
        return ConfigStatus(
            problem=live.problem,
            waiting=live.needs_restart,
            revision=form.version.revision,
            is_in_file=live.has_mistake,
            is_stuck=live.is_stuck,
            chats=chats,
        )

    def _advice(self, beside: str = "") -> PageAdvice:
        return PageAdvice(self._live.config.settings.theme, "settings", self._has_setup, beside)
