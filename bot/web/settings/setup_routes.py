"""What only `sixshot app` serves: the set-up page, and Quit."""

import asyncio
from collections.abc import Callable
from typing import TypeAlias, assert_never

import msgspec
from aiohttp import web
from msgspec import Struct

from bot.chat.languages.built_in import Language, languages
from bot.config.editing import BadSetting
from bot.config.form_fields import Field
from bot.games import FOR_A_CROWD
from bot.platforms import METHODS, PLATFORMS, method_of
from bot.platforms.description import Finding
from bot.platforms.protocol import Unusable
from bot.runtime.live_config import LiveConfig
from bot.runtime.runtime import Runtime
from bot.setup import answers, certificates
from bot.setup.going_live import Attempt, GoingLive, Progress
from bot.web.server.responses import HttpRefusal, Problem, as_json, read_body, read_json
from bot.web.settings.page_advice import ChatHealth, PageAdvice
from bot.web.words import PageTheme, streamers_page_theme


class _Step(Struct, tag=str.lower, tag_field="do", forbid_unknown_fields=True):
    pass


class Go(_Step):
    method: str
    typed: answers.Typed  # Only what was changed, as is the next.
    preferences: answers.Chosen
    test_line: bool = False


class Check(_Step):
    platform: str
    new_login: bool = False
    test_line: bool = False


class Remove(_Step):
    platform: str


class LogOut(_Step):
    platform: str


class Insist(_Step):
    pass


class Cancel(_Step):
    pass


Step: TypeAlias = Go | Check | Remove | LogOut | Insist | Cancel


class MethodForm(Struct):
    name: str
    platform: str
    speaks: bool
    fields: list[Field]


class SetupForm(Struct):
    theme: PageTheme
    methods: list[MethodForm]
    prefix: str
    preferences: answers.Preferences
    languages: dict[str, Language]
    is_first: bool  # Nothing has been chosen yet.
    for_a_crowd: str | None = FOR_A_CROWD


class ChannelStatus(Struct):
    key: str
    health: ChatHealth
    overlay: bool  # Whether one is open.


class ChatStatus(Struct):
    platform: str
    method: str
    speaks: bool
    can_test: bool
    logs_in: bool
    has_login: bool  # Whether one is saved, even if this method does not use it.
    channels: list[ChannelStatus]


class KeptCertificate(Struct):
    path: str


class SetupStatus(Struct):
    attempt: Progress
    chats: list[ChatStatus]
    problem: str  # With the config.
    revision: str  # Of the config.


class SetupRoutes:
    def __init__(self, runtime: Runtime, config: LiveConfig, on_quit: Callable[[], None]) -> None:
        self._runtime = runtime
        self._config = config
        self._on_quit = on_quit
        self._going_live = GoingLive(runtime, config)

    def table(self) -> list[web.RouteDef]:
        return [
            web.get("/api/setup", self._form),
            web.post("/api/setup", self._step),
            web.get("/api/setup/progress", self._progress),
            web.post("/api/setup/certificate", self._keep_certificate),
            web.post("/api/quit", self._quit),
        ]

    async def close(self) -> None:
        await self._going_live.cancel()

    async def _form(self, _request: web.Request) -> web.Response:
        version, theme = self._config.version, self._runtime.settings.theme
        methods = [
            MethodForm(each.name, each.platform, each.speaks, [*answers.fields(version, each)])
            for each in METHODS.values()
        ]
        preferences = answers.present_preferences(version)
        words, prefix = streamers_page_theme(theme), theme.vocabulary.prefix
        is_first = not version.config.platforms and "language" not in version.document
        return as_json(SetupForm(words, methods, prefix, preferences, languages(), is_first))

    async def _progress(self, _request: web.Request) -> web.Response:
        progress = self._going_live.progress
        findings = [*map(self._for_the_page, progress.findings)]
        attempt = msgspec.structs.replace(progress, findings=findings)
        chats = [*map(self._chat, self._config.config.platforms)]
        return as_json(
            SetupStatus(attempt, chats, self._config.problem, self._config.version.revision)
        )

    def _chat(self, platform: str) -> ChatStatus:
        method = method_of(platform, self._config.config.platforms[platform])
        can_test = method.speaks and not (method.visits and self._going_live.is_connected(platform))
        channels = [
            ChannelStatus(each.key, self._advice.health(each), each.view.has_overlay)
            for each in self._runtime.channels.values()
            if each.platform == platform
        ]
        logs_in = method.log_in is not None
        login = PLATFORMS[platform].saved_login
        has_login = login is not None and login.exists(self._config.config.data)
        return ChatStatus(
            platform, method.name, method.speaks, can_test, logs_in, has_login, channels
        )

    async def _step(self, request: web.Request) -> web.Response:
        step = await read_json(request, Step)
        if isinstance(step, Go) and step.method not in METHODS:
            raise HttpRefusal(400, "bad_order", why="no such connection method")
        if isinstance(step, Check | Remove | LogOut) and step.platform not in PLATFORMS:
            raise HttpRefusal(400, "bad_order", why="no such platform")
        try:
            await self._take(step)
        except BadSetting as error:
            advice = self._advice
            why = answers.word(advice.theme, f"{error.key}_bad") or advice.mistake(error)
            return as_json(Problem(why, error.key), status=409)
        except Unusable as left_to_do:
            return as_json(Problem(str(left_to_do)), status=409)
        return await self._progress(request)

    async def _take(self, step: Step) -> None:
        match step:
            case Go(name, typed, preferences, test_line):
                method = METHODS[name]
                changes = answers.changes_for(self._config.version, method, typed, preferences)
                await self._going_live.begin(Attempt(method.platform, changes, test_line=test_line))
            case Check(platform, new_login, test_line):
                await self._going_live.begin(Attempt(platform, {}, new_login, test_line))
            case Remove(platform):
                await self._going_live.remove(platform)
            case LogOut(platform):
                await self._going_live.log_out(platform)
            case Insist():
                await self._going_live.insist()
            case Cancel():
                await self._going_live.cancel()
            case _:
                assert_never(step)

    async def _keep_certificate(self, request: web.Request) -> web.Response:
        """It is trusted only once a step has named its path."""
        sent = await read_body(request, certificates.MOST_BYTES)
        try:
            path = await asyncio.to_thread(certificates.keep, self._config.config.data, sent)
        except certificates.NoCertificate:
            raise HttpRefusal(422, "not_a_certificate") from None
        except OSError as error:
            raise HttpRefusal(409, "certificate_unsaved", why=error) from None
        return as_json(KeptCertificate(path.as_posix()))

    async def _quit(self, request: web.Request) -> web.StreamResponse:
        response = as_json({})
        try:  # The answer goes first, as the server is about to.
            await response.prepare(request)
            await response.write_eof()
        finally:
            self._on_quit()
        return response

    @property
    def _advice(self) -> PageAdvice:
        return PageAdvice(self._runtime.settings.theme, "setup")

    def _for_the_page(self, finding: Finding) -> Finding:
        what, remedy = map(self._advice.text, (finding.what, finding.remedy))
        return Finding(finding.level, what.removesuffix("."), remedy)
