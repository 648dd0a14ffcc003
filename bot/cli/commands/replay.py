"""`sixshot replay`."""

import time
from collections.abc import Iterator
from typing import Annotated, NamedTuple

from cyclopts import Parameter, validators
from rich.console import Console
from rich.text import Text

from bot.cli.options import ConfigOption, DataOption, LogArgument
from bot.cli.problems import Misuse
from bot.cli.terminal.streams import read_answer
from bot.config.loading import load_config
from bot.engine.match import Match
from bot.projections.audience import Audience
from bot.projections.transcript import table_at, transcript
from bot.storage.folders import find
from bot.storage.game.reading import load, making_sense

LONGEST_PAUSE = 30.0  # Seconds of the game's own time, so that a break is not sat through again.


class _Game(NamedTuple):
    match: Match
    audience: Audience


class _Row(NamedTuple):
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
    loaded = load_config(config, data)
    path = find(loaded.data, log)
    with making_sense(path):
        match = load(path)
        game = _Game(match, Audience.beside(path, loaded.settings.theme))
        _tell(game, to, speed, step=step)


def _tell(game: _Game, to: int | None, speed: float | None, *, step: bool) -> None:
    if to is not None and not 1 <= to <= len(game.match.records):
        raise Misuse(f"--to must be from 1 to {len(game.match.records)} for this game.")
    console = Console(highlight=False, soft_wrap=True)
    console.print(game.match.records[0].at.astimezone().strftime("%A %d %B %Y"), style="bold")
    rows = [*_rows(game, styled=console.is_terminal)]
    if step:
        _step(console, rows, game, start=to or 1)
        return
    previous = rows[0].at
    for row in (row for row in rows if to is None or row.n <= to):
        if speed:
            time.sleep(min(max(row.at - previous, 0), LONGEST_PAUSE) / speed)
        console.print(row.line)
        previous = row.at
    if to is not None or not game.match.over:
        _show_table(console, game, to or len(game.match.records))


def _rows(game: _Game, *, styled: bool) -> Iterator[_Row]:
    for entry in transcript(game.match, game.audience):
        record = entry.record
        line = Text().append(f"{f'#{record.n}':>5} {record.at.astimezone():%H:%M:%S}  ", "dim")
        if entry.void:  # In words too, since a pipe or an old console draws no line through it.
            line.append(entry.text if styled else f"~~{entry.text}~~", "strike dim")
            line.append(" (void)", "red")
        else:
            line.append(entry.text)
        if entry.text:
            yield _Row(record.n, record.at.timestamp(), line)


def _step(console: Console, rows: list[_Row], game: _Game, start: int) -> None:
    def place(n: int) -> int:
        return max(0, sum(row.n <= n for row in rows) - 1)

    at = place(start)
    while True:
        console.print(rows[at].line)
        _show_table(console, game, rows[at].n)
        try:
            answer = (
                read_answer("Enter: on, b: back, a number: go there, q: quit > ").strip().lower()
            )
        except EOFError:
            return
        if answer.startswith("q"):
            return
        if (number := answer.lstrip("#")).isdecimal():
            at = place(int(number[:9]))
        else:
            at = max(at - 1, 0) if answer.startswith(("b", "p")) else min(at + 1, len(rows) - 1)


def _show_table(console: Console, game: _Game, n: int) -> None:
    console.print(Text(f"      The table after #{n}:", "bold"))
    for line in table_at(game.match, game.audience, n):
        console.print(Text(f"        {line}"))
