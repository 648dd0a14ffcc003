"""What years of past games cost to list and to delete."""

import asyncio
import shutil
import sys
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from benchmarks.rig import games, sixshot
from benchmarks.rig.irc import CHANNEL, HOST, privmsg
from benchmarks.rig.report import Row, ms
from benchmarks.rig.trial import Failed, Trial, running
from bot.games.russian.model import Rules
from bot.storage.folders import ChannelFolder, channel_key

COPIES = 10  # Of each game, since playing them all would take longer than the measurement.
VIEWERS = 5000
LISTINGS = 4


async def measure(trial: Trial) -> list[Row]:
    count, busy = trial.size(10_000, quick=500), trial.folder("busy")
    _fill(ChannelFolder(busy, channel_key("irc", CHANNEL)), count)
    empty = trial.folder("empty")
    usual_start = median([await _start(empty) for _ in range(trial.size(5, quick=2))])
    return [await _listing(busy, count), *await _expiry(trial, count // 2, usual_start)]


async def _listing(data: Path, count: int) -> Row:
    times = []
    for _ in range(LISTINGS):
        began = perf_counter()
        async with running([sys.executable, "-m", "bot", "games", "--data", "."], data) as process:
            if await process.wait():
                raise Failed("the games could not be listed")
        times.append(perf_counter() - began)
    first, *later = times
    return Row(
        work=f"`sixshot games` with {count:,} past games",
        ours=f"{ms(median(later))} (the first time, with a progress bar: {ms(first)})",
        target="at most 1 s",
        met=median(later) <= 1,
    )


async def _expiry(trial: Trial, count: int, usual_start: float) -> list[Row]:
    (_, few), (start, many) = [await _expire(trial, each) for each in (count // 10, count)]
    return [
        Row(
            work=f"`keep_days` deleting {count:,} games",
            ours=ms(many),
            peer=f"a tenth as many: {ms(few)}",
            ratio=f"{many / few:.1f}x",
            target="at most 12x",
            met=many <= 12 * few,
        ),
        Row(
            work=f"Start-up with {count:,} games to delete",
            ours=ms(start),
            peer=f"with none: {ms(usual_start)}",
            ratio=f"{start / usual_start:.2f}x",
            target="at most 1.5x",
            met=start <= 1.5 * usual_start,
        ),
    ]


async def _expire(trial: Trial, count: int) -> tuple[float, float]:
    """Seconds from starting to the first answer, and from connecting until all have gone."""
    folder = ChannelFolder(trial.folder(f"expiry-{count}"), channel_key("irc", CHANNEL))
    _fill(folder, count)
    began = perf_counter()
    async with sixshot.on_irc(folder.data, keep_days=1) as (server, _):
        connected = perf_counter()
        await server.ask(privmsg(HOST, "!rr"), "!rr open")
        answered = perf_counter()
        while folder.game(count - 1).exists():  # noqa: ASYNC110 (another process deletes it)
            await asyncio.sleep(0.01)
        return answered - began, perf_counter() - connected


def _fill(folder: ChannelFolder, count: int) -> None:
    random, distinct = Random(1), count // COPIES
    for number in range(1, distinct + 1):
        people = [games.person(each) for each in random.sample(range(VIEWERS), 6)]
        games.write(folder.game(number), games.play(Rules(), people, seed=number))
        for copy in range(1, COPIES):
            shutil.copyfile(folder.game(number), folder.game(number + copy * distinct))


async def _start(data: Path) -> float:
    """Seconds from starting the process to its first answer."""
    began = perf_counter()
    async with sixshot.on_irc(data) as (server, _):
        await server.ask(privmsg(HOST, "!rr"), "!rr open")
        return perf_counter() - began
