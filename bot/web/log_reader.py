"""Games read for the pages, on one thread of their own so that no channel waits for them.

Only that thread touches the matches that are kept here. The latest game's is a copy of the
channel's own, which takes each new record once; an earlier game's is read from its log.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from bot.chat.renderer import Renderer
from bot.chat.theme import Theme
from bot.engine.lines import Line, Name
from bot.engine.match import Match
from bot.engine.people import Person, PlayerId
from bot.engine.record import AnyRecord, timestamp
from bot.projections.audience import Audience
from bot.projections.frames import Data
from bot.projections.index_rows import Summary
from bot.projections.page_schema import Moves, RewindPreview, Step
from bot.projections.periods import UNBOUNDED
from bot.projections.rewind_preview import rewind_preview
from bot.projections.timeline import MoveList, step, summary, timeline
from bot.runtime.driver import Driver
from bot.storage.channel_events import Banned
from bot.storage.reading import load, making_sense

T = TypeVar("T")

GAMES_ON_A_PAGE = 10


class Timeline(NamedTuple):
    steps: list[Step]
    named: frozenset[PlayerId]  # Those whose names are in it.


class _Basis(NamedTuple):
    """All but the log that a reading depends on. It is a copy, since another thread reads it."""

    theme: Theme
    bans: frozenset[tuple[PlayerId, Banned | None]]

    @classmethod
    def of(cls, channel: Driver) -> "_Basis":
        context, now = channel.core.context, channel.now().wall
        bans = (
            (player, ban if ban and ban.holds(now) else None)
            for player, ban in dict(context.state.bans).items()
        )
        return cls(context.settings.theme, frozenset(bans))

    def audience(self) -> Audience:
        return Audience(self.theme, dict(self.bans))


class LogReader:
    """Reading one game raises LogError or OSError."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "log-reader")
        self._live: WeakKeyDictionary[Match, Match] = WeakKeyDictionary()
        self._moves: WeakKeyDictionary[Match, MoveList] = WeakKeyDictionary()
        # A log only grows, so its size and identity say whether what was read still holds.
        self._past = lru_cache(2)(lambda path, _stat: load(path))

    async def moves(self, channel: Driver, number: int, edition: str, after: int) -> Moves:
        def read(game: Match, audience: Audience) -> Moves:
            return self._moves.setdefault(game, MoveList()).since(game, audience, edition, after)

        return await self._read(channel, number, read)

    async def step(self, channel: Driver, number: int, n: int) -> Step:
        return await self._read(channel, number, partial(step, n=n))

    async def timeline(self, channel: Driver, number: int, start: int = 1) -> Timeline:
        def read(game: Match, audience: Audience) -> Timeline:
            named = game.people.keys() - audience.hidden(game).players()
            return Timeline(timeline(game, audience, start), frozenset(named))

        return await self._read(channel, number, read)

    async def summary(self, channel: Driver, number: int) -> Data:
        return await self._read(channel, number, summary)

    async def preview(self, channel: Driver, to: int, by: Person) -> RewindPreview:
        """Of a rewind of the latest game. May refuse."""
        read = partial(rewind_preview, to=to, by=by)
        return await self._read(channel, channel.core.context.number, read)

    async def games(self, channel: Driver, before: int | None) -> Data:
        """The newest first."""
        context, most = channel.core.context, GAMES_ON_A_PAGE + 1
        number, newest = context.number, min(before or UNBOUNDED, UNBOUNDED)
        lines = []
        if context.match and number < newest:  # The index has it only once it is over.
            lines, newest = [{"number": number, **await self.summary(channel, number)}], number
        past = await channel.ask_index(lambda each: each.tables.games(before=newest, most=most))
        lines += (_listed(game, context.renderer()) for game in past)
        return {"games": lines[:GAMES_ON_A_PAGE], "more": len(lines) > GAMES_ON_A_PAGE}

    async def in_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def _read(self, channel: Driver, number: int, read: Callable[[Match, Audience], T]) -> T:
        context, folder, basis = channel.core.context, channel.folder, _Basis.of(channel)
        live, path = context.match if number == context.number else None, folder.game(number)
        records = list(live.records) if live else []

        def work() -> T:
            game = (
                self._followed(live, records) if live else self._past(path, folder.disk.stat(path))
            )
            with making_sense(path):
                return read(game, basis.audience())

        return await self.in_thread(work)

    def _followed(self, live: Match, records: list[AnyRecord]) -> Match:
        if live not in self._live:
            self._live[live] = Match.before(live.game, records)
        game = self._live[live]
        game.replay(records[len(game.records) :])
        return game


def _listed(game: Summary, renderer: Renderer) -> Data:
    if game.damage:
        return {"number": game.number, "unreadable": True}
    winner = game.winner and Line("word.name", quote=Name(game.winner, game.winner_name))
    return {
        "number": game.number,
        "game": game.game,
        "title": renderer.render(Line(f"{game.game}.title")),
        "opened": timestamp(game.opened).isoformat(),
        "players": game.players,
        "over": game.phase in ("over", "stopped"),
        "winner": winner and renderer.render(winner),
    }
