import os

from bot.platforms.protocol import Moderated
from bot.storage.channel.channel_log import read_records
from tests.storage.folders import DAY, everything_in, on_irc, on_twitch, spoil, walkover
from tests.support.chat import Chat


def prune(chat, keep_days=30):
    chat.virtual.loop.run_until_complete(chat.virtual.runtime.prune(keep_days))


def prune_while_stopped(chat, data, *, after):
    """As at start-up, before any channel is open."""
    chat.close()
    elsewhere = Chat(data=data, channel=("test", "elsewhere"), start=chat.now + after)
    prune(elsewhere)
    elsewhere.close()
    chat.restart(after=after)


def test_old_games_are_deleted_but_not_one_that_is_held_open(chat):
    for days_until_the_next in (9, 2, 29, 0):
        walkover(chat)
        chat.sleep(days_until_the_next * DAY)
    prune(chat)
    assert chat.folder.numbers() == [3, 4]
    chat.sleep(31 * DAY)
    prune(chat)
    assert chat.folder.numbers() == [4]


def test_a_game_goes_with_its_secret_and_backups_and_out_of_the_stats(released):
    chat = on_twitch(released)
    prune_while_stopped(chat, released, after=40 * DAY)
    left = {path.name for path in released.glob("logs/*/*") if path.suffix != ".lock"}
    assert left - {"index.sqlite"} == {"channel.log"}
    assert chat.say("zed: !rr top").has("stats.empty")


def test_a_number_is_never_used_again_though_pruning_empties_the_folder(chat, tmp_path):
    walkover(chat)
    walkover(chat)
    for _ in range(2):
        prune_while_stopped(chat, tmp_path, after=40 * DAY)
    assert chat.folder.numbers() == []
    walkover(chat)
    assert chat.folder.numbers() == [3]


def test_a_released_folder_pruned_before_it_is_first_opened_keeps_its_count_and_its_ban(released):
    prune(Chat(data=released))
    chat = on_irc(released)
    assert chat.folder.numbers() == []
    chat.wait(300)
    assert chat.room.timeouts == [("lift", "Cy!Cy@*")]
    walkover(chat)
    assert chat.folder.numbers() == [2]


def test_a_game_dated_in_the_future_shields_no_other_and_goes_by_its_files_date(chat):
    chat.sleep(4000 * DAY)
    walkover(chat)
    chat.sleep(-4000 * DAY)
    walkover(chat)
    chat.sleep(40 * DAY)
    walkover(chat)
    os.utime(chat.folder.game(1), (chat.now, chat.now))
    prune(chat)
    assert chat.folder.numbers() == [1, 3]
    chat.sleep(40 * DAY)
    prune(chat)
    assert chat.folder.numbers() == [3]


def test_the_channels_log_keeps_only_what_still_holds(tmp_path):
    chat = on_twitch(tmp_path)
    walkover(chat, "winner", "loser", "timeout=60")
    chat.hear(Moderated("pardoned", float("inf")), Moderated("pardoned", 0))
    chat.hear(Moderated("timed-out", 600), Moderated("troll", float("inf")))
    chat.wait(100)
    assert "loser" in chat.folder.channel_log.read_text()
    prune_while_stopped(chat, tmp_path, after=40 * DAY)
    kept = [type(e).__name__ for record in read_records(chat.folder) for e in record.events]
    assert kept == ["Identified", "GameOpened", "Banned"]
    assert chat.core.context.state.is_banned("troll", chat.now)
    assert "loser" not in everything_in(tmp_path)


def test_a_live_channel_writes_on_after_its_log_is_pruned(tmp_path):
    chat = on_irc(tmp_path)
    chat.hear(Moderated("timed-out", 600))
    chat.sleep(40 * DAY)
    walkover(chat, rules="timeout=60")
    prune(chat)
    chat.hear(Moderated("troll", float("inf")))
    chat.restart(after=60)
    assert list(chat.core.context.state.bans) == ["troll"]
    assert chat.room.timeouts == [("time_out", "bob", 60), ("lift", "bob")]


def test_a_ban_given_under_a_wrong_clock_and_lifted_since_does_not_come_back(tmp_path):
    chat = on_irc(tmp_path)
    chat.sleep(4000 * DAY)
    walkover(chat, rules="timeout=60")
    chat.sleep(-4000 * DAY)
    chat.wait(61)
    walkover(chat)
    prune_while_stopped(chat, tmp_path, after=40 * DAY)
    chat.wait(61)
    assert chat.room.timeouts == [("time_out", "bob", 60), ("lift", "bob")]


def test_the_last_game_stays_while_the_channels_log_cannot_keep_its_number(chat, tmp_path):
    walkover(chat)
    walkover(chat)
    chat.close()
    spoil(chat.folder.channel_log, 1)
    prune_while_stopped(chat, tmp_path, after=40 * DAY)
    assert chat.folder.numbers() == [2]


def test_old_backups_of_the_channels_log_go_too(chat):
    walkover(chat)
    for number, days_old in (1, 31), (2, 29):
        (backup := chat.folder.path / f"channel.log.backup-{number}").touch()
        os.utime(backup, (chat.now, chat.now - days_old * DAY))
    prune(chat)
    assert [*chat.folder.path.glob("*.backup-*")] == [backup]


def test_before_connecting_only_the_game_that_would_be_held_open_is_deleted(chat, tmp_path):
    for _ in range(3):
        walkover(chat)
    chat.close()
    starting = Chat(data=tmp_path, channel=("test", "elsewhere"), start=chat.now + 40 * DAY)
    starting.virtual.loop.run_until_complete(starting.virtual.runtime.prune(30, latest_only=True))
    assert chat.folder.numbers() == [1, 2]
    chat.restart(after=40 * DAY)
    prune(chat)
    assert chat.folder.numbers() == []
    assert "ann" not in chat.say("host: !rr log last", "zed: !rr top") + everything_in(tmp_path)
