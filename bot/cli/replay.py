"""`sixshot replay`."""

import time
from collections.abc import Iterator
from typing import Annotated, NamedTuple

from cyclopts import Parameter, validators
from rich.console import Console
from rich.text import Text

from bot.archive.shelf import find, load, making_sense
from bot.archive.story import scenes, table_at
from bot.chat.theme import Theme
from bot.cli.config import ConfigOption, DataOption, load_config
from bot.cli.logs import LogArgument
from bot.cli.problems import Misuse
from bot.match.match import Match

LONGEST_PAUSE = 30.0  # Seconds of the game's own time, so that a break is not sat through again.


class _Told(NamedTuple):
    n: int
    at: float
    line: Text


def replay(
    log: LogArgument = None,
    /,
    *,
    to: Annotated[int | None, Parameter(name=["--to", "--at"])] = None,
    step: Annotated[bool, Parameter(negative="")] = False,
    speed: Annotated[float | None, Parameter(validator=validators.Number(gte=0.01))] = None,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Tell a game as a story, with move numbers and times.

    Parameters
    ----------
    to
        Stop at this move, and show the table there.
    step
        Go forwards and back a move at a time.
    speed
        Play it in time: 1 is as it happened, 10 is ten times as fast.
    """
    settings = load_config(config, data)
    path = find(settings.data, log)
    with making_sense(path):
        _tell(load(path), settings.tables.theme, to, speed, step=step)


def _tell(match: Match, theme: Theme, to: int | None, speed: float | None, *, step: bool) -> None:
    if to is not None and not 1 <= to <= len(match.records):
        raise Misuse(f"--to must be from 1 to {len(match.records)} for this game.")
    console = Console(highlight=False, soft_wrap=True)
    console.print(match.records[0].at.astimezone().strftime("%A %d %B %Y"), style="bold")
    story = [*_story(match, theme, styled=console.is_terminal)]
    if step:
        _step(console, story, match, theme, start=to or 1)
        return
    previous = story[0].at
    for told in (told for told in story if to is None or told.n <= to):
        if speed:
            time.sleep(min(max(told.at - previous, 0), LONGEST_PAUSE) / speed)
        console.print(told.line)
        previous = told.at
    if to is not None or not match.over:
        _show_table(console, match, theme, to or len(match.records))


def _story(match: Match, theme: Theme, *, styled: bool) -> Iterator[_Told]:
    for scene in scenes(match, theme):
        record = scene.record
        line = Text().append(f"{f'#{record.n}':>5} {record.at.astimezone():%H:%M:%S}  ", "dim")
        if scene.void:  # In words too, since a pipe or an old console draws no line through it.
            line.append(scene.text if styled else f"~~{scene.text}~~", "strike dim")
            line.append(" (void)", "red")
        else:
            line.append(scene.text)
        if scene.text:
            yield _Told(record.n, record.at.timestamp(), line)


def _step(console: Console, story: list[_Told], match: Match, theme: Theme, start: int) -> None:
    def place(n: int) -> int:
        return max(0, sum(told.n <= n for told in story) - 1)

    at = place(start)
    while True:
        console.print(story[at].line)
        _show_table(console, match, theme, story[at].n)
        try:
            answer = input("Enter: on, b: back, a number: go there, q: quit > ").strip().lower()
        except EOFError:
            return
        if answer.startswith("q"):
            return
        if (number := answer.lstrip("#")).isdecimal():
            at = place(int(number[:9]))
        else:
            at = max(at - 1, 0) if answer.startswith(("b", "p")) else min(at + 1, len(story) - 1)


def _show_table(console: Console, match: Match, theme: Theme, n: int) -> None:
    console.print(Text(f"      The table after #{n}:", "bold"))
    for line in table_at(match, theme, n):
        console.print(Text(f"        {line}"))
