"""A raid signs up on Twitch, where the bot is not a mod."""

import asyncio
import time
from itertools import islice
from typing import Any

from benchmarks.rig.chat import PROMPT, chatter, viewers
from benchmarks.rig.report import Row
from benchmarks.rig.trial import Failed, Trial
from benchmarks.rig.twitch import STREAMER, next_line, with_sixshot
from bot.storage.folders import find
from bot.storage.game.reading import load

JOINS_A_SECOND = 1000
WAVES_A_SECOND = 50
SPARE_SECONDS = 2  # Of sign-ups, after the last `!join`.
# Seconds. Twitch tells its chat delay only to a mod, so this bot allows for the longest.
CHAT_DELAY = 6
ON_TIME = 3  # The lottery and the prompt may be two messages, each a second after the last.


async def measure(trial: Trial) -> list[Row]:
    seconds, data = trial.size(10, quick=2), trial.folder("sixshot")
    raiders, signup = viewers(seconds * JOINS_A_SECOND), seconds + SPARE_SECONDS
    async with with_sixshot(data, mod=False) as twitch:
        twitch.chat(STREAMER, f"!rr open russian signup={signup}")
        closes = await next_line(twitch, "!join") + signup
        await _raid(twitch, raiders)
        if time.monotonic() > closes - SPARE_SECONDS / 2:
            raise Failed("this machine is too busy to send the raid in time")
        late = await next_line(twitch, PROMPT) - closes - CHAT_DELAY
    match = load(find(data, None))
    lost = set(raiders) - {match.people[player].login for player in match.joined}
    return [
        Row(
            work=f"A raid of {len(raiders):,} in {seconds} s, Twitch, not a mod",
            ours=f"{len(lost)} lost, {len(twitch.violations)} limits broken, "
            f"first prompt {late:.1f} s after the last `!join` could arrive",
            target=f"none, none, within {ON_TIME} s",
            met=not lost and not twitch.violations and late <= ON_TIME,
        )
    ]


async def _raid(twitch: Any, raiders: list[str]) -> None:
    """Each `!join` comes with a line of chatter."""
    began, lines = time.monotonic(), zip(raiders, chatter(len(raiders)), strict=True)
    for wave in range(len(raiders) * WAVES_A_SECOND // JOINS_A_SECOND):
        await asyncio.sleep(began + wave / WAVES_A_SECOND - time.monotonic())
        for raider, line in islice(lines, JOINS_A_SECOND // WAVES_A_SECOND):
            twitch.chat(raider, "!join")
            twitch.chat(*line)
