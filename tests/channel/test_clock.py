from itertools import count

import pytest

from bot.platforms.protocol import Connected, Disconnected, Done, Retry
from tests.support.chat import TWITCH, Chat

SAFE = "chambers=100"


def moves(chat):
    return len(chat.match.board.moves())


def on_autopilot():
    """A game of two, with the player on turn on autopilot."""
    chat = Chat()
    chat.start(SAFE, "ann bob")
    chat.wait(4 * 30)
    assert chat.match.on_autopilot(chat.turn)
    return chat


def test_one_reminder_comes_and_then_the_default_move():
    chat = Chat()
    chat.start(SAFE)
    player = chat.turn
    assert chat.wait(19) == ""
    assert chat.wait(1).has("turn.reminder", player=player, seconds=10)
    assert chat.wait(9.9) == ""
    assert chat.wait(0.1).has("clock.missed", player=player)


def test_after_two_misses_the_default_move_takes_two_seconds():
    chat = on_autopilot()
    chat.wait(2)
    assert moves(chat) == 5


def test_any_game_command_ends_autopilot_even_out_of_turn():
    chat = on_autopilot()
    player = chat.bystander
    chat.say(f"{player}: !pull")
    chat.wait(2 + 29)
    assert (chat.turn, moves(chat)) == (player, 5)


def test_an_illegal_move_on_autopilot_brings_back_the_full_clock():
    chat = on_autopilot()
    chat.move("!steal")
    chat.wait(29)
    assert moves(chat) == 4


def test_after_a_rewind_the_full_clock_applies_even_on_autopilot():
    chat = on_autopilot()
    chat.say("host: !rewind")
    chat.wait(29)
    assert moves(chat) == 3


def test_a_pause_holds_the_clock_and_the_moves():
    chat = Chat()
    chat.start(SAFE)
    chat.wait(12)
    chat.say("host: !rr pause")
    assert chat.move("!pull").has("refusal.paused")
    assert chat.wait(1000) == ""
    assert chat.say("host: !rr resume").has("turn.prompt", seconds=18)
    chat.wait(17.9)
    assert moves(chat) == 0
    chat.wait(0.1)
    assert moves(chat) == 1


def test_somebody_else_leaving_does_not_restart_the_clock():
    chat = Chat()
    chat.start(SAFE)
    chat.wait(12)
    assert chat.say(f"{chat.bystander}: !leave").has("turn.prompt", seconds=18)


def test_the_clock_starts_only_when_the_prompt_has_got_through():
    chat = Chat()
    chat.room.answer = lambda *_: Retry("429", after=100)
    chat.start(SAFE)
    chat.room.answer = lambda *_: Done()
    chat.wait(129)
    assert moves(chat) == 0
    chat.wait(1)
    assert moves(chat) == 1


def test_the_clock_stands_still_while_the_bot_is_mute():
    chat = Chat()
    chat.start(SAFE)
    chat.room.answer = lambda *_: Retry("500")
    chat.wait(300)
    chat.room.answer = lambda *_: Done()
    assert chat.wait(2).has("turn.prompt", player=chat.turn, seconds=10)
    assert moves(chat) == 0


def test_the_clock_stands_still_while_the_bot_is_deaf_and_a_recap_follows():
    chat = Chat()
    chat.start(SAFE)
    chat.hear(Disconnected("netsplit"))
    assert chat.wait(500) == ""
    assert chat.hear(Connected()).has("turn.prompt", player=chat.turn, seconds=30)
    assert moves(chat) == 0


def test_a_move_that_crosses_with_the_clock_is_one_move():
    for seed in count():  # Until the last of one round is picked first in the next.
        chat = Chat(TWITCH, seed=seed)
        chat.start(SAFE, "ann bob cy")
        chat.move("!pass")
        chat.move("!pass")
        player = chat.turn
        chat.wait(30)
        if chat.turn == player:
            break
    assert chat.move("!pull").has("refusal.too_late")
    assert moves(chat) == 3
    chat.wait(1)
    chat.move("!pull")
    assert moves(chat) == 4


def test_stream_delay_lengthens_sign_ups_and_turns():
    chat = Chat(delay=15)
    chat.say(f"host: !rr open {SAFE}", "ann: !join", "bob: !join")
    chat.wait(74)
    assert chat.match.phase == "lobby"
    chat.wait(1 + 44)
    assert (chat.match.phase, moves(chat)) == ("playing", 0)


def test_after_a_restart_the_game_goes_on_with_a_recap_and_a_fresh_clock():
    chat = Chat()
    chat.start(SAFE)
    chat.move("!pass")
    state = chat.match.state
    said = chat.restart(after=600)
    assert chat.match.state == state
    assert said.line("status.last_move").has("brief.move", move=7, what="brief.passed")
    assert said.has("status.playing", players=["ann", "bob", "cy", "dee"])
    assert said.has("turn.prompt", seconds=30)


def test_a_game_left_for_over_ten_minutes_comes_back_paused():
    chat = Chat()
    chat.start(SAFE)
    assert chat.restart(after=601).has("pause.stale")
    assert chat.wait(1000) == ""
    assert chat.say("host: !rr resume").has("turn.prompt", seconds=30)


@pytest.mark.parametrize(
    ("commands", "then", "left"),
    [
        (["!rr kick cy", "!rewind", "!rr undo"], [], 20),
        (["!rr kick cy", "!rr pause", "!rewind"], ["host: !rr resume"], 60),
        (["!rr stop", "!rewind", "!rr undo"], ["host: !rewind"], 60),
    ],
)
def test_only_a_pause_or_a_stop_keeps_time_from_counting_in_sign_ups(commands, then, left):
    chat = Chat()
    chat.say("host: !rr open", "ann: !join", "cy: !join", *(f"host: {each}" for each in commands))
    chat.wait(40)
    chat.say(*then, "bob: !join")
    chat.restart()
    chat.wait(left - 1)
    assert chat.match.phase == "lobby"
    chat.wait(1)
    assert chat.match.phase == "playing"


def test_sign_ups_go_on_from_where_the_log_left_them():
    chat = Chat()
    chat.say("host: !rr open", "ann: !join")
    chat.wait(25)
    chat.say("bob: !join")
    chat.restart(after=100)
    chat.wait(34)
    assert chat.match.phase == "lobby"
    chat.wait(1)
    assert chat.match.phase == "playing"
