"""`sixshot doctor`."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from bot.cli.options import ConfigOption
from bot.cli.problems import Failure, Misuse
from bot.cli.terminal.findings import report
from bot.cli.terminal.spelling import command
from bot.config.loading import load_config
from bot.platforms.description import Finding
from bot.setup import data_folder
from bot.setup.checks import findings


def doctor(
    *,
    config: ConfigOption = None,
    test_line: Annotated[
        bool, Parameter(help="Say a line in each chat, to prove that the bot can.")
    ] = False,
) -> None:
    """Check the config, login, channels, port and data folder, and say how to mend them."""
    loaded = load_config(config)
    if not loaded.platforms:
        lack = f"{loaded.path} has no [twitch] or [irc]" if loaded.path else "no config found"
        raise Misuse(f"{lack}, so there is nothing to check. Run `{command('setup', config)}`.")
    running = data_folder.is_in_use(loaded.data)
    failures = asyncio.run(_report(findings(loaded, running=running, test_line=test_line), config))
    print(flush=True)
    if failures:
        checks = "1 check" if failures == 1 else f"{failures} checks"
        raise Failure(f"{checks} failed. Do what the arrows say, then run this again.")
    then = "Type !rr open in chat." if running else f"To go live, run: {command('run', config)}"
    print(f"Nothing failed. {then}")


async def _report(found: AsyncIterator[Finding], named: Path | None) -> int:
    return sum([report([finding], named) async for finding in found])
