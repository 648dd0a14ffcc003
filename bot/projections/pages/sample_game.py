"""A short game that nobody played, on which to try out how the overlay looks."""

from datetime import UTC, datetime
from functools import partial

from bot.chat.theme import Theme
from bot.engine import commands as cmd
from bot.engine.decide import execute
from bot.engine.match import Match
from bot.engine.people import Person
from bot.games import GAMES
from bot.projections.audience import Audience
from bot.projections.pages.page_schema import Step
from bot.projections.pages.timeline import timeline

NAMES = ("Beep", "Clank", "Whirr", "Sprocket", "Fizz")


def sample_steps(theme: Theme) -> list[Step]:
    """From its start."""
    game = next(iter(GAMES.values()))
    match = Match(game, game.rules())
    play = partial(execute, match, at=datetime.fromtimestamp(0, UTC), secret=bytes(32))
    play(cmd.Open(match.rules), by=None)
    for name in NAMES:
        play(cmd.Join(), by=Person(name, name.lower(), name))
    start = play(cmd.Start(), by=None).n
    while not match.over:
        play(cmd.Next(), by=Person("host", "host", "Host", mod=True))
    return timeline(match, Audience(theme), start)
