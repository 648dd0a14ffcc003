"""What chat is given to check the dice by, and when."""

import pytest

from bot.engine.events import Pulled, Revealed, Rolled
from bot.projections.stats.odds import Odds
from bot.storage.game.verify import verify
from tests.support.chat import Chat, cards_in


def secret_of(chat):
    return chat.match.records[-1].of(Revealed)[-1].secret


def stopped_with_private_hands():
    chat = Chat()
    chat.say("host: !rr night start")
    chat.start("uno hands=private")
    chat.say("host: !rr stop")
    return chat


def test_a_stop_gives_away_no_hand_and_not_the_secret_that_dealt_them():
    chat = stopped_with_private_hands()
    top, secret = chat.match.state.top, secret_of(chat)
    head = verify(chat.folder.game(1), chat.disk).hashes[-1]
    assert chat.all_said.has("dice.withheld", hash=head)
    chat.say("ann: !hand", "bob: !rr", "cy: !rr log", "dee: !rr fair")
    chat.restart(after=5)
    chat.say("host: !rewind", "host: !rr undo", "host: !rewind")
    assert not chat.match.over
    assert secret not in chat.all_said
    assert cards_in(chat.all_said.lower()) == {top}


def test_a_winning_game_withholds_its_secret_too():
    chat = Chat()
    chat.start("uno hands=private hand=2")
    assert chat.finish().has("dice.withheld")
    assert secret_of(chat) not in chat.all_said


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("closing", [["!rr open"], ["!rr night end", "!rr open"]])
def test_the_secret_is_said_once_when_the_game_becomes_final(closing, restart):
    chat = stopped_with_private_hands()
    secret = secret_of(chat)
    if restart:
        chat.restart(after=3600)
    first, *later = (chat.say(f"host: {command}") for command in closing)
    assert first.has("dice.released", secret=secret)
    assert (chat.all_said.count(secret), any(secret in said for said in later)) == (1, False)


def test_a_secret_that_dealt_no_private_hand_is_said_at_once():
    chat = Chat()
    assert chat.say("host: !rr open uno hands=private", "host: !rr stop").has("dice.revealed")
    chat.start("uno hands=private", "ann bob")
    assert chat.say("ann: !hand open", "bob: !hand open", "host: !rr stop").has("dice.revealed")
    assert not chat.say("host: !rr open").has("dice.released")


def test_fair_says_how_to_check_a_game_and_gives_its_seal_and_then_its_secret():
    chat = Chat()
    assert chat.say("fan: !rr fair").keys == ["fair.no_games", "fair.how"]
    chat.start()
    assert chat.say("fan: !rr fair").has("dice.committed", hash=chat.match.commitment)
    chat.finish()
    assert chat.say("fan: !rr fair").has("dice.revealed", secret=secret_of(chat))


def test_fair_last_gives_the_secret_of_the_game_before_and_not_this_ones_seal():
    chat = Chat()
    chat.start()
    assert chat.say("fan: !rr fair last").has("refusal.no_game_before")
    chat.finish()
    secret = secret_of(chat)
    chat.say("host: !rr again")
    said = chat.say("fan: !rr fair last")
    assert said.has("dice.released", secret=secret)
    assert not said.has("dice.committed")


def test_fair_counts_every_game_s_pulls_even_void_ones_and_each_once():
    chat, pulls = Chat(), []
    for rules in "russian", "ban", "uno hand=2":
        chat.start(rules)
        chat.finish()
        chat.say("fan: !rr fair", "host: !rewind")
        chat.finish()
        for event in (event for record in chat.match.records for event in record.events):
            if isinstance(event, Pulled):
                pulls.append((event.sides, event.fired))
            elif isinstance(event, Rolled) and event.purpose == "lap":
                pulls.append((event.sides, event.value == 1))
    expected, seen = sum(1 / sides for sides, _ in pulls), sum(fired for _, fired in pulls)
    said = chat.say("fan: !rr fair")
    assert said.has("fair.odds", count=len(pulls), expected=round(expected), seen=seen)


def test_the_usual_range_is_two_deviations_each_way_and_never_impossible():
    assert Odds(pulls=100, expected=50, variance=25).usual == (40, 60)
    assert Odds(pulls=1, expected=0.5, variance=0.25).usual == (0, 1)
