"""`sixshot play`: a table in the terminal, typed live or read from a script."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from bot.cli.options import ConfigOption
from bot.cli.problems import Misuse
from bot.cli.script import run_script
from bot.cli.terminal.streams import read_lines
from bot.config.loading import Config, load_config
from bot.runtime.environment import Environment
from bot.runtime.practice import fresh_room

_TABLE = "table"  # The channel whose open game is carried on.


def play(
    script: Annotated[
        Path | None,
        Parameter(
            help="A file of `NAME: TEXT` and `/wait SECONDS` lines. Piped input is read as one too."
        ),
    ] = None,
    /,
    *,
    json: Annotated[
        bool, Parameter(help="Print one line of JSON for each line of the script.")
    ] = False,
    seed: Annotated[int | None, Parameter(help="Makes the dice the same every time.")] = None,
    data: Annotated[
        Path | None, Parameter(help="Keep the games here, and carry on the one that is open.")
    ] = None,
    config: ConfigOption = None,
) -> None:
    """Play in the terminal, against computer players or from a script."""
    live = script is None and not json and sys.stdin.isatty()
    if live or config:
        loaded = load_config(config, data)
    else:  # A script gives the same games on any machine, so it takes no settings unless told to.
        loaded = Config(data=data.absolute() if data else load_config().data)
    environment = Environment(loaded.data)
    if seed is not None:
        environment = replace(environment, new_seed=lambda: str(seed))
    if live:
        from bot.cli.practice import run_practice  # A script needs none of the screen's libraries.

        run_practice(loaded, environment, _TABLE if data else None)
        return
    if script is None or str(script) == "-":
        source = sys.stdin.buffer
    else:
        try:
            source = script.open("rb")
        except OSError as error:
            raise Misuse(f"{script}: cannot be read ({error.strerror}). Check the path.") from None
    with source:
        room = _TABLE if data else fresh_room(loaded.data)
        lines = read_lines(source)
        run_script(lines, environment, room, loaded.settings, json=json, timeless=seed is not None)
