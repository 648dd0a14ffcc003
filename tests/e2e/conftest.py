from contextlib import AsyncExitStack

import pytest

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
