"""`sixshot stats`."""

import csv
import sys
from collections.abc import Iterator
from typing import Annotated, Any, Literal

import msgspec
from cyclopts import Parameter

from bot.archive.shelf import Shelf, shelves
from bot.archive.stats import Tally, catch_up, merit, with_latest
from bot.chat.clean import printable
from bot.cli.columns import print_columns
from bot.cli.config import ConfigOption, DataOption, load_config
from bot.cli.problems import Misuse
from bot.games.catalog import GAMES

COLUMNS = ("channel", "game", *Tally.__struct_fields__)


def stats(
    *,
    channel: str | None = None,
    game: str | None = None,
    form: Annotated[Literal["table", "csv", "json"], Parameter(name="--format")] = "table",
    as_csv: Annotated[bool, Parameter(name="--csv", negative="")] = False,
    as_json: Annotated[bool, Parameter(name="--json", negative="")] = False,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Show each player's record, for each channel and game.

    Parameters
    ----------
    channel
        Only this channel.
    game
        Only this game: russian, ban or uno.
    form
        How to print it.
    as_csv
        The same as --format csv.
    as_json
        The same as --format json.
    """
    if game and game not in GAMES:
        raise Misuse(f"--game must be one of: {', '.join(GAMES)}.")
    channels = shelves(load_config(config, data).data)
    wanted = (channel or "").lstrip("#").lower()
    chosen = [s for s in channels if wanted in ("", s.channel, s.channel.partition("-")[2])]
    if channel and not chosen:
        raise Misuse(f"--channel must be one of: {', '.join(s.channel for s in channels)}.")
    rows = [row for shelf in chosen for row in _rows(shelf) if game in (None, row["game"])]
    if as_json or form == "json":
        print(msgspec.json.format(msgspec.json.encode(rows)).decode())
    elif as_csv or form == "csv":
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerows(
            [COLUMNS, *([_not_a_formula(row[key]) for key in COLUMNS] for row in rows)]
        )
    else:
        shown = [key for key in COLUMNS if key != "login"]
        print_columns(shown, [[str(row[key]) for key in shown] for row in rows])


def _rows(shelf: Shelf) -> Iterator[dict[str, Any]]:
    for latest in shelf.numbers()[-1:]:
        past = with_latest(shelf, catch_up(shelf, latest - 1))
        for game in GAMES:
            for tally in sorted(past.by_game.get(game, {}).values(), key=merit, reverse=True):
                figures = msgspec.structs.asdict(tally) | {"luck": round(tally.luck, 2) + 0.0}
                yield {"channel": shelf.channel, "game": game, **figures}


def _not_a_formula(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
