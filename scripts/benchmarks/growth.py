"""Work that must grow no faster than its job."""

import asyncio
import shutil
import sys
from statistics import median
from time import perf_counter

from benchmarks.rig import sixshot
from benchmarks.rig.chat import viewers
from benchmarks.rig.irc import HOST, encoded, privmsg
from benchmarks.rig.report import Row, ms
from benchmarks.rig.trial import Failed, Trial, running

ASKINGS = 5
LINEAR = 12  # The most that ten times the job may cost.


async def measure(trial: Trial) -> list[Row]:
    return [*await _backing(trial), await _rewinds(trial)]


async def _backing(trial: Trial) -> list[Row]:
    """It fits too many to get an answer, so the time includes a question sent behind it."""
    names, rows = viewers(trial.size(50_000, quick=5000)), []
    back, question = encoded([privmsg("fan", "!back v")]), privmsg(HOST, "!rr audit")
    async with sixshot.on_irc(trial.folder("backing")) as (server, _):
        await server.ask(privmsg(HOST, "!rr open seats=1000 signup=600"), "!join")
        for first in range(0, len(names), 10_000):
            server.send(*(privmsg(name, "!join") for name in names[first : first + 10_000]))
            await server.ask(privmsg(HOST, "!rr rules"), "!pull")
        for when in ("during sign-ups", "with 1,000 seated"):
            await asyncio.sleep(1)
            asked = [await server.ask(question, "(?i)in order", after=back) for _ in range(ASKINGS)]
            took = median(seconds for _, seconds in asked)
            work = f"`!back v` among {len(names):,} sign-ups, {when}"
            rows.append(Row(work=work, ours=ms(took), target="at most 5 ms", met=took <= 0.005))
            server.send(privmsg(HOST, "!rr start"), privmsg(HOST, "!rr pause"))
    return rows


async def _rewinds(trial: Trial) -> Row:
    rounds = trial.size(1000, quick=100)
    counts = 0, rounds // 10, rounds
    runs = [[await _play(trial, count) for count in counts] for _ in range(trial.size(7, quick=1))]
    none, few, many = map(median, zip(*runs, strict=True))
    ratio = (many - none) / (few - none)
    return Row(
        work=f"A script of {rounds:,} rounds of move, move, rewind",
        ours=ms(many - none),
        peer=f"a tenth as many: {ms(few - none)}",
        ratio=f"{ratio:.1f}x",
        target=f"at most {LINEAR}x",
        met=ratio <= LINEAR,
    )


async def _play(trial: Trial, rounds: int) -> float:
    folder = trial.folder(f"script-{rounds}")
    shutil.rmtree(folder / "data", ignore_errors=True)
    joins = [f"{name}: !join" for name in viewers(12)]
    lines = ["host: !rr open russian chambers=100", *joins, "host: !rr start"]
    lines += ["host: !rr next", "host: !rr next", "host: !rewind"] * rounds
    (folder / "script.txt").write_text("\n".join(lines))
    command = [sys.executable, "-m", "bot", "play", "script.txt", "--seed", "1", "--data", "data"]
    began = perf_counter()
    async with running(command, folder) as process:
        if await process.wait():
            raise Failed("the script did not run")
    return perf_counter() - began
