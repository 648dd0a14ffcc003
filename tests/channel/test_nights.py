"""A night from its start to its champion, as chat sees it."""

from collections import Counter
from math import inf

import pytest

from bot.channel.nights import ENDS_AFTER
from bot.platforms.console import read_line
from bot.platforms.protocol import Moderated
from bot.web.show import live_show
from bot.web.standings_view import NightTable, PointsRow
from tests.storage.folders import DAY, walkover, win
from tests.support.chat import Chat


def on_show(chat):
    return live_show(chat.driver.view, [], chat.driver.now())


def night(**settings):
    chat = Chat(**settings)
    chat.say("host: !rr night start")
    return chat


def table(chat):
    rows = chat.ask_index(lambda standings: standings.tonight().rows(standings.hidden))
    return [(row.name, row.points) for row in rows]


def champion(chat):
    result = chat.core.context.state.night.result
    return result and result.scores[0].name


def duel(chat, winner):
    return win(chat, winner, "bob" if winner == "ann" else "ann", "ban")


def test_a_night_is_the_games_opened_between_its_start_and_its_end():
    chat = Chat()
    win(chat, "before", "bob")
    chat.start("", "during bob")
    assert "Points start with the next game" in chat.say("host: !rr night start")
    assert "After game" not in chat.finish()
    win(chat, "ann", "bob")
    walkover(chat, "alone", "bob")
    chat.start("", "stopped bob")
    chat.say("host: !rr stop", "host: !rr night end")
    win(chat, "after", "bob")
    assert table(chat) == [("ann", 10), ("bob", 7)]


def test_the_standings_follow_each_game_and_tell_of_a_new_leader():
    chat = night()
    said = duel(chat, "ann")
    assert "After game 1, ann leads the night with 10 points. Chasing: bob (7)." in said
    assert "After game 2, ann leads" in duel(chat, "bob")
    chat.start("", "ann bob")
    chat.say("zed: !back bob")
    while chat.match.board.winner != "bob":
        said = chat.say("host: !rewind" if chat.match.over else "host: !rr next").splitlines()[-1]
    assert "After game 3, bob takes the lead with 27 points! Chasing: ann (24), zed (1)." in said
    assert said.endswith("Backing the winner earned 1 point.")


def test_a_quiet_channel_hears_only_of_the_leader():
    assert duel(night(quiet=True), "ann").endswith("ann leads the night with 10 points.")


def test_the_champion_has_most_points_and_is_named_last():
    chat = night()
    for number, winner in enumerate(("cy", "bob", "ann", "ann", "bob", "ann")):
        win(chat, winner, f"loser{number}")
    said = chat.say("host: !rr night end")
    assert "6 games, and 9 of you scored" in said
    assert (
        said.index("cy, 10") < said.index("bob, 20") < said.index("30 points and 3 wins, is @ann")
    )


def test_level_on_points_most_wins_is_champion():
    chat = night()
    for other in "abcdefghij":
        win(chat, other, "bob")
    for other in "klmnopq":
        win(chat, "ann", other)
    assert table(chat)[:2] == [("ann", 70), ("bob", 70)]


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
    win(chat)
    chat.say("host: !rewind")
    assert table(chat) == []
    chat.finish()
    chat.say("host: !rr night end")
    chat.wait(60)
    assert "final" in chat.say("host: !rewind")
    chat.say(*["host: !rr night start", "host: !rr night end"] * 2)
    assert "final" in chat.say("host: !rewind")


def test_a_night_with_no_games_has_no_champion_and_makes_nothing_final():
    chat = Chat()
    win(chat)
    assert "no champion" in chat.say("host: !rr night start", "host: !rr night end")
    chat.say("host: !rewind")
    assert not chat.match.over


def test_a_night_waits_for_its_game_but_not_for_an_empty_lobby():
    chat = night()
    win(chat)
    chat.say("host: !rr open", "cy: !join")
    assert "a game is still on" in chat.say("host: !rr night end")
    assert "is @ann" in chat.say("cy: !leave", "host: !rr night end")
    chat.say("cy: !join", "dee: !join", "host: !rr start", "dee: !leave")
    assert table(chat) == [("ann", 10), ("bob", 7)]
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
    win(chat)
    said = chat.hear(*map(read_line, ("host: !rr night end", "host: !rr night start")))
    assert "is @ann" in said
    assert table(chat) == []


TONIGHT = "Tonight's points: 1. end (20), 2. cy (14), 3. ann (10), 4. dee (7)."


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        ("night", TONIGHT),
        ("night again", TONIGHT),
        ("night pls", TONIGHT),
        ("night @end", "end is number 1 of 4 tonight, with 20 points and 2 wins."),
        ("night ANN?", "number 3 of 4 tonight, with 10 points and 1 win. That is 10 points off"),
        ("night me", "@bob you have no points yet tonight."),
        ("night nobody", "No points tonight for that name."),
        ("top tonight", TONIGHT),
        ("top uno tonight", "UNO Roulette only. Tonight's points: 1. ann (10), 2. dee (7)."),
        (
            "top this month",
            "This month's points: 1. end (20), 2. cy (14), 3. old (10), 4. ann (10),",
        ),
        ("top month ban", "Ban Roulette only. No points yet this month."),
        ("top", "Most wins: 1. end 2/2, 2. old 1/1, 3. ann 1/1."),
        ("top all time uno", "Most wins: 1. ann 1/1."),
        ("top week", "put tonight, month or all"),
        ("top month tonight", "put tonight, month or all"),
    ],
)
def test_anyone_can_ask_how_things_stand(asked, answer):
    chat = Chat()
    win(chat, "old", "bob")
    chat.say("host: !rr night start")
    for game in (("end", "cy"), ("ann", "dee", "uno"), ("end", "cy")):
        win(chat, *game)
    assert answer in chat.say(f"bob: !rr {asked}")


def test_a_night_ends_by_itself_six_hours_after_its_last_game():
    chat = night()
    chat.wait(ENDS_AFTER - 60)
    win(chat)
    assert chat.wait(ENDS_AFTER - 60) == ""
    assert "is @ann" in chat.wait(60)
    assert chat.core.context.state.night.end.why == "idle"


@pytest.mark.parametrize("gap", ["restart", "sleep"])
def test_the_wall_clock_never_ends_a_night_while_a_game_is_being_played(gap):
    chat = night()
    win(chat, "ann", "bob")
    chat.start("", "cy dee")
    chat.restart(after=DAY) if gap == "restart" else chat.sleep(DAY)
    chat.wait(60)
    chat.say("host: !rr resume")
    chat.finish()
    assert (champion(chat), len(table(chat))) == (None, 4)


def test_a_game_that_lies_untouched_for_six_hours_is_no_part_of_the_night():
    chat = night()
    win(chat, "ann", "bob")
    chat.start("", "cy dee")
    chat.say("host: !rr pause")
    chat.wait(ENDS_AFTER)
    chat.say("host: !rr resume")
    chat.finish()
    assert (champion(chat), len(table(chat))) == ("ann", 2)
    assert not chat.core.context.state.is_final(2)


def test_a_game_opened_after_a_long_sleep_is_no_part_of_the_night():
    chat = night()
    win(chat, "ann", "bob")
    chat.sleep(DAY)
    win(chat, "cy", "dee")
    assert (champion(chat), len(table(chat))) == ("ann", 2)


def test_restarts_do_not_put_off_the_end_of_a_night():
    chat = night()
    win(chat)
    assert "champion" not in chat.restart(after=ENDS_AFTER / 2)
    assert "is @ann" in chat.restart(after=ENDS_AFTER / 2)


def test_a_finale_that_a_crash_may_have_cut_off_is_said_again_but_not_hours_later():
    chat = night()
    win(chat)
    chat.say("host: !rr night end")
    assert "is @ann" in chat.restart(after=5, killed=True)
    assert chat.restart(after=3600) == ""


def test_a_banned_leader_is_never_named_and_the_next_is_champion():
    chat = night()
    for winner, loser in (("troll", "bob"), ("troll", "cy"), ("ann", "dee")):
        win(chat, winner, loser)
    chat.hear(Moderated("troll", float("inf")))
    asked = ("night", "night troll", "top month", "top", "night end")
    said = chat.say(*(f"host: !rr {each}" for each in asked))
    assert "is @ann" in said
    assert "troll" not in said + str(on_show(chat))


@pytest.mark.parametrize("out", [Moderated("cy", inf), read_line("host: !rr block cy")])
def test_one_who_is_out_of_the_running_as_it_ends_stays_out(out):
    chat = night()
    win(chat, "cy", "ann")
    chat.hear(out)
    chat.say("host: !rr night end")
    chat.hear(Moderated("cy", 0), read_line("host: !rr unblock cy"))
    chat.restart(after=DAY)
    assert table(chat) == [("ann", 7)]
    assert "cy" not in chat.say("zed: !rr top tonight russian", "zed: !rr night cy")


def test_a_timeout_hides_the_champions_name_and_costs_them_nothing():
    chat = night()
    win(chat, "cy", "ann")
    chat.hear(Moderated("cy", 600))
    said = chat.say("host: !rr night end")
    assert ("cannot be named" in said, "cy" in said) == (True, False)
    chat.wait(600)
    assert "1. cy (10), 2. ann (7)" in chat.say("zed: !rr night")


def test_nobody_moves_up_when_the_champion_is_banned_afterwards():
    chat = night()
    win(chat, "cy", "ann")
    chat.say("host: !rr night end")
    chat.hear(Moderated("cy", inf))
    assert "1. (removed) (10), 2. ann (7)" in chat.say("zed: !rr night")
    shown = on_show(chat).standings.night
    assert (shown.champion, shown.rows[1].place) == ("(removed)", 2)


def test_pages_are_told_the_standings_between_games():
    chat = night()
    win(chat)
    chat.wait(1)
    rows = [PointsRow("ann", 10, 1, place=1), PointsRow("bob", 7, 0, place=2)]
    shown = on_show(chat).standings
    assert (shown.night, shown.month) == (NightTable(True, 1, rows, None, None), rows)
    chat.say("host: !rr night end")
    ended = NightTable(False, 1, rows, "ann", chat.now)
    chat.wait(1)
    assert on_show(chat).standings.night == ended
    chat.start()
    assert (on_show(chat).leaders, on_show(chat).standings) == ([], None)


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
    assert dict(table(chat)) == expected


def test_a_game_that_ends_again_is_counted_at_once_for_whoever_asks_and_soon_for_the_pages():
    chat = Chat()
    chat.start("chambers=2", "ann bob")

    def end_again():
        chat.say("host: !rewind")
        chat.finish()
        return chat.match.board.winner

    chat.finish()
    for _ in range(5):
        winner = end_again()
        assert f"1. {winner} (10)" in chat.say("host: !rr top month")
    chat.wait(1)
    assert [each.name for each in on_show(chat).leaders] == [winner]
