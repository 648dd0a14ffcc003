"""The computer players of a practice game."""

import asyncio

from bot.engine.commands import Command, Join
from bot.engine.match import Match
from bot.engine.people import Person
from bot.runtime.driver import Driver
from bot.tasks import Wakeup

ROBOTS = [
    Person(f"robot:{name.lower()}", name.lower(), name) for name in ("Beep", "Clank", "Whirr")
]
THINKING = 2.0  # Seconds, so that there is time to read.


async def play_along(channel: Driver) -> None:
    """Join each game once, and take every turn."""
    wakeup = Wakeup()
    channel.subscribers.add(lambda _: wakeup.set())
    joined = 0
    while True:
        view = channel.view
        match, number = view.match, view.number
        move = _next_move(match) if match else None
        may_join = match is not None and match.phase == "lobby" and number != joined
        if may_join:
            joined = number
            await asyncio.gather(*(channel.request(Join(), person=robot) for robot in ROBOTS))
        elif move:
            await asyncio.sleep(THINKING)
            await channel.request(move[1], person=move[0], mark=view.mark)
        else:
            await wakeup.wait()


def _next_move(match: Match) -> tuple[Person, Command] | None:
    robot = next((robot for robot in ROBOTS if robot.id in match.awaited), None)
    if robot is None or match.paused:
        return None
    if match.game.crowd_move:  # It plays with more sense than the default.
        return robot, match.game.crowd_move(match.state, robot.id, None)
    return robot, match.game.default_move(match.state, robot.id)
