"""The index may be missing, stale, damaged or locked, and never gives a wrong table."""

import errno
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from bot.cli import counting
from bot.cli.commands.games import games
from bot.cli.commands.stats import stats
from bot.projections.stats import index
from bot.storage.forgetting.forget import forget
from eventstore import DISK
from tests.storage.folders import DAY, everything_in, spoil, win

ALL_THREE = {"bob": 21, "ann": 10, "cy": 10, "dee": 10}


@pytest.fixture
def played(chat):
    for winner in ("ann", "cy", "dee"):
        win(chat, winner)
    assert points(chat) == ALL_THREE
    return chat


@pytest.fixture
def logs_read(monkeypatch):
    read, real = [], index.read_game
    monkeypatch.setattr(
        index, "read_game", lambda path, disk: read.append(path.stem[-1]) or real(path, disk)
    )
    return read


def points(chat):
    rows = chat.ask_index(lambda standings: standings.all_time().rows(()))
    return {row.name: row.points for row in rows}


def hold(monkeypatch, log):
    """As a virus scanner does. Returns what lets go of it."""
    held, real = {log}, DISK.read

    def read(path):
        if path in held:
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path)

    monkeypatch.setattr(DISK, "read", read)
    return held.clear


def test_no_log_is_read_again_for_a_night_a_restart_or_a_command(played, logs_read, tool, tmp_path):
    played.say("host: !rr night start", "host: !rr night end")
    played.restart()
    tool(stats, data=tmp_path)
    assert (points(played), logs_read) == (ALL_THREE, [])


def test_a_new_game_lists_no_folder(played, monkeypatch):
    listed, real = [], DISK.names
    monkeypatch.setattr(DISK, "names", lambda folder: listed.append(folder) or real(folder))
    win(played, "ann")
    assert (points(played)["ann"], listed) == (20, [])


def test_the_top_of_a_table_takes_no_more_steps_among_many_people(chat):
    def steps(standings):
        taken = []
        standings.tables.db.set_progress_handler(lambda: taken.append(1), 1)
        for table in standings.month(), standings.all_time(), standings.ranking("wins"):
            table.rows((), 2)
        return len(taken)

    counts = []
    for number in range(20):
        win(chat, f"winner{number}", f"loser{number}")
        counts.append(chat.ask_index(steps))
    assert counts[-1] == counts[4]


def test_only_a_log_that_has_changed_is_read_again(played, logs_read, tool, tmp_path):
    spoil(played.folder.game(2), line=3)
    played.say("host: !rewind")
    _, first, second, third = tool(games, data=tmp_path).splitlines()
    assert logs_read == ["2", "3"]
    assert ("won by ann" in first, "damaged" in second, "in play" in third) == (True,) * 3
    assert points(played) == {"ann": 10, "bob": 7}


@pytest.mark.parametrize("junk", [None, b"", b"\xff{" * 999])
def test_it_can_be_deleted_or_ruined_under_a_running_bot(played, junk):
    played.folder.index.unlink() if junk is None else played.folder.index.write_bytes(junk)
    assert points(played) == ALL_THREE
    assert played.folder.index.read_bytes().startswith(b"SQLite")


def test_it_can_be_edited_under_a_running_bot(played):
    with closing(sqlite3.connect(played.folder.index, isolation_level=None)) as other:
        other.execute("UPDATE totals SET points = 99")
    assert points(played) == ALL_THREE


def test_no_change_to_any_byte_of_it_at_rest_changes_a_table(played):
    played.close()
    sound, random = played.folder.index.read_bytes(), Random(1)
    in_use = [at for at, byte in enumerate(sound) if byte]
    for at in [*range(16, 100, 4), *random.sample(in_use, 40), sound.rindex(b"dee")]:
        played.folder.index.write_bytes(sound[:at] + bytes([sound[at] ^ 2]) + sound[at + 1 :])
        played.restart()
        assert points(played) == ALL_THREE
        played.close()


def test_an_old_copy_of_it_is_brought_up_to_date(played, tmp_path):
    old = shutil.copy(played.folder.index, tmp_path / "old")
    played.say("host: !rewind", "bob: !leave")
    win(played, "eve")
    shutil.copy(old, played.folder.index)
    assert points(played) == {"bob": 21, "ann": 10, "cy": 10, "eve": 10}


def test_a_log_deleted_by_hand_is_noticed_within_the_hour(played):
    played.folder.game(1).unlink()
    played.wait(3600)
    assert points(played) == {"bob": 14, "cy": 10, "dee": 10}


def test_logs_that_were_away_as_it_was_built_count_as_soon_as_they_are_back(played):
    away = {log: log.read_bytes() for log in map(played.folder.game, (1, 2))}
    for path in (*away, played.folder.index):
        path.unlink()
    assert points(played) != ALL_THREE
    for log, data in away.items():
        log.write_bytes(data)
    assert points(played) == ALL_THREE


def test_while_it_is_locked_the_tables_are_counted_without_it(played, monkeypatch):
    monkeypatch.setattr(index, "_WAIT_FOR_A_LOCK", 0)
    with closing(sqlite3.connect(played.folder.index, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        win(played, "ann")
        assert points(played)["ann"] == 20
    played.restart()
    assert points(played)["ann"] == 20


def test_what_was_counted_while_it_was_locked_is_not_taken_up_again(played, monkeypatch):
    monkeypatch.setattr(index, "_WAIT_FOR_A_LOCK", 0)
    with closing(sqlite3.connect(played.folder.index, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        win(played, "eve")
    played.folder.game(1).unlink()
    let_go = hold(monkeypatch, played.folder.game(4))
    played.wait(3600)
    played.say("zed: !rr top")
    let_go()
    assert "ann" not in points(played)


def test_a_log_that_is_let_go_of_between_two_looks_is_not_taken_for_damaged(played, monkeypatch):
    played.start("uno", "eve fay")
    real, failures = DISK.peek, [PermissionError(errno.EACCES, "Permission denied")]

    def peek(path, size):
        if path == played.folder.game(4) and failures:
            raise failures.pop()
        return real(path, size)

    monkeypatch.setattr(DISK, "peek", peek)
    played.finish()
    assert ({"eve", "fay"} <= points(played).keys(), failures) == (True, [])


def test_a_log_that_cannot_be_read_for_a_moment_is_waited_for(played, monkeypatch):
    played.start("", "eve fay")
    let_go = hold(monkeypatch, played.folder.game(4))
    played.finish()
    played.say("host: !rr open", "zed: !rr stats eve")
    let_go()
    assert played.wait(5).has("stats.player", quote="eve")
    played.restart()
    assert {"eve", "fay"} <= points(played).keys()


def test_while_it_cannot_no_table_is_given_and_no_night_ends(chat, monkeypatch):
    chat.say("host: !rr night start")
    win(chat)
    chat.folder.index.unlink()
    let_go = hold(monkeypatch, chat.folder.game(1))
    said = chat.say("zed: !rr top", "host: !rr night end") + chat.wait(10)
    assert (said.times("refusal.uncounted"), chat.core.context.state.night.end) == (2, None)
    let_go()
    assert chat.say("host: !rr night end").has("night.champion", quote="ann")


def test_the_caches_of_earlier_releases_go(chat):
    win(chat)
    chat.folder.index.unlink()
    (chat.folder.path / "stats.cache").touch()
    points(chat)
    assert [*chat.folder.path.glob("*.cache")] == []


def test_no_name_outlives_its_game_or_forget_in_it(chat, tool, tmp_path):
    win(chat, "zelda")
    chat.sleep(40 * DAY)
    win(chat, "sheik")
    tool(games, data=tmp_path)
    chat.virtual.loop.run_until_complete(chat.virtual.runtime.prune(30))
    chat.wait(1)
    assert "zelda" not in everything_in(tmp_path)
    tool(games, data=tmp_path)
    chat.close()
    forget(tmp_path, "sheik")
    assert "sheik" not in everything_in(tmp_path)


def test_a_long_job_tells_of_itself_apart_from_its_output(capsys, monkeypatch):
    monkeypatch.setattr(counting, "SHOWN_AFTER", -1)
    assert [*counting.with_progress(range(3), "Reading")] == [0, 1, 2]
    assert capsys.readouterr() == ("", "Reading: 3 of 3 to go...\n")
