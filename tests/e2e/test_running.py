import os
import signal
from contextlib import suppress

import pytest

from bot.storage.folders import ChannelFolder
from tests.e2e.deployment import on_irc, on_twitch
from tests.e2e.services import MOD
from tests.support.process import needs_signals


@on_twitch
async def test_without_a_login_the_bot_shows_a_code_waits_and_then_hosts(unstarted):
    twitch, saved = unstarted.service.twitch, unstarted.folder.data / "twitch-login.json"
    saved.unlink()
    twitch.oauth.approves = False
    async with unstarted.sixshot.start("run") as bot:
        await bot.prints(r"http://\S+/activate.* CODE0000")
        twitch.oauth.approves = True
        await unstarted.service.bot_arrives()
        await unstarted.open("russian", players=2)
        await unstarted.hear_prompt(unstarted.turn)
    assert [token for token in twitch.oauth.issued if token in bot.output] == []
    assert os.name == "nt" or saved.stat().st_mode & 0o777 == 0o600


@needs_signals
@pytest.mark.parametrize(
    ("service", "how"), [("irc", signal.SIGTERM), ("twitch", signal.SIGINT)], indirect=["service"]
)
async def test_a_signal_mid_game_stops_the_bot_cleanly_after_its_last_words(live, how):
    await live.open("russian", players=2)
    assert await live.bot.stop(how) == 0
    await live.hear_prompt(live.turn)
    assert "Stopped" in live.bot.output.splitlines()[-1]
    assert live.match.phase == "playing"


@pytest.fixture
def full_pipe():
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    for size in (4096, 1):
        with suppress(BlockingIOError):
            while True:
                os.write(writing, b"." * size)
    os.set_blocking(writing, True)
    yield writing
    os.close(reading)
    os.close(writing)


@on_irc
@needs_signals
async def test_a_console_that_nobody_reads_stalls_neither_a_game_nor_the_exit(unstarted, full_pipe):
    await unstarted.start(output=full_pipe)
    await unstarted.open("russian chambers=2", players=2)
    while not unstarted.match.over:
        await unstarted.type(*await unstarted.hear_prompt())
    assert await unstarted.bot.stop() == 0


@on_irc
async def test_while_the_bot_runs_no_second_bot_or_command_may_write_its_log(live):
    await live.open("russian", players=3)
    move = await live.type(live.turn, "!pass")

    second = await live.sixshot.run("run")
    assert (second.status, "already running" in second.output) == (1, True)
    refused = await live.sixshot.run("rewind", move.n, "--yes")
    assert (refused.status, "running Sixshot" in refused.output) == (1, True)
    assert live.match.records[-1] == move

    await live.type(live.turn, "!pass")
    await live.bot.stop()
    assert (await live.sixshot.run("rewind", move.n, "--yes")).status == 0
    assert live.match.board.moves() == []


@on_irc
async def test_a_damaged_log_in_one_channel_harms_neither_channel(unstarted):
    other, mod = ChannelFolder(unstarted.folder.data, "irc-other"), unstarted.service.people[MOD]
    await mod.join("#other")
    unstarted.configure(unstarted.service.config("#other"))
    await unstarted.start()
    await unstarted.open("russian chambers=2", players=2)
    await unstarted.crash()
    other.path.mkdir(exist_ok=True)
    damaged = unstarted.folder.game(1).read_bytes().replace(b"alice", b"malice")
    other.game(1).write_bytes(damaged)

    await unstarted.start()
    await unstarted.bot.prints(r"irc-other-1\.jsonl: line 2 is damaged.*repair")
    await unstarted.play_to_the_end()
    mod.say("#other", "!rr open ban")
    await mod.hear("PRIVMSG", "#other")
    assert other.numbers() == [1, 2]
    assert other.game(1).read_bytes() == damaged
