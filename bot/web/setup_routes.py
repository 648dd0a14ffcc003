"""What only `sixshot app` serves: the set-up page, and Quit."""

from collections.abc import Callable
from typing import TypeAlias, assert_never

import msgspec
from aiohttp import web
from msgspec import Struct

from bot.chat.theme import BUILT_IN
from bot.config.editing import BadSetting
from bot.platforms import PLATFORMS, WAYS, way_of
from bot.platforms.description import Finding, Way
from bot.projections.frames import Data
from bot.runtime import answers
from bot.runtime.going_live import Attempt, GoingLive, chat_trouble
from bot.runtime.live_config import LiveConfig
from bot.runtime.runtime import Runtime
from bot.web import assets
from bot.web.connections import Connections
from bot.web.remedies import for_a_page
from bot.web.responses import HttpRefusal, as_json, read_json
from bot.web.words import page_theme


class _Step(Struct, tag=str.lower, tag_field="do", forbid_unknown_fields=True):
    pass


class Go(_Step):
    way: str
    typed: answers.Typed
    preferences: answers.Preferences
    test_line: bool = False


class Check(_Step):
    platform: str
    new_login: bool = False
    test_line: bool = False


class Remove(_Step):
    platform: str


class Insist(_Step):
    pass


class Cancel(_Step):
    pass


Step: TypeAlias = Go | Check | Remove | Insist | Cancel


class SetupRoutes:
    def __init__(
        self,
        runtime: Runtime,
        config: LiveConfig,
        connections: Connections,
        on_quit: Callable[[], None],
    ) -> None:
        self._runtime = runtime
        self._config = config
        self._connections = connections
        self._on_quit = on_quit
        self._going_live = GoingLive(runtime, config)

    def table(self) -> list[web.RouteDef]:
        return [
            web.get("/control/setup", self._page),
            web.get("/api/setup", self._form),
            web.post("/api/setup", self._step),
            web.get("/api/setup/progress", self._progress),
            web.post("/api/quit", self._quit),
        ]

    async def close(self) -> None:
        await self._going_live.cancel()

    async def _page(self, _request: web.Request) -> web.Response:
        return assets.page("setup")

    async def _form(self, _request: web.Request) -> web.Response:
        theme = self._runtime.settings.theme
        return as_json(
            msgspec.structs.asdict(page_theme(theme))
            | {
                "ways": [*map(self._way, WAYS.values())],
                "themes": BUILT_IN,
                "prefix": theme.vocabulary.prefix,
                "preferences": answers.present_preferences(self._config.version),
            }
        )

    def _way(self, way: Way) -> Data:
        version = self._config.version
        return {
            "name": way.name,
            "platform": way.platform,
            "speaks": way.speaks,
            "fields": [
                field._asdict() | {"value": answers.present_answer(version, way, field)}
                for field in way.fields
            ],
        }

    async def _progress(self, _request: web.Request) -> web.Response:
        progress = self._going_live.progress
        findings = [*map(self._for_the_page, progress.findings)]
        return as_json(
            {
                "attempt": msgspec.structs.replace(progress, findings=findings),
                "places": [*map(self._place, self._config.config.platforms)],
                "problem": self._config.problem,
            }
        )

    def _place(self, platform: str) -> Data:
        way = way_of(platform, self._config.config.platforms[platform])
        return {
            "platform": platform,
            "way": way.name,
            "speaks": way.speaks,
            "can_test": way.speaks and not (way.visits and self._going_live.is_connected(platform)),
            "logs_in": way.log_in is not None,
            "channels": [
                {
                    "key": channel.key,
                    "name": channel.name,
                    "offline": self._reworded(chat_trouble(channel)),
                    "overlay": self._connections.has_overlay(channel),
                }
                for channel in self._runtime.channels.values()
                if channel.platform == platform
            ],
        }

    async def _step(self, request: web.Request) -> web.Response:
        step = await read_json(request, Step)
        if isinstance(step, Go) and step.way not in WAYS:
            raise HttpRefusal(400, "bad_order", why="no such way in")
        if isinstance(step, Check | Remove) and step.platform not in PLATFORMS:
            raise HttpRefusal(400, "bad_order", why="no such platform")
        try:
            await self._take(step)
        except BadSetting as error:
            return as_json({"problem": str(error), "key": error.key}, status=409)
        return as_json({})

    async def _take(self, step: Step) -> None:
        match step:
            case Go(name, typed, preferences, test_line):
                way = WAYS[name]
                changes = answers.changes_for(self._config.version, way, typed, preferences)
                await self._going_live.begin(Attempt(way.platform, changes, test_line=test_line))
            case Check(platform, new_login, test_line):
                await self._going_live.begin(Attempt(platform, {}, new_login, test_line))
            case Remove(platform):
                await self._going_live.cancel()
                if platform in self._config.config.platforms:
                    await self._config.save({platform: None})
            case Insist():
                await self._going_live.insist()
            case Cancel():
                await self._going_live.cancel()
            case _:
                assert_never(step)

    async def _quit(self, request: web.Request) -> web.StreamResponse:
        response = as_json({})
        try:  # The answer goes first, as the server is about to.
            await response.prepare(request)
            await response.write_eof()
        finally:
            self._on_quit()
        return response

    def _for_the_page(self, finding: Finding) -> Finding:
        return Finding(finding.level, *map(self._reworded, (finding.what, finding.remedy)))

    def _reworded(self, text: str) -> str:
        return for_a_page(text, self._runtime.settings.theme)
