"""What chat is spared."""

import pytest

from bot.chat.theme import load_theme
from bot.engine.commands import Silence
from bot.games import GAMES
from bot.projections.audience import Audience
from bot.projections.retelling import Retelling
from tests.support.chat import Chat


def test_chat_hears_once_that_a_player_is_on_autopilot_and_again_only_after_their_return():
    chat = Chat()
    chat.start("chambers=100 misses=1", "ann bob")
    said = chat.wait(2 * 30 + 6 * 2)
    assert said.times("word.move") == 8
    assert sorted(said.values("turn.autopilot", "player")) == ["ann", "bob"]
    assert not said.has("clock.autopilot")
    player = chat.turn
    chat.move("!pull")
    assert chat.wait(2 + 30 + 6 * 2).values("turn.autopilot", "player") == [player]


def test_a_player_whose_messages_were_cleared_is_told_once_too():
    chat = Chat()
    chat.start("chambers=100", "ann bob")
    player = chat.bystander
    chat.request(Silence(player))
    said = chat.move("!pull") + chat.wait(2) + chat.move("!pull") + chat.wait(2)
    assert said.values("turn.autopilot", "player") == [player]


def test_a_retelling_still_says_which_moves_were_autopilots():
    chat = Chat()
    chat.start("chambers=100 misses=1", "ann bob")
    chat.wait(2 * 30 + 2)
    told = Retelling(chat.match, Audience(chat.settings.theme)).announced()
    assert told[0].key == "clock.autopilot"


def test_three_runners_up_are_named():
    chat = Chat()
    chat.start(players="ann bob cy dee eve fay")
    assert chat.finish().values("game.standings", "players") == [chat.match.finishing_order()[1:4]]


@pytest.mark.parametrize(
    ("pull", "is_praised"),
    [
        (lambda chat: chat.move("!pull"), True),
        (lambda chat: chat.wait(30), False),
        (lambda chat: chat.say("host: !rr next"), False),
    ],
    ids=["typed", "clock", "mod"],
)
def test_only_a_pull_that_the_player_chose_takes_nerve(pull, is_praised):
    chats = [Chat(seed=seed) for seed in range(8)]
    for chat in chats:
        chat.start("chambers=2")
    survived = [said for said in map(pull, chats) if not said.has("russian.bang")]
    keys = {(said.has("russian.close_call"), said.has("russian.click")) for said in survived}
    assert keys == {(is_praised, not is_praised)}


@pytest.mark.parametrize(
    ("game", "key"), [("russian", "russian.click"), ("uno", "uno.click"), ("ban", "game.won")]
)
def test_no_wording_comes_twice_before_the_others_have_had_their_turn(game, key):
    chat = Chat(theme=load_theme(GAMES, wording={key: ["1", "2", "3", "4", "5"]}))
    for _ in range(10):
        chat.start(game)
        chat.finish()
    texts = [line.text for line in chat.all_said.lines if line.key == key]
    assert len(texts) >= 10
    assert all(len({*texts[at : at + 5]}) == 5 for at in range(len(texts) - 4))


def test_a_game_is_retold_in_the_same_words_whatever_chat_has_heard_since():
    def retold(match):
        retelling = Retelling.after(0, match, Audience(chat.settings.theme))
        return [retelling.story() for _ in retelling.walk()]

    chat = Chat()
    chat.start()
    chat.finish()
    first, words = chat.match, retold(chat.match)
    chat.start()
    chat.finish()
    assert retold(first) == words
