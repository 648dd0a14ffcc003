import asyncio
import io
from contextlib import AsyncExitStack

import pytest

from bot.cli.problems import Failure, Misuse
from bot.textfiles import BadFile
from tests.e2e import services
from tests.e2e.deployment import Deployment


@pytest.fixture(params=["irc", "twitch"])
async def service(request, tmp_path):
    async with getattr(services, request.param)(tmp_path / "data") as service:
        yield service


@pytest.fixture
async def unstarted(service, tmp_path):
    """A deployment whose bot has not been started yet."""
    async with AsyncExitStack() as running:
        yield Deployment(service, tmp_path, running)


@pytest.fixture
async def live(unstarted):
    await unstarted.start()
    return unstarted


@pytest.fixture
def invoke(unstarted, monkeypatch, capsys):
    """Calls a command in this process, which is quicker. Gives its words, and what it raised."""
    if isinstance(unstarted.service, services.TwitchService):
        unstarted.service.twitch.redirect(monkeypatch)

    async def invoke(command, *answers, **options):
        piped = io.BytesIO("".join(f"{each}\n" for each in answers).encode())
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(piped)))
        raised = None
        try:
            await asyncio.to_thread(command, **{"config": unstarted.config, **options})
        except (Failure, Misuse, BadFile) as error:
            raised = type(error)
        return " ".join(capsys.readouterr().out.split()), raised

    return invoke
