import re
from math import inf

import pytest

from bot.channel.effects import Replay
from bot.channel.inputs import INVITED, Overlay
from bot.chat.channel_commands import ReplayListed
from bot.engine.events import Rolled
from bot.platforms.protocol import Moderated, Person
from tests.support.chat import Chat


def numbers(said):
    """Of the moves and rewinds that it lists."""
    moves = (line.values.get("move") for line in said.every_line())
    return [move for move in moves if isinstance(move, int)]


@pytest.fixture
def chat():
    """#7 to #9 were typed, #10 is the clock's, and #11 to #16 a mod's."""
    chat = Chat()
    chat.start("chambers=100")
    chat.movers = []
    for _ in range(3):
        chat.movers.append(chat.turn)
        chat.move("!pull")
    chat.movers.append(chat.turn)
    chat.wait(31)
    chat.say(*["@Mo: !rr next"] * 6)
    assert chat.match.board.moves() == [*range(7, 17)]
    return chat


@pytest.mark.parametrize(
    ("typed", "first"), [("", 11), ("please", 11), ("11", 8), ("#7", 7), ("move 16", 11), ("2", 7)]
)
def test_the_log_lists_six_moves_around_the_one_asked_for(chat, typed, first):
    assert numbers(chat.say(f"fan: !rr log {typed}")) == [*range(first, first + 6)]


def test_the_log_marks_a_move_that_the_clock_or_a_mod_made(chat):
    said = chat.say("fan: !rr log 10")
    marks = [*["brief.move"] * 3, "log.by_clock", "log.by_mod", "log.by_mod"]
    assert said.has("log.some_moves", moves=marks)
    assert said.values("log.by_mod", "player") == ["Mo", "Mo"]


def test_the_log_shows_rewinds_and_what_is_void(chat):
    chat.say("@Mo: !rewind 15")
    said = chat.say("fan: !rr log")
    assert numbers(said) == [9, 10, 11, 12, 13, 14, 17]
    assert said.has("log.rewind", move=17, player="Mo", to=15)
    assert chat.say("fan: !rr log 15").times("log.void") == 2
    chat.say("host: !rr undo")
    said = chat.say("fan: !rr log")
    assert numbers(said)[-2:] == [17, 18]
    assert said.line("log.void").has("log.rewind", to=15)
    assert said.has("log.undo", move=18, player="host")


def test_no_number_of_rewinds_crowds_the_moves_out_of_the_log(chat):
    chat.say(*["host: !rewind 16", "host: !rr undo"] * 4)
    assert numbers(chat.say("fan: !rr log")) == [11, 12, 13, 14, 15, 16, 23, 24]


def test_a_player_can_ask_about_themselves_as_me(chat):
    assert chat.say("ann: !rr why me") == chat.say("host: !rr why ann")


def test_the_log_of_a_player_has_their_moves_alone(chat):
    said = chat.say("fan: !rr log @ANN")
    assert said.values("brief.move", "player") == ["ann"] * len(numbers(said)) != []


@pytest.mark.parametrize(
    ("typed", "why", "values"),
    [
        ("log zed", "refusal.no_such_player", {}),
        ("log 99", "refusal.not_a_move", {"move": 99}),
        ("log 7 9", "refusal.one_move", {}),
        ("log last", "refusal.no_game_before", {}),
        ("why 3", "refusal.not_a_move", {"move": 3}),
        ("replay 99", "refusal.not_a_move", {"move": 99}),
        ("replay ann", "refusal.replay_what", {}),
    ],
)
def test_what_cannot_be_looked_up_is_refused_with_the_reason(chat, typed, why, values):
    assert chat.say(f"host: !rr {typed}").has(why, **values)
    assert not chat.match.paused


def test_why_gives_the_cause_the_dice_and_whether_the_move_stands(chat):
    player = chat.movers[3]
    (roll,) = (event for event in chat.match.records[9].events if isinstance(event, Rolled))
    said = chat.say("fan: !rr why 10")
    assert said.has("why.clock", players=[player], seconds=30, before=9)
    assert said.has("why.roll", player=player, value=roll.value, sides=97)
    assert said.has("why.stands")
    assert chat.say("fan: !rr why 7").has("why.typed", player=chat.movers[0])
    chat.say("@Mo: !rewind 10 lag")
    assert (
        chat.say("fan: !rr why 11").line("why.void").has("log.rewind", move=17, player="Mo", to=10)
    )
    assert chat.say("fan: !rr why 17").has("rewind.reason", quote="lag")


def test_in_a_crowd_a_name_picks_out_that_players_dice():
    chat = Chat()
    chat.start("seats=50 live=2", " ".join(f"p{n}" for n in range(50)))
    loser = chat.play_until_out()
    assert set(chat.say(f"fan: !rr why {loser}").values("why.roll", "player")) == {loser}


def test_the_referees_retrace_is_in_the_log():
    chat = Chat()
    chat.start("ban referee=table", "ann bob")
    chat.move("!roll d1000")
    chat.move("!roll")
    assert chat.say("fan: !rr log").has("log.retraced", to=5)
    assert chat.say("fan: !rr why 5").line("why.void").has("log.referee", move=6, to=5)


def test_why_says_what_was_wrong_with_a_screw_up_and_that_it_will_not_stand():
    chat = Chat()
    chat.start("ban referee=table")
    chat.move("!roll d1000")
    chat.move("!roll")
    said = chat.say("fan: !rr why 7")
    assert said.has("ban.why.screw_up", sides=1000, due=5)
    assert said.has("why.for_now", move=7)
    assert chat.say("fan: !rr why 8").keys[-2:] == ["why.dice", "why.for_now"]
    assert chat.say("fan: !rr log").line("log.screw_up").has("brief.move", move=7)
    assert chat.say("host: !rewind", "fan: !rr why 7").keys[-2:] == ["ban.why.screw_up", "why.void"]


def test_a_pull_is_given_by_its_risk_and_why_says_how_to_read_its_die(chat):
    assert chat.say("fan: !rr log 7").values("brief.pulled", "sides") == [*range(100, 94, -1)]
    assert chat.say("fan: !rr why 7").has("russian.why.pull")


@pytest.mark.parametrize("restart", [False, True])
def test_the_game_before_is_within_reach_past_one_that_never_started(chat, restart):
    chat.finish()
    ending = numbers(chat.say("fan: !rr log"))
    chat.say("host: !rr again", "host: !rr stop", "host: !rr again")
    if restart:
        chat.restart()
    assert numbers(chat.say("fan: !rr log last")) == ending
    assert chat.say("fan: !rr why last 7").has("why.typed", player=chat.movers[0])


def test_a_name_that_was_banned_since_is_not_said_of_the_game_before(chat):
    chat.finish()
    chat.say("host: !rr again")
    chat.hear(Moderated(chat.movers[0], inf))
    said = chat.say("fan: !rr log last 7", "fan: !rr why last 7")
    assert numbers(said).count(7) == 2
    assert not re.search(rf"\b{chat.movers[0]}\b", said)


@pytest.mark.parametrize(("typed", "start"), [("", 12), ("8", 8)])
def test_a_replay_pauses_the_game_and_goes_to_the_overlay(chat, typed, start):
    shown = []
    chat.driver.replayer = shown.append
    chat.hear(Overlay(is_open=True))
    said = chat.say(f"@Mo: !rr replay {typed}")
    assert said.has("replay.showing", move=start)
    assert said.keys == ["replay.showing", "pause.asked"]
    assert shown == [Replay(1, start)]
    assert chat.match.paused


def test_a_replay_from_a_page_is_announced_once_with_its_mod(chat):
    chat.hear(Overlay(is_open=True))
    chat.finish()
    mod = Person(f"{INVITED}1", "mo", "Mo", mod=True)
    chat.request(ReplayListed(1, "russian", 8), person=mod)
    assert chat.wait(0).keys == ["replay.showing", "word.by"]


def test_a_replay_with_no_overlay_says_so(chat):
    assert chat.say("host: !rr replay").has("replay.no_overlay")
