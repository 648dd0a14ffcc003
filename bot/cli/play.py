"""`sixshot play`: a table in the terminal, typed live or read from a script."""

import asyncio
import sys
from hashlib import sha256
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from bot.archive.book import Mint, random_secret
from bot.archive.shelf import Shelf, channel_key
from bot.cli.config import Config, ConfigOption, load_config
from bot.cli.problems import Misuse
from bot.cli.script import run_script


def play(
    script: Path | None = None,
    /,
    *,
    json: Annotated[bool, Parameter(negative="")] = False,
    seed: int | None = None,
    data: Path | None = None,
    config: ConfigOption = None,
) -> None:
    """Play in the terminal, against computer players or from a script.

    Parameters
    ----------
    script
        A file of `NAME: TEXT` and `/wait SECONDS` lines. Piped input is read as one too.
    json
        Print one line of JSON for each line of the script.
    seed
        Makes the dice the same every time.
    data
        Keep the games here, and carry on the one that is open.
    """
    live = script is None and not json and sys.stdin.isatty()
    if live or config:
        settings = load_config(config, data)
    else:  # A script gives the same games on any machine, so it takes no settings unless told to.
        settings = Config(data=data.absolute() if data else load_config().data)
    room = "table" if data else _fresh_room(settings.data)
    mint = random_secret if seed is None else _seeded(seed)
    if live:
        _practise(settings, room, mint)
        return
    if script is None or str(script) == "-":
        source = sys.stdin.buffer
    else:
        try:
            source = script.open("rb")
        except OSError as error:
            raise Misuse(f"{script}: cannot be read ({error.strerror}). Check the path.") from None
    shelf = Shelf(settings.data, channel_key("console", room))
    with source:
        script_run = run_script(
            source, shelf, settings.tables, mint, json=json, timeless=seed is not None
        )
        asyncio.run(script_run)


def practise() -> None:
    settings = load_config()
    _practise(settings, _fresh_room(settings.data), random_secret)


def _practise(settings: Config, room: str, mint: Mint) -> None:
    from bot.cli.practice import run_practice  # A script needs none of the screen's libraries.

    run_practice(settings, room, mint)


def _fresh_room(data: Path) -> str:
    """Without `--data`, each sitting starts afresh, and can still be replayed afterwards."""
    number = 1
    while True:
        try:
            Shelf(data, channel_key("console", f"practice{number}")).folder.mkdir(parents=True)
        except FileExistsError:
            number += 1
        else:
            return f"practice{number}"


def _seeded(seed: int) -> Mint:
    return lambda label: sha256(f"{seed}:{label}".encode()).digest()
