"""A night from its start to its champion, as chat sees it."""

from collections import Counter

import pytest
from msgspec import to_builtins

from bot.channel.nights import ENDS_AFTER
from bot.platforms.console import read_line
from bot.platforms.protocol import Moderated
from bot.projections.standings import read_standings
from bot.storage.channel_log import read_state
from bot.web.standings_view import leaderboards
from tests.storage.folders import DAY, walkover
from tests.support.chat import Chat


def night(**settings):
    chat = Chat(**settings)
    chat.say("host: !rr night start")
    return chat


def table(chat):
    rows = chat.core.stats.standings(chat.core.context).tonight().rows(chat.core.context.hidden())
    return [(row.name, row.points) for row in rows]


def duel(chat, winner):
    """Ann and Bob play to the end, and chance is rewound until it picks this winner."""
    chat.start("ban", "ann bob")
    said = chat.finish()
    while chat.match.board.winner != winner:
        chat.say("host: !rewind")
        said = chat.finish()
    return said


def test_a_night_is_the_games_opened_between_its_start_and_its_end():
    chat = Chat()
    walkover(chat, "before", "bob")
    chat.start("", "during bob")
    assert "Points start with the next game" in chat.say("host: !rr night start")
    assert "After game" not in chat.say("bob: !leave")
    walkover(chat, "ann", "bob")
    chat.start("", "stopped bob")
    chat.say("host: !rr stop", "host: !rr night end")
    walkover(chat, "after", "bob")
    assert chat.say("zed: !rr night") == "Points at the last game night: 1. ann (10)."


def test_the_standings_follow_each_game_and_tell_of_a_new_leader():
    chat = night()
    said = duel(chat, "ann")
    assert "After game 1, ann leads the night with 10 points. Chasing: bob (7)." in said
    assert "After game 2, ann leads" in duel(chat, "bob")
    chat.start("", "ann bob")
    said = chat.say("zed: !back bob", "ann: !leave").splitlines()[-1]
    assert "After game 3, bob takes the lead with 27 points! Chasing: ann (17), zed (1)." in said
    assert said.endswith("Backing the winner earned 1 point.")


def test_a_quiet_channel_hears_only_of_the_leader():
    assert duel(night(quiet=True), "ann").endswith("ann leads the night with 10 points.")


def test_the_champion_has_most_points_and_is_named_last():
    chat = night()
    for winner in ("cy", "bob", "ann", "ann", "bob", "ann"):
        walkover(chat, winner, "dee")
    said = chat.say("host: !rr night end")
    assert "6 games, and 3 of you scored" in said
    assert (
        said.index("cy, 10") < said.index("bob, 20") < said.index("30 points and 3 wins, is @ann")
    )


def test_level_on_points_most_wins_is_champion():
    chat = night()
    for other in "abcdefghij":
        chat.start("", f"{other} bob")
        chat.say(f"fan: !back {other}", "bob: !leave")
    assert table(chat)[-2:] == [("j", 10), ("fan", 10)]
    assert table(chat)[0] == ("a", 10)


@pytest.mark.parametrize("order", [("ann", "bob"), ("bob", "ann")])
def test_of_two_who_draw_level_in_one_game_the_one_who_was_ahead_got_there_first(order):
    chat = night()
    for winner in order:
        duel(chat, winner)
    said = chat.say("host: !rr night end")
    assert "who got there first" in said
    assert f"17 points and 1 win, is @{order[0]}" in said


def test_a_rewind_corrects_the_points_until_the_night_has_ended():
    chat = night()
    walkover(chat, "ann", "bob")
    chat.say("host: !rewind")
    assert table(chat) == []
    chat.say("ann: !leave", "host: !rr night end")
    chat.wait(60)
    assert "final" in chat.say("host: !rewind")
    chat.say(*["host: !rr night start", "host: !rr night end"] * 2)
    assert "final" in chat.say("host: !rewind")


def test_a_night_with_no_games_has_no_champion_and_makes_nothing_final():
    chat = Chat()
    walkover(chat)
    assert "no champion" in chat.say("host: !rr night start", "host: !rr night end")
    chat.say("host: !rewind")
    assert not chat.match.over


def test_a_night_waits_for_its_game_but_not_for_an_empty_lobby():
    chat = night()
    walkover(chat)
    chat.say("host: !rr open", "cy: !join")
    assert "a game is still on" in chat.say("host: !rr night end")
    assert "is @ann" in chat.say("cy: !leave", "host: !rr night end")
    chat.say("cy: !join", "dee: !join", "host: !rr start", "dee: !leave")
    assert table(chat) == [("ann", 10)]
    assert not chat.core.context.state.is_final(2)


def test_only_mods_start_and_end_a_night_and_each_only_once():
    chat = Chat()
    assert chat.say("zed: !rr night start") == ""
    assert "no night is on" in chat.say("host: !rr night end")
    chat.say("host: !rr night START please")
    assert "already on" in chat.say("host: !rr night start")
    assert chat.say("zed: !rr night end") == ""
    assert "alone, or with one name" in chat.say("host: !rr night end tomorrow")
    assert "!rr night end" in chat.say("host: !rr night edn")
    assert [each.end for each in chat.core.context.state.nights] == [None]


def test_the_finale_is_said_though_the_next_night_starts_in_the_same_breath():
    chat = night()
    walkover(chat)
    said = chat.hear(*map(read_line, ("host: !rr night end", "host: !rr night start")))
    assert "is @ann" in said
    assert table(chat) == []


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        ("night", "Tonight's points: 1. end (20), 2. ann (10)."),
        ("night again", "Tonight's points: 1. end (20), 2. ann (10)."),
        ("night pls", "Tonight's points: 1. end (20), 2. ann (10)."),
        ("night @end", "end is number 1 of 2 tonight, with 20 points and 2 wins."),
        ("night ANN?", "number 2 of 2 tonight, with 10 points and 1 win. That is 10 points off"),
        ("night me", "@bob you have no points yet tonight."),
        ("night nobody", "No points tonight for that name."),
        ("top tonight", "Tonight's points: 1. end (20), 2. ann (10)."),
        ("top uno tonight", "UNO Roulette only. Tonight's points: 1. ann (10)."),
        ("top this month", "This month's points: 1. end (20), 2. old (10), 3. ann (10)."),
        ("top month ban", "Ban Roulette only. No points yet this month."),
        ("top", "Most wins: 1. end 2/2, 2. old 1/1, 3. ann 1/1."),
        ("top all time uno", "Most wins: 1. ann 1/1."),
        ("top week", "put tonight, month or all"),
        ("top month tonight", "put tonight, month or all"),
    ],
)
def test_anyone_can_ask_how_things_stand(asked, answer):
    chat = Chat()
    walkover(chat, "old", "bob")
    chat.say("host: !rr night start")
    for winner, game in (("end", "russian"), ("ann", "uno"), ("end", "russian")):
        walkover(chat, winner, "bob", game)
    assert answer in chat.say(f"bob: !rr {asked}")


def test_a_night_ends_by_itself_six_hours_after_its_last_game():
    chat = night()
    chat.wait(ENDS_AFTER - 60)
    walkover(chat)
    assert chat.wait(ENDS_AFTER - 60) == ""
    assert "is @ann" in chat.wait(60)
    assert chat.core.context.state.night.end.why == "idle"


@pytest.mark.parametrize("gap", ["restart", "sleep"])
def test_a_game_left_unfinished_for_days_is_no_part_of_the_night(gap):
    chat = night()
    walkover(chat, "ann", "bob")
    chat.start("", "cy dee")
    chat.restart(after=DAY) if gap == "restart" else chat.sleep(DAY)
    chat.say("dee: !leave")
    assert "is @ann" in "".join(chat.room.said)
    assert table(chat) == [("ann", 10)]
    assert not chat.core.context.state.is_final(2)


def test_restarts_do_not_put_off_the_end_of_a_night():
    chat = night()
    walkover(chat)
    chat.start()
    assert "champion" not in chat.restart(after=ENDS_AFTER / 2)
    assert "is @ann" in chat.restart(after=ENDS_AFTER / 2)


def test_a_finale_that_a_crash_may_have_cut_off_is_said_again_but_not_hours_later():
    chat = night()
    walkover(chat)
    chat.say("host: !rr night end")
    assert "is @ann" in chat.restart(after=5, killed=True)
    assert chat.restart(after=3600) == ""


def test_a_banned_leader_is_never_named_and_the_next_is_champion():
    chat = night()
    for winner in ("troll", "troll", "ann"):
        walkover(chat, winner, "bob")
    chat.hear(Moderated("troll", float("inf")))
    asked = ("night", "night troll", "top month", "top", "night end")
    said = chat.say(*(f"host: !rr {each}" for each in asked))
    assert "is @ann" in said
    assert "troll" not in said + str(leaderboards(chat.core, chat.now))


def test_pages_are_told_the_standings_between_games():
    chat = night()
    walkover(chat)
    rows = [{"name": "ann", "points": 10, "wins": 1, "place": 1}]
    tonight = {"on": True, "games": 1, "rows": rows, "champion": None, "ended": None}
    assert to_builtins(leaderboards(chat.core, chat.now))["standings"] == {
        "night": tonight,
        "month": rows,
    }
    chat.say("host: !rr night end")
    ended = tonight | {"on": False, "champion": "ann", "ended": chat.now}
    assert to_builtins(leaderboards(chat.core, chat.now))["standings"]["night"] == ended
    chat.start()
    assert leaderboards(chat.core, chat.now) == {"leaders": [], "standings": None}


def test_after_crashes_and_rewinds_the_standings_are_those_of_the_logs_alone():
    chat, expected = night(), Counter()
    for number in range(6):
        chat.start(("russian", "ban")[number % 2])
        chat.play_until_out()
        chat.restart(killed=True)
        chat.finish()
        chat.say("host: !rewind")
        chat.finish()
        expected.update(dict(zip(chat.match.finishing_order(), (10, 7, 5, 4), strict=True)))
    chat.disk.remove(chat.folder.stats_cache)
    counted = read_standings(chat.folder, read_state(chat.folder), chat.now).tonight().rows(())
    assert table(chat) == [(row.name, row.points) for row in counted]
    assert dict(table(chat)) == expected


def test_a_game_that_ends_again_is_counted_at_once_for_whoever_asks_and_soon_for_the_pages():
    chat = Chat()
    chat.start("chambers=2", "ann bob")

    def end_again():
        chat.say("host: !rewind")
        chat.finish()
        return chat.match.board.winner

    chat.finish()
    winner = end_again()
    assert chat.core.stats.standings(chat.core.context) is None
    assert f"{winner} 10" in chat.say("zed: !rr top month").replace("(", "")
    winner = end_again()
    chat.wait(1)
    assert chat.core.stats.tallies(chat.core.context)[winner].wins == 1
