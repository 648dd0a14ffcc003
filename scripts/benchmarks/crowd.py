"""How long a crowd takes to reach its live table on Twitch, where the bot is not a mod."""

import asyncio
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from benchmarks.rig import games
from benchmarks.rig.report import Row
from benchmarks.rig.trial import Trial
from benchmarks.rig.virtual_chat import Sent, VirtualChat
from bot.platforms.twitch.connection.budget import TwitchBudget
from bot.platforms.twitch.room import TwitchRoom

# The last has the most moves of any Russian game.
GAMES = ("russian", "ban", "russian chambers=100")

# Twitch's own limits, so that the budget is not marking its own work.
MOST_MESSAGES, SPAN, GAP, LONGEST = 20, 30, 1, 500
LONGEST_NAME = 25
SIGNUP_SECONDS = 15


async def measure(trial: Trial) -> list[Row]:
    return [
        await asyncio.to_thread(_row, trial, game, trial.size(1000, quick=100)) for game in GAMES
    ]


def _row(trial: Trial, game: str, players: int) -> Row:
    chat = VirtualChat(
        trial.folder(game), TwitchRoom.traits, lambda text: len(text) <= LONGEST, TwitchBudget()
    )
    try:
        seconds = _to_the_live_table(chat, game, players)
    finally:
        chat.close()
    broken = _limits_broken(chat.said)
    return Row(
        work=f"A crowd of {players:,} to its live table: `{game}`",
        ours=f"{seconds:.0f} s, {broken} limits broken",
        target="within 180 s, none",
        met=seconds <= 180 and not broken,
    )


def _to_the_live_table(chat: VirtualChat, game: str, players: int) -> float:
    """Seconds from `!rr start` until the first prompt has been sent."""
    chat.type(f"!rr open {game} seats={players}")
    for person in map(games.person, range(players)):
        name = person.name.ljust(LONGEST_NAME, "_")
        chat.type("!join", replace(person, login=name.lower(), name=name))
        chat.wait(SIGNUP_SECONDS / players)
    began = chat.now()
    chat.type("!rr start")
    chat.until(lambda: chat.match.turn)
    prompt = f"@{chat.match.people[str(chat.match.turn)].name}"
    chat.until(lambda: prompt in chat.said[-1].text)
    return chat.said[-1].at - began


def _limits_broken(said: Sequence[Sent]) -> int:
    crowded = zip(said, said[MOST_MESSAGES:], strict=False)
    return (
        sum(last.at - first.at <= SPAN for first, last in crowded)
        + sum(b.at - a.at < GAP or (a.text == b.text) for a, b in pairwise(said))
        + sum(len(message.text) > LONGEST for message in said)
    )
