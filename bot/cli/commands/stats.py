"""`sixshot stats`."""

import csv
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Annotated, Any, Literal

import msgspec
from cyclopts import Parameter

from bot.chat.clean import printable
from bot.cli.counting import read_index
from bot.cli.options import ConfigOption, DataOption
from bot.cli.problems import Misuse
from bot.cli.terminal.columns import print_columns
from bot.config.loading import load_config
from bot.games import GAMES
from bot.projections.audience import HiddenNames
from bot.projections.stats.periods import ALL_TIME, Period, of_night
from bot.projections.stats.tallying import Tallies, Tally, by_points, by_wins, figures
from bot.storage.channel.channel_log import read_state
from bot.storage.channel.channel_state import ChannelState
from bot.storage.folders import ChannelFolder, channel_folders
from bot.storage.identity import identity_of

COLUMNS = ("channel", "game", "login", "name", *figures(Tally("", "")))


def stats(
    *,
    channel: Annotated[str | None, Parameter(help="Only this channel.")] = None,
    game: Annotated[str | None, Parameter(help="Only this game.")] = None,
    since: Annotated[
        str | None, Parameter(help="Only games opened on this day or later, as 2026-01-31.")
    ] = None,
    until: Annotated[
        str | None, Parameter(help="Only games opened on this day or earlier.")
    ] = None,
    night: Annotated[bool, Parameter(help="Only the night that is on, or else the last.")] = False,
    form: Annotated[
        Literal["table", "csv", "json"], Parameter(name="--format", help="How to print it.")
    ] = "table",
    as_csv: Annotated[bool, Parameter(name="--csv", help="The same as --format csv.")] = False,
    as_json: Annotated[bool, Parameter(name="--json", help="The same as --format json.")] = False,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Show each player's record, for each channel and game."""
    if game and game not in GAMES:
        raise Misuse(f"--game must be one of: {', '.join(GAMES)}.")
    days = _days(since, until)
    channels = channel_folders(load_config(config, data).data)
    wanted = (channel or "").lstrip("#").lower()
    chosen = [folder for folder in channels if wanted in ("", *_names(folder))]
    if channel and not chosen:
        raise Misuse(f"--channel must be one of: {', '.join(each.key for each in channels)}.")
    every_row = (row for folder in chosen for row in _rows(folder, days, night=night))
    rows = [row for row in every_row if game in (None, row["game"])]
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


def _names(folder: ChannelFolder) -> list[str]:
    renamed = [identity.name] if (identity := identity_of(folder)) else []
    platform, _, name = folder.key.partition("-")
    return [each for name in (name, *renamed) for each in (name, f"{platform}-{name}")]


def _days(since: str | None, until: str | None) -> Period:
    days = ALL_TIME.within(_day("--since", since), _day("--until", until))
    if days.since >= days.before:
        raise Misuse(f"--since {since} is after --until {until}. Swap them.")
    return days


def _day(option: str, text: str | None) -> date | None:
    if text is None:
        return None
    with suppress(ValueError):
        # Windows knows no local time outside these years, and no game was played there.
        return min(max(date.fromisoformat(text), date(1971, 1, 1)), date(2999, 1, 1))
    raise Misuse(f"{option} must be a date, as 2026-01-31.")


def _rows(folder: ChannelFolder, days: Period, *, night: bool) -> Iterator[dict[str, Any]]:
    if not folder.numbers():
        return
    state = read_state(folder)
    hidden = HiddenNames(state.bans, None, time.time())
    order = by_wins if days == ALL_TIME and not night else by_points
    for game, tallies in _by_game(folder, state, days, night=night).items():
        shown = (tally for player, tally in tallies.items() if player not in hidden)
        for tally in sorted(shown, key=order):
            where = {"channel": folder.key, "game": game}
            who = {"login": tally.login, "name": tally.name}
            yield where | who | figures(tally) | {"luck": round(figures(tally)["luck"], 2) + 0.0}


def _by_game(
    folder: ChannelFolder, state: ChannelState, period: Period, *, night: bool
) -> dict[str, Tallies]:
    if night:
        if state.night is None:
            return {}
        period = of_night(state.night)._replace(since=period.since, before=period.before)
    by_game = read_index(folder, lambda tables: tables.tallies(period))
    if night and state.night and state.night.result:  # Nobody gets back into the running.
        ran = {each.player for each in state.night.result.scores}
        for game, tallies in by_game.items():
            by_game[game] = {who: it for who, it in tallies.items() if who in ran or not it.points}
    return {game: by_game.get(game, {}) for game in GAMES}


def _not_a_formula(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
