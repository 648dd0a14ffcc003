import asyncio
import io
from contextlib import AsyncExitStack

import pytest

from bot.cli.problems import Failure, Misuse
from bot.textfiles import BadFile
from tests.e2e import venues
from tests.e2e.show import Show


@pytest.fixture(params=["irc", "twitch"])
async def venue(request, tmp_path):
    async with getattr(venues, request.param)(tmp_path / "data") as venue:
        yield venue


@pytest.fixture
async def stage(venue, tmp_path):
    """A show whose bot has not been started yet."""
    async with AsyncExitStack() as running:
        yield Show(venue, tmp_path, running)


@pytest.fixture
async def show(stage):
    await stage.start()
    return stage


@pytest.fixture
def invoke(stage, monkeypatch, capsys):
    """Calls a command in this process, which is quicker. Gives its words, and what it raised."""
    if isinstance(stage.venue, venues.TwitchVenue):
        stage.venue.twitch.redirect(monkeypatch)

    async def invoke(command, *answers, **options):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{each}\n" for each in answers)))
        raised = None
        try:
            await asyncio.to_thread(command, **{"config": stage.config, **options})
        except (Failure, Misuse, BadFile) as error:
            raised = type(error)
        return " ".join(capsys.readouterr().out.split()), raised

    return invoke
