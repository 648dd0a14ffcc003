import os
import signal
from contextlib import suppress

import pytest

from bot.archive.shelf import Shelf
from tests.e2e.show import on_irc, on_twitch
from tests.e2e.venues import MOD
from tests.support.process import needs_signals


@on_twitch
async def test_without_a_login_the_bot_shows_a_code_waits_and_then_hosts(stage):
    twitch, saved = stage.venue.twitch, stage.shelf.data / "twitch-login.json"
    saved.unlink()
    twitch.oauth.approves = False
    async with stage.sixshot.start("run") as bot:
        await bot.prints(r"http://\S+/activate.* CODE0000")
        twitch.oauth.approves = True
        await stage.venue.bot_arrives()
        await stage.open("russian", players=2)
        await stage.hear_prompt(stage.turn)
    assert [token for token in twitch.oauth.issued if token in bot.output] == []
    assert os.name == "nt" or saved.stat().st_mode & 0o777 == 0o600


@needs_signals
@pytest.mark.parametrize(
    ("venue", "how"), [("irc", signal.SIGTERM), ("twitch", signal.SIGINT)], indirect=["venue"]
)
async def test_a_signal_mid_game_stops_the_bot_cleanly_after_its_last_words(show, how):
    await show.open("russian", players=2)
    assert await show.bot.stop(how) == 0
    await show.hear_prompt(show.turn)
    assert "Stopped" in show.bot.output.splitlines()[-1]
    assert show.match.phase == "playing"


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
async def test_a_console_that_nobody_reads_stalls_neither_a_game_nor_the_exit(stage, full_pipe):
    await stage.start(output=full_pipe)
    await stage.open("russian chambers=2", players=2)
    while not stage.match.over:
        await stage.type(*await stage.hear_prompt())
    assert await stage.bot.stop() == 0


@on_irc
async def test_while_the_bot_runs_no_second_bot_or_command_may_write_its_log(show):
    await show.open("russian", players=3)
    move = await show.type(show.turn, "!pass")

    second = await show.sixshot.run("run")
    assert (second.status, "already running" in second.output) == (1, True)
    refused = await show.sixshot.run("rewind", move.n, "--yes")
    assert (refused.status, "running Sixshot" in refused.output) == (1, True)
    assert show.match.records[-1] == move

    await show.type(show.turn, "!pass")
    await show.bot.stop()
    assert (await show.sixshot.run("rewind", move.n, "--yes")).status == 0
    assert show.match.standing.moves() == []


@on_irc
async def test_a_damaged_log_in_one_channel_harms_neither_channel(stage):
    other, mod = Shelf(stage.shelf.data, "irc-other"), stage.venue.people[MOD]
    await mod.join("#other")
    stage.configure(stage.venue.config("#other"))
    await stage.start()
    await stage.open("russian chambers=2", players=2)
    await stage.crash()
    other.folder.mkdir(exist_ok=True)
    damaged = stage.shelf.path(1).read_bytes().replace(b"alice", b"malice")
    other.path(1).write_bytes(damaged)

    await stage.start()
    await stage.bot.prints(r"irc-other-1\.jsonl: line 2 is damaged.*repair")
    await stage.play_to_the_end()
    mod.say("#other", "!rr open ban")
    await mod.hear("PRIVMSG", "#other")
    assert other.numbers() == [1, 2]
    assert other.path(1).read_bytes() == damaged
