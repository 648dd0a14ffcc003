"""The tests' own view of what was sent, on which their negative checks rest."""

import pytest

from bot.platforms.protocol import Done, Retry
from tests.support.chat import Chat


def test_a_key_or_a_placeholder_that_does_not_exist_fails_the_test():
    said = Chat().start()
    with pytest.raises(AssertionError, match="no theme has the key"):
        said.has("game.begun")
    with pytest.raises(AssertionError, match="started has no"):
        said.has("game.started", people=[])


def test_a_line_counts_once_it_has_got_through_and_not_if_it_was_dropped():
    chat = Chat()
    chat.room.answer = lambda *_: Retry("429")
    assert chat.start().lines == []
    chat.move("!pass")
    chat.room.answer = lambda *_: Done()
    said = chat.wait(5)
    assert said.times("game.started") == 1
    assert said.values("turn.prompt", "player") == [chat.turn]


def test_a_line_that_is_cut_into_several_messages_counts_once():
    chat = Chat()
    chat.room.limit = 60
    said = chat.say("host: !rr rules")
    assert len(said.messages) > 1
    assert said.times("russian.rules") == 1


def test_a_long_list_has_only_what_there_was_room_for():
    chat, names = Chat(), [f"p{n}" for n in range(20)]
    chat.say("host: !rr open", *(f"{name}: !join" for name in names))
    assert chat.say("host: !rr").values("status.lobby", "players") == [names[:12]]
