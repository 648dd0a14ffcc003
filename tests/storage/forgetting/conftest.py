import asyncio

import pytest

from bot.cli.commands.forget import forget
from tests.storage.forgetting.people import (
    SAM,
    SHEIK,
    ZELDA,
    naming,
    plays,
)


@pytest.fixture
def chat(chat):
    """In a room that cannot look a name up, and so makes up no id for one."""
    chat.room.find = lambda _name: asyncio.sleep(0)
    return chat


@pytest.fixture
def run(tool, tmp_path):
    return lambda name: tool(forget, name, data=tmp_path)


@pytest.fixture
def renamed(chat, tmp_path):
    """Only the first game says that Sheik was Zelda."""
    plays(chat, ZELDA)
    plays(chat, SHEIK)
    plays(chat, SAM, 'prize="tea with Sheik"')
    chat.say("host: !rr block sheik")
    chat.close()
    return lambda: naming(tmp_path, "zelda", "ゼルダ", "sheik", ZELDA.id)
