"""Hundreds of IRC channels in one process, each with a game in play."""

import asyncio
import os
from random import Random
from statistics import median, quantiles

from benchmarks.rig import sixshot
from benchmarks.rig.chat import viewers
from benchmarks.rig.report import Row, ms
from benchmarks.rig.trial import PROGRAMS, Trial

EVERY = 5  # Seconds between two moves in a channel.


async def measure(trial: Trial) -> list[Row]:
    slow_disk = os.environ | {"PYTHONPATH": str(PROGRAMS / "slow_disk")}
    return [
        await _row(trial, "this disk", None),
        await _row(trial, "10 ms more for each fsync", slow_disk),
    ]


async def _row(trial: Trial, disk: str, env: dict[str, str] | None) -> Row:
    channels = [f"#games{number}" for number in range(trial.size(500, quick=50))]
    moves, random = trial.size(5, quick=1), Random(1)
    async with sixshot.on_irc(trial.folder(disk), channels, env) as (server, process):
        tables = []
        for number, channel in enumerate(channels):
            names = viewers(6, first=6 * number)
            server.admit(names, channel)
            tables.append(sixshot.Players(server, names, channel))
        await asyncio.gather(*(players.start() for players in tables))
        start = asyncio.get_running_loop().time() + 1
        played = await asyncio.gather(
            *(_play(players, start + random.uniform(0, EVERY), moves) for players in tables)
        )
        megabytes = sixshot.megabytes(process)
    replies = [seconds for each in played for seconds in each]
    p99 = quantiles(replies, n=100, method="inclusive")[-1]
    return Row(
        work=f"{len(channels)} IRC channels, {disk}",
        ours=f"p99 {ms(p99)} (median {ms(median(replies))}), {megabytes:.0f} MB",
        target="under 50 ms and 150 MB",
        met=p99 < 0.05 and megabytes < 150,
    )


async def _play(players: sixshot.Players, first: float, moves: int) -> list[float]:
    """Moves keep to the timetable, so a slow bot does not get a lighter load."""
    replies = []
    for number in range(moves):
        await asyncio.sleep(first + number * EVERY - asyncio.get_running_loop().time())
        replies.append(await players.move())
    return replies
