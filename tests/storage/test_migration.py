"""The first release's `timeouts.state` goes into the channel's log."""

import errno
import itertools
from random import Random

import pytest

from bot.storage.channel.channel_events import Entry, TimeoutEnded, Unbanned
from bot.storage.channel.channel_log import ChannelLog, read_records, read_state
from bot.storage.folders import ChannelFolder
from tests.storage.folders import RELEASE_1, RELEASED_AT, on_irc
from tests.support.disk import MemoryDisk, PowerCut

RELEASED = (RELEASE_1 / "data/logs/twitch-streamer/timeouts.state").read_bytes()


def folder_with(tmp_path, timeouts=RELEASED):
    folder = ChannelFolder(tmp_path, "twitch-streamer", MemoryDisk())
    folder.disk.put(folder.legacy_timeouts, timeouts)
    return folder


def logged(folder):
    return [type(event).__name__ for record in read_records(folder) for event in record.events]


def fail_on(*calls):
    def fault(call):
        if call in calls:
            raise OSError(errno.EIO, "Input/output error")

    return fault


def test_a_power_cut_at_any_step_loses_nothing_and_repeats_nothing(tmp_path):
    for step, seed in itertools.product(range(5), range(4)):
        folder, steps = folder_with(tmp_path), itertools.count()

        def cut(_call, step=step, steps=steps):
            if next(steps) >= step:
                raise PowerCut

        folder.disk.fault = cut
        with pytest.raises(PowerCut):
            ChannelLog(folder).restore()
        folder.disk.fault = fail_on()
        folder.disk.cut_power(Random(seed))
        assert ChannelLog(folder).restore().timeouts["5001"].until == 1_790_001_064
        assert logged(folder) == ["TimeoutOrdered", "TimeoutGiven", "Banned"]
        assert "timeouts.state" not in folder.disk.names(folder.path)


@pytest.mark.parametrize("failing", ["write", "remove"])
def test_what_has_ended_stays_ended_though_the_migration_failed_at_first(tmp_path, failing):
    folder = folder_with(tmp_path)
    folder.disk.fault = fail_on(failing)
    log = ChannelLog(folder)
    assert list(log.restore().timeouts) == ["5001"]
    folder.disk.fault = fail_on("remove")
    log.append([Entry((TimeoutEnded("5001", "overruled"), Unbanned("5006")))], RELEASED_AT)
    log.close()
    for state in read_state(folder), ChannelLog(folder).restore():
        assert (state.timeouts, state.bans) == ({}, {"5006": None})


def test_a_pardon_and_a_ban_for_good_carry_over(tmp_path):
    timeouts = RELEASED.replace(b"false", b"true").replace(b"1790001349", b"%d" % 2**40)
    state = ChannelLog(folder_with(tmp_path, timeouts)).restore()
    assert (state.timeouts["5001"].cancelled, state.bans["5006"].until) == (True, None)


def test_a_file_with_nothing_outstanding_is_deleted(tmp_path):
    folder = folder_with(tmp_path, b'{"ours":{},"theirs":{}}')
    ChannelLog(folder).restore()
    assert folder.disk.names(folder.path) == []


@pytest.mark.parametrize(
    "damaged",
    [b"", RELEASED[:50], b"\xff\xfe", b'{"ours":7}', b'{"x":' + b"[" * 100_000, b" " * 2**25],
    ids=["empty", "cut", "binary", "mistyped", "nested", "huge"],
)
def test_a_damaged_file_is_reported_and_kept_and_play_goes_on(released, caplog, damaged):
    (path := released / "logs/irc-games/timeouts.state").write_bytes(damaged)
    chat = on_irc(released)
    assert "Check the channel's ban list" in caplog.text
    assert chat.room.timeouts == []
    chat.finish()
    assert path.read_bytes() == damaged
