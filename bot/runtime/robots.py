"""The computer players of a practice game."""

import asyncio

from bot.engine.commands import Command, Join
from bot.engine.match import Match
from bot.engine.people import Person
from bot.runtime.driver import Driver
from bot.tasks import Wakeup

_NAMES = "Beep Clank Whirr Bolt Fizz Gizmo Rivet Sprocket Tick Widget Zap"
ROBOTS = [Person(f"robot:{name.lower()}", name.lower(), name) for name in _NAMES.split()]
AT_A_TABLE = 3
THINKING = 2.0  # Seconds, so that there is time to read.
THINKING_IN_A_VOLLEY = 6.0  # It closes with their choices, unless it waits for yours.


def robots_for(match: Match) -> list[Person]:
    """A party needs a crowd."""
    return ROBOTS[: match.rules.seats - 1 if match.rules.has_ghosts else AT_A_TABLE]


async def play_along(channel: Driver) -> None:
    """Join each game once, and take every turn."""
    wakeup = Wakeup()
    channel.subscribers.add(lambda _: wakeup.set())
    joined = 0
    while True:
        view = channel.view
        match, number = view.match, view.number
        if match and match.phase == "lobby" and number != joined:
            joined = number
            await asyncio.gather(*(channel.request(Join(), person=r) for r in robots_for(match)))
        elif match and not match.paused and (moves := _next_moves(match)):
            await asyncio.sleep(THINKING_IN_A_VOLLEY if match.volley else THINKING)
            for robot, move in moves:
                await channel.request(move, person=robot, mark=view.mark)
        else:
            await wakeup.wait()


def _next_moves(match: Match) -> list[tuple[Person, Command]]:
    game, chosen = match.game, match.board.choices
    due = [robot for robot in ROBOTS if match.is_to_move(robot.id) and robot.id not in chosen]
    if match.volley and game.volleys:
        return [(robot, game.volleys.robot_move(match.state, robot.id)) for robot in due]
    if game.crowd_move:  # It plays with more sense than the default.
        return [(robot, game.crowd_move(match.state, robot.id, None)) for robot in due[:1]]
    return [(robot, game.default_move(match.state, robot.id)) for robot in due[:1]]
