"""A thousand players and as many latecomers choose in every volley, on Twitch, not as a mod."""

import asyncio
import re
import time
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from benchmarks.rig.chat import viewers
from benchmarks.rig.report import Row
from benchmarks.rig.trial import Trial
from benchmarks.rig.twitch import STREAMER, with_sixshot
from bot.engine.events import Chose, VolleyClosed
from bot.engine.match import Match
from bot.storage.folders import find
from bot.storage.game.reading import load

PASS_EVERY = 20  # So each viewer passes in one volley of so many, and otherwise pulls.
PATIENCE = 60  # Seconds.


async def measure(trial: Trial) -> list[Row]:
    names, thinking = viewers(2 * trial.size(1000, quick=100)), trial.size(12, quick=1)
    folders = [trial.folder(f"party-{number}") for number in range(trial.size(3, quick=2))]
    games = await asyncio.gather(*(_play(folder, names, thinking) for folder in folders))
    seconds, lost, broken = zip(*games, strict=True)
    return [
        Row(
            work=f"A party of {len(names) // 2:,} and as many latecomers, Twitch, not a mod",
            ours=f"{median(seconds):.0f} s ({min(seconds):.0f} to {max(seconds):.0f}) to its "
            "live table, "
            f"{sum(lost)} choices lost, {sum(broken)} limits broken",
            target="no choice lost, no limit broken",
            met=not any(lost) and not any(broken),
        )
    ]


async def _play(data: Path, names: list[str], thinking: float) -> tuple[float, int, int]:
    """Half of them sign up. The first always types last, so no volley closes early on anybody."""
    random, later = Random(data.name), asyncio.get_running_loop().call_later
    async with with_sixshot(data, mod=False) as twitch:
        twitch.chat(STREAMER, "!rr open party signup=600")
        await twitch.next_line("!join")
        for name in names[: len(names) // 2]:
            twitch.chat(name, "!join")
        twitch.chat(STREAMER, "!rr start")
        began = time.monotonic()
        while volley := await _next_volley(twitch):
            for seat, name in enumerate(names):
                text = f"!{_choice(seat, volley)} {volley}"
                later(
                    random.uniform(0, thinking) if seat else thinking + 0.5, twitch.chat, name, text
                )
        seconds = time.monotonic() - began
        await asyncio.sleep(thinking)
    return seconds, _lost(load(find(data, None)), names), len(twitch.violations)


async def _next_volley(twitch: Any) -> int:
    """0 for the live table."""
    pattern = r"(?i)volley (\d+) \(|live table:"
    found = re.search(pattern, await twitch.next_line(pattern, patience=PATIENCE))
    return int(found[1]) if found and found[1] else 0


def _choice(seat: int, volley: int) -> str:
    return "pass" if volley == 1 + seat % PASS_EVERY else "pull"


def _lost(match: Match, names: list[str]) -> int:
    """Choices that their volley closed without, or took wrongly. A ghost has no pass to choose."""
    then, lost = match.refolded(0), 0
    for record in match.records:
        for closed in record.of(VolleyClosed):
            choices = [*then.board.choices.values(), *record.of(Chose)]
            chosen = {match.people[each.player].login: each.move for each in choices}
            living = {match.people[player].login for player in then.alive}
            for seat, name in enumerate(names):
                typed = _choice(seat, closed.number)
                lost += chosen.get(name) != typed and (typed == "pull" or name in living)
        then.replay([record])
    return lost
