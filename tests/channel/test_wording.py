"""How lines read in the default theme. Rewording a line should break no other test here."""

import pytest

from tests.storage.folders import win
from tests.support.chat import Chat


@pytest.fixture(autouse=True)
def _reworded():
    """Takes the place of the folder's fixture, so that the words are the real ones."""


def test_a_refusal_follows_the_name_of_whoever_typed():
    chat = Chat()
    chat.start()
    player = chat.bystander
    assert chat.say(f"{player}: !pull") == f"@{player} hang on, it is {chat.turn}'s turn."
    assert chat.say("zed: !join") == "@zed this game is closed, but you can !join the next one."


def test_a_prompt_pings_its_player_and_gives_the_time_and_the_choices():
    chat = Chat()
    assert chat.start().endswith(
        f"👉 @{chat.turn} (30s): type !pull (1 in 6 you are out) or !pass (safe, but only once)."
    )


def test_a_wild_without_a_colour_is_refused_with_an_example():
    assert Chat().words("refusal.uno.name_a_color").endswith("as in !play wild blue.")


def test_the_log_reads_as_a_list_of_numbered_moves():
    chat = Chat()
    chat.start()
    player = chat.turn
    chat.move("!pass")
    chat.say("@Mo: !rewind")
    assert chat.say("zed: !rr log 7") == (
        f"Moves: #7 {player} passed [void], #8 Mo rewound to #7. !rr why NUMBER tells more."
    )


def test_a_night_counts_in_the_singular_and_the_plural():
    chat = Chat()
    chat.say("host: !rr night start")
    assert "After game 1, ann leads the night with 10 points. Chasing: bob (7)." in win(chat)
    assert chat.say("zed: !rr night") == "Tonight's points: 1. ann (10), 2. bob (7)."
    assert chat.say("zed: !rr top") == "Most wins: 1. ann 1/1."
    finale = chat.say("host: !rr night end")
    assert "That is the night: 1 game, and 2 of you scored." in finale
    assert "the champion of the night, with 10 points and 1 win, is @ann!" in finale
