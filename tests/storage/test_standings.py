"""Points over months and years: time zones, old games, and `sixshot stats`."""

import json
import time
from datetime import UTC, datetime

import pytest

from bot.cli.commands.stats import stats
from bot.cli.problems import Misuse
from tests.storage.folders import DAY, RELEASE_1, on_twitch, win
from tests.support.chat import Chat
from tests.support.sent import places

NEW_YEARS_EVE = datetime(2026, 12, 31, 20, tzinfo=UTC).timestamp()


@pytest.fixture
def zone(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("Windows cannot change a process's time zone")

    def move_to(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    yield move_to
    monkeypatch.undo()
    time.tzset()


def this_month(chat):
    return places(chat.say("host: !rr top month").line("points.month"))


def test_a_month_is_the_hosts_own_even_after_the_host_has_moved(zone):
    zone("UTC0")
    chat = Chat(start=NEW_YEARS_EVE)
    win(chat, "ann")
    chat.sleep(DAY / 4)
    assert chat.say("host: !rr top month").keys == ["points.month_empty"]
    win(chat, "cy")
    assert this_month(chat) == [("cy", 10), ("bob", 7)]
    zone("JST-9")
    chat.restart()
    assert this_month(chat) == [("bob", 14), ("ann", 10), ("cy", 10)]


def test_a_game_counts_for_the_month_that_it_was_opened_in(zone):
    zone("UTC0")
    chat = Chat(start=NEW_YEARS_EVE + 4 * 3600 - 5)
    chat.start("", "ann bob")
    chat.wait(10)
    chat.finish()
    assert chat.say("host: !rr top month").keys == ["points.month_empty"]


def test_the_first_releases_games_count_for_their_month_though_its_cache_has_no_points(released):
    chat = on_twitch(released)
    month, ever = chat.ask_index(lambda each: (each.month().rows(()), each.all_time().rows(())))
    rows = json.loads((RELEASE_1 / "stats.json").read_bytes())
    wins = sum(row["wins"] for row in rows if row["channel"] == chat.folder.key)
    assert sum(row.wins for row in month if row.player not in chat.core.context.hidden()) == wins
    assert month == ever != []


def test_a_nights_result_outlasts_its_games(chat):
    chat.say("host: !rr night start")
    win(chat, "ann")
    chat.restart(after=40 * DAY)
    win(chat, "cy")
    chat.virtual.loop.run_until_complete(chat.virtual.runtime.prune(30))
    chat.restart()
    assert chat.folder.numbers() == [2]
    assert places(chat.say("zed: !rr night").line("points.last_night")) == [("ann", 10), ("bob", 7)]


def test_a_night_keeps_its_games_until_it_has_ended_whatever_the_clock_says(chat):
    chat.say("host: !rr night start")
    win(chat, "ann")
    chat.start()
    chat.sleep(400 * DAY)
    chat.virtual.loop.run_until_complete(chat.virtual.runtime.prune(30))
    assert chat.folder.numbers() == [1, 2]


def test_games_past_keep_days_leave_the_tables_of_a_running_bot_at_once(chat):
    win(chat, "ann")
    chat.sleep(2 * DAY)
    win(chat, "cy")
    chat.virtual.loop.run_until_complete(chat.virtual.runtime.prune(1))
    assert this_month(chat) == [("cy", 10), ("bob", 7)]


def test_stats_can_be_had_for_some_days_or_for_the_night(zone, tool, tmp_path):
    def scores(**options):
        rows = json.loads(tool(stats, as_json=True, data=tmp_path, **options))
        return [(row["name"], row["points"]) for row in rows if row["wins"]]

    zone("UTC0")
    chat = Chat(data=tmp_path, start=NEW_YEARS_EVE)
    win(chat, "ann")
    assert scores(night=True) == []
    chat.say("host: !rr night start")
    win(chat, "cy")
    chat.sleep(5 * 3600)
    win(chat, "dee")
    win(chat, "dee")
    assert scores() == [("dee", 20), ("ann", 10), ("cy", 10)]
    assert scores(night=True) == [("dee", 20), ("cy", 10)]
    assert scores(since="2027-01-01", until="9999-12-31") == [("dee", 20)]
    assert scores(since="2026-12-31", until="2026-12-31") == [("ann", 10), ("cy", 10)]
    assert scores(night=True, until="2026-12-31") == [("cy", 10)]
    chat.say("host: !rr block dee", "host: !rr night end", "host: !rr unblock dee")
    assert scores(night=True) == [("cy", 10)]


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"since": "31/01/2026"}, "--since must be a date"),
        ({"until": "2026-02-30"}, "--until must be a date"),
        ({"since": "2026-02-02", "until": "2026-02-01"}, "is after --until"),
    ],
)
def test_a_date_that_will_not_do_is_named(tool, tmp_path, options, why):
    with pytest.raises(Misuse, match=why):
        tool(stats, data=tmp_path, **options)
