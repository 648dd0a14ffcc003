import pytest

from bot.engine.events import Pulled
from bot.games.russian.model import PassStolen
from bot.projections.stats import figures
from bot.projections.totals import ALL, ALL_TIME, catch_up
from tests.storage.folders import walkover


def test_games_wins_and_streaks_are_counted_for_each_game_and_for_all(chat):
    walkover(chat, "ann", "bob")
    walkover(chat, "ann", "bob", "uno")
    walkover(chat, "bob", "ann")
    walkover(chat, "ann", "bob")
    chat.start()
    chat.say("host: !rr stop")
    ann = chat.core.stats.tallies(chat.core.context)["ann"]
    assert (ann.games, ann.wins, ann.streak, ann.best_streak) == (4, 3, 1, 2)
    assert chat.say("zed: !rr top") == "Most wins: 1. ann 3/4, 2. bob 1/4."
    assert chat.say("zed: !rr top uno") == "Most wins: 1. ann 1/1."
    assert "played 3, won 1" in chat.say("zed: !rr stats @Bob russian")


def test_pulls_steals_and_luck_follow_from_the_moves_that_stand(chat):
    chat.start("thieves chambers=12")
    chat.move("!steal")
    chat.say("host: !rewind")
    chat.move("!steal")
    chat.finish()
    events = [event for _, event in chat.match.board.events]
    tallies = chat.core.stats.tallies(chat.core.context).values()
    pulls = [each for each in events if isinstance(each, Pulled)]
    assert sum(t.pulls_survived for t in tallies) == sum(not pull.fired for pull in pulls) > 0
    assert sum(figures(t)["steals"] for t in tallies) == sum(
        isinstance(each, PassStolen) for each in events
    )
    expected_out = 1 + sum(1 / pull.sides for pull in pulls)
    assert sum(t.luck for t in tallies) == pytest.approx(expected_out - 3)


def test_the_cache_can_be_deleted_or_ruined_and_notices_a_missing_log(chat):
    for _ in range(3):
        walkover(chat, "ann", "bob")

    def wins():
        return catch_up(chat.folder, 2, [ALL_TIME]).sums[0].by_game[ALL]["ann"].wins

    assert wins() == 2
    chat.folder.stats_cache.write_bytes(b"\xff{")
    assert wins() == 2
    chat.folder.stats_cache.unlink()
    assert wins() == 2
    chat.folder.game(1).unlink()
    assert wins() == 1


def test_a_damaged_log_is_left_out_with_a_warning(chat, caplog):
    for _ in range(3):
        walkover(chat, "ann", "bob")
    chat.folder.game(1).write_bytes(b"junk\n")
    chat.folder.stats_cache.unlink()
    assert catch_up(chat.folder, 2, [ALL_TIME]).sums[0].by_game[ALL]["ann"].wins == 1
    assert "line 1 is damaged" in caplog.text
