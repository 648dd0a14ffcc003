"""The computer players of a practice game."""

import asyncio
from random import Random

from bot.games.game import Command
from bot.match.commands import Join
from bot.match.match import Match
from bot.table.bell import Bell
from bot.table.channel import Channel
from bot.table.room import Person

ROBOTS = [
    Person(f"robot:{name.lower()}", name.lower(), name) for name in ("Beep", "Clank", "Whirr")
]
THINKING = 2.0  # Seconds, so that there is time to read.


async def play_along(channel: Channel) -> None:
    """Join each game once, and take every turn."""
    bell, random = Bell(), Random()
    channel.watchers.add(bell.ring)
    joined = 0
    while True:
        async with channel.settled() as table:
            match, mark, number = table.match, table.mark, table.series.number
            move = _next_move(match, random) if match else None
            may_join = match is not None and match.phase == "lobby" and number != joined
        if may_join:
            joined = number
            await asyncio.gather(*(channel.ask(Join(), person=robot) for robot in ROBOTS))
        elif move:
            await asyncio.sleep(THINKING)
            await channel.ask(move[1], person=move[0], mark=mark)
        else:
            await bell.wait(60)


def _next_move(match: Match, random: Random) -> tuple[Person, Command] | None:
    robot = next((robot for robot in ROBOTS if robot.id == match.turn), None)
    if robot is None or match.paused:
        return None
    if match.game.crowd_move:
        return robot, match.game.crowd_move(match.state, random.randint(2, 4))
    return robot, match.game.default_move(match.state)
