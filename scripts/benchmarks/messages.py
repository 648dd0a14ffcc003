"""How many messages the bot sends for each turn, from a game's start to its end."""

import asyncio
import re
from collections.abc import Callable
from pathlib import Path

from benchmarks.rig import games
from benchmarks.rig.chat import OVER
from benchmarks.rig.report import Row
from benchmarks.rig.trial import Trial
from benchmarks.rig.virtual_chat import VirtualChat, fits_irc, fits_twitch
from bot.engine.rules.crowd import TYPICAL_TURN_SECONDS
from bot.games import GAMES
from bot.platforms.console import NoLimit
from bot.platforms.protocol import Traits
from bot.platforms.twitch.room import TwitchRoom

Fits = Callable[[str], bool]


async def measure(trial: Trial) -> list[Row]:
    return [
        await asyncio.to_thread(_row, trial, "Twitch", TwitchRoom.traits, fits_twitch),
        await asyncio.to_thread(_row, trial, "IRC", Traits(), fits_irc),
    ]


def _row(trial: Trial, platform: str, traits: Traits, fits: Fits) -> Row:
    count = trial.size(10, quick=2)
    shares = {
        game: _per_turn(trial.folder(f"{platform}-{game}"), traits, fits, game, count)
        for game in GAMES
    }
    return Row(
        work=f"Messages for each turn, {platform}",
        ours=", ".join(f"{game} {share:.2f}" for game, share in shares.items()),
        target="at most 1.1",
        met=max(shares.values()) <= 1.1,
    )


def _per_turn(data: Path, traits: Traits, fits: Fits, game: str, count: int) -> float:
    chat = VirtualChat(data, traits, fits, NoLimit())  # A limit would merge messages.
    messages = turns = 0
    try:
        for _ in range(count):
            chat.type(f"!rr open {game}")
            for number in range(6):
                chat.type("!join", games.person(number))
            chat.wait(TYPICAL_TURN_SECONDS)
            before = len(chat.said)
            chat.type("!rr start")
            chat.wait(TYPICAL_TURN_SECONDS)
            while player := chat.match.turn:
                chat.move(games.next_move(chat.match, player), chat.match.people[player])
                chat.wait(TYPICAL_TURN_SECONDS)
                turns += 1
            messages += sum(not re.search(OVER, each.text) for each in chat.said[before:])
    finally:
        chat.close()
    return messages / turns
