"""One channel's logs and index, as its driver reads and writes them: never on the event loop."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from typing import TypeVar

from bot.channel import effects as fx
from bot.channel import inputs
from bot.engine.refusals import Refusal
from bot.projections.stats.index import Closed, Index
from bot.runtime.retries import with_retries
from bot.storage.channel.channel_log import ChannelLog, sound_records
from bot.storage.channel.channel_state import ChannelState
from bot.storage.faults import reason_for
from bot.storage.folders import ChannelFolder
from bot.storage.game.game_store import GameStore
from bot.storage.game.past_game import last_started
from bot.storage.game.reading import is_passing
from eventstore import LogError

logger = logging.getLogger(__name__)

T = TypeVar("T")

_UNTIL_MENDED = "Until `sixshot repair` mends it, the bot gives and lifts no timeouts there"


class ChannelFiles:
    def __init__(self, folder: ChannelFolder, threads: Executor) -> None:
        self.folder = folder
        self.channel_log = ChannelLog(folder)
        self._games = GameStore(folder)
        self._index = Index(folder)
        self._index_turn = asyncio.Lock()  # Questions are answered in order.
        self._threads = threads

    async def load(self) -> inputs.Loaded:
        """Raises LogError: `Locked` if another bot is there."""
        state = await self._read_state()

        def restore() -> inputs.Loaded:
            latest = self._games.restore(at_least=state.game)
            previous, seen = last_started(self.folder, before=latest.number), 0.0
            with suppress(OSError, ValueError):
                seen = int(self.folder.disk.peek(self.folder.auto_seen, 20))
            return inputs.Loaded(latest, state, previous, seen)

        return await self._on_thread(restore)

    async def save_game(self, appends: list[fx.AppendToGame]) -> inputs.Input:
        def save() -> inputs.Input:
            last, records = appends[-1], [each.record for each in appends]
            try:
                head = self._games.append(last.number, last.game, records, last.secret)
            except LogError as error:
                logger.warning("%s", error)
                return inputs.GameNotSaved(error.why, reason_for(error), self._games.latest())
            return inputs.GameSaved(head)

        return await self._on_thread(save)

    async def save_channel(self, appends: list[fx.AppendToChannel], at: float) -> inputs.Input:
        entries = [entry for each in appends for entry in each.entries]
        try:
            await self._on_thread(partial(self.channel_log.append, entries, at))
        except LogError as error:
            return inputs.ChannelNotSaved(error.why, reason_for(error))
        return inputs.ChannelSaved()

    async def note_auto_seen(self, at: float) -> None:
        with suppress(OSError):  # Then a restart may end auto play, which is the safe side.
            await asyncio.to_thread(self.folder.disk.put, self.folder.auto_seen, b"%d" % at)

    async def read_index(self, question: fx.ReadIndex) -> object:
        """The answer, or a Refusal."""

        async def read() -> object:
            async with self._index_turn:
                return await asyncio.to_thread(self._index.read, question.scope, question.query)

        try:
            return await with_retries(read)
        except Exception as error:
            if isinstance(error, LogError):
                logger.warning("%s", error)
            elif not isinstance(error, Closed):
                logger.exception("%s: its past games cannot be counted.", self.folder.path)
            return Refusal("uncounted", why=reason_for(error).line)

    def close(self) -> None:
        self._games.close()
        self.channel_log.close()
        self._index.close()

    async def _read_state(self) -> ChannelState:
        try:
            return await with_retries(partial(self._on_thread, self.channel_log.restore))
        except LogError as error:
            if is_passing(error):  # To play without it would show banned names.
                raise
            logger.error("%s. %s.", error, _UNTIL_MENDED)
        records = await self._on_thread(partial(sound_records, self.folder))
        return ChannelState.of(records).only_bans()

    def _on_thread(self, work: Callable[[], T]) -> Awaitable[T]:
        return asyncio.get_running_loop().run_in_executor(self._threads, work)
