"""The tests' stand-in for Twitch, and Sixshot connected to it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from benchmarks.rig import sixshot
from benchmarks.rig.trial import Failed

_support = import_module("tests.support.twitch")  # It has no types, so mypy is not sent there.

STREAMER = "streamer"
CLIENT_ID: str = _support.CLIENT_ID


@asynccontextmanager
async def stand_in(*, mod: bool) -> AsyncIterator[Any]:
    try:
        async with _support.StandIn(channels={STREAMER: "moderator" if mod else None}) as twitch:
            yield twitch
    except AssertionError as error:  # Which is how it gives up waiting.
        raise Failed(str(error)) from error


@asynccontextmanager
async def with_sixshot(folder: Path, *, mod: bool) -> AsyncIterator[Any]:
    async with stand_in(mod=mod) as twitch:
        twitch.save_login(folder)
        async with sixshot.run(folder, twitch.config(), twitch.environment()):
            await twitch.listening()
            yield twitch


async def next_line(twitch: Any, pattern: str) -> float:
    """When the bot next says something with this pattern, by `time.monotonic`."""
    text = await twitch.next_line(pattern)
    return float(next(line.at for line in reversed(twitch.said) if line.text == text))
