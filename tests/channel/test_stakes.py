import pytest

from bot.platforms.protocol import (
    NOT_SURELY_OWN,
    Cleared,
    Connected,
    Disconnected,
    Done,
    Moderated,
    Refused,
    Retry,
)
from tests.support.chat import IRC, TWITCH, Chat


def with_a_loser(traits=TWITCH):
    chat = Chat(traits)
    chat.start("timeout=45 turn=3600")
    loser = chat.play_until_out()
    assert chat.room.timeouts == [("time_out", loser, 45)]
    chat.room.timeouts.clear()
    return chat, loser


def test_there_are_no_stakes_unless_they_are_asked_for():
    chat = Chat(TWITCH)
    chat.start()
    chat.finish()
    assert chat.room.timeouts == []


def test_leaving_earns_the_timeout_and_being_kicked_does_not():
    chat = Chat(TWITCH)
    chat.start("timeout=45")
    chat.say("ann: !leave", "host: !rr kick bob")
    assert chat.room.timeouts == [("time_out", "ann", 45)]


def test_a_mod_is_never_timed_out_even_after_a_restart():
    chat = Chat(TWITCH)
    chat.start("timeout=45", "host @mo @max")
    chat.restart()
    chat.finish()
    assert chat.room.timeouts == []


def test_a_rewind_lifts_the_timeout_even_after_a_restart():
    chat, loser = with_a_loser()
    chat.restart()
    chat.say("host: !rewind")
    assert chat.room.timeouts == [("lift", loser)]


@pytest.mark.parametrize(("traits", "key"), [(TWITCH, "stakes.runs_out"), (IRC, "stakes.stays")])
def test_a_timeout_that_may_be_a_mods_by_now_is_left_and_chat_is_told_once(traits, key):
    chat, loser = with_a_loser(traits)
    chat.room.answer = lambda call, _: NOT_SURELY_OWN if call == "lift" else Done()
    said = chat.say("host: !rewind") + chat.restart() + chat.wait(60)
    assert chat.match.is_in(loser)
    assert said.times(key, player=loser) == 1


def test_a_leave_that_applies_again_is_neither_lifted_nor_doubled():
    chat = Chat(TWITCH)
    chat.start("timeout=45")
    chat.move("!pass")
    chat.say("ann: !leave", "host: !rewind 7")
    assert chat.room.timeouts == [("time_out", "ann", 45)]


def test_a_timeout_that_has_run_out_is_not_lifted():
    chat, _ = with_a_loser()
    chat.wait(46)
    chat.say("host: !rewind")
    assert chat.room.timeouts == []


def test_a_mods_own_timeout_is_neither_lifted_nor_replaced():
    chat, loser = with_a_loser()
    chat.hear(Moderated(loser, 600))
    chat.restart()
    chat.say("host: !rewind", f"{loser}: !leave")
    assert chat.room.timeouts == []


def test_a_mods_timeout_that_crossed_with_a_join_is_left_alone_too():
    chat = Chat(TWITCH)
    chat.hear(Moderated("ann", 600))
    chat.start("timeout=45")
    chat.say("ann: !leave")
    assert chat.room.timeouts == []


def test_a_player_whose_messages_were_cleared_goes_on_autopilot_and_is_spared():
    chat = Chat(TWITCH)
    chat.start("timeout=45")
    chat.hear(Cleared("ann"))
    assert chat.match.on_autopilot("ann")
    chat.say("ann: !leave")
    assert chat.room.timeouts == []


def test_an_irc_ban_is_lifted_on_time_across_a_new_game_and_a_restart():
    chat, loser = with_a_loser(IRC)
    chat.say("host: !rr stop", "host: !rr again")
    chat.restart(after=20)
    chat.wait(24)
    assert chat.room.timeouts == []
    chat.wait(1)
    assert chat.room.timeouts == [("lift", loser)]


def test_a_ban_that_failed_is_not_tried_again_once_a_mod_has_given_their_own():
    chat = Chat(IRC)
    chat.room.answer = lambda call, _: Retry("lag") if call == "time_out" else Done()
    chat.start("timeout=45")
    chat.say("ann: !leave")
    chat.hear(Moderated("ann", float("inf")))
    chat.room.answer = lambda *_: Done()
    chat.wait(5)
    assert chat.room.timeouts == [("lift", "ann")]


def test_a_lift_is_tried_until_it_works():
    chat, loser = with_a_loser(IRC)
    chat.room.answer = lambda call, _: Retry("no ops") if call == "lift" else Done()
    chat.wait(100)
    chat.room.answer = lambda *_: Done()
    chat.wait(5)
    assert chat.room.timeouts == [("lift", loser)]


def test_without_the_right_the_bot_says_so_once_and_the_game_goes_on():
    chat = Chat(TWITCH)
    chat.room.answer = lambda call, _: Refused("not a mod") if call == "time_out" else Done()
    chat.start("timeout=45")
    chat.finish()
    assert chat.all_said.values("stakes.no_right", "why") == ["reason.refused"]


@pytest.mark.parametrize(("shift", "left"), [(-3600, 45), (3600, 0)], ids=["back", "forward"])
def test_no_change_of_the_wall_clock_lengthens_a_ban(shift, left):
    chat, loser = with_a_loser(IRC)
    chat.sleep(shift)
    chat.say("host: !rr")
    chat.wait(left)
    assert chat.room.timeouts == [("lift", loser)]


def test_nor_does_one_across_a_restart():
    chat, loser = with_a_loser(IRC)
    chat.restart(after=-3600)
    chat.wait(45)
    assert chat.room.timeouts == [("lift", loser)]


@pytest.mark.parametrize("shift", [-3600, 3600], ids=["back", "forward"])
def test_a_rewind_lifts_a_twitch_timeout_however_the_wall_clock_is_set(shift):
    chat, loser = with_a_loser()
    chat.sleep(shift)
    chat.say("host: !rr")
    chat.wait(10)
    chat.say("host: !rewind")
    assert chat.room.timeouts == [("lift", loser)]


def test_a_twitch_timeout_that_ran_out_while_the_computer_slept_is_not_lifted():
    chat, _ = with_a_loser()
    chat.sleep(3600)
    chat.hear(Disconnected("gone"), Connected())
    chat.say("host: !rewind")
    assert chat.room.timeouts == []
