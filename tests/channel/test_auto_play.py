import pytest

from bot.channel.inputs import Overlay
from bot.channel.series.auto_play import PAUSE
from bot.chat.parser import ParsedCommand
from bot.platforms.protocol import Connected, Disconnected, Traits
from bot.platforms.twitch.connection.budget import TwitchBudget
from tests.support.chat import TWITCH, Chat

HOUR = 3600


def auto(text="russian ban", **options):
    chat = Chat(**options)
    chat.opening = chat.say(f"host: !rr auto {text}")
    return chat


def play(chat):
    chat.say("ann: !join", "bob: !join")
    chat.wait(chat.match.rules.signup + 1)
    return chat.finish()


def number(chat):
    return chat.core.context.number


def is_on(chat):
    return chat.core.context.state.auto is not None


def test_a_result_that_is_still_waiting_is_said_before_the_next_game_is():
    chat = Chat(TWITCH, budget=TwitchBudget())
    chat.start(players="ann bob")
    assert chat.say("ann: !leave", "host: !rr auto ban") == ""
    assert number(chat) == 2
    said = chat.wait(10)
    assert said.has("game.won", player="bob")
    assert said.has("auto.open", game="ban.title")
    assert said.keys.index("game.won") < said.keys.index("auto.open")


def test_it_goes_round_its_list_with_a_pause_between_games():
    chat, played = auto(), []
    for _ in range(3):
        played.append(chat.match.game.name)
        assert play(chat).has("auto.next", seconds=PAUSE)
        assert chat.wait(PAUSE - 1) == ""
        assert chat.wait(1).has("auto.open")
    assert played == ["russian", "ban", "russian"]


def test_a_house_rule_goes_to_the_games_that_have_it():
    chat = auto("Russian Roulette, ban chambers=4 forced fire turn=9")
    assert (chat.match.rules.chambers, chat.match.rules.turn) == (4, 9)
    play(chat)
    chat.wait(PAUSE)
    assert (chat.match.rules.forced_fire, chat.match.rules.turn) == (True, 9)


@pytest.mark.parametrize(
    ("text", "why", "values"),
    [
        ("", "refusal.auto_what", {"most": 20}),
        ("poker", "refusal.auto_what", {"most": 20}),
        ("russian poker", "refusal.unknown_rule", {}),
        ("ban chambers=4", "refusal.unknown_rule", {}),
        ("ban russian chambers=1", "refusal.bad_rule", {"rule": "chambers=2-100"}),
        ("off", "refusal.auto_is_off", {}),
    ],
)
def test_a_list_with_a_mistake_in_it_starts_nothing(text, why, values):
    chat = auto(text)
    assert chat.opening.has(why, **values)
    assert chat.match is None


def test_a_game_that_the_platform_cannot_play_is_refused_at_once():
    chat = Chat(Traits(listens_only=True))
    assert chat.request(ParsedCommand("auto", "russian timeout=60"))
    assert not is_on(chat)


def test_an_empty_lobby_waits_in_silence_and_the_first_join_starts_the_clock():
    chat = auto()
    assert chat.wait(2 * HOUR) == ""
    assert chat.say("ann: !join").has("signups.count", seconds=60)
    chat.wait(59)
    chat.say("bob: !join")
    assert chat.wait(2).has("game.started")


def test_a_lobby_that_empties_waits_again():
    chat = auto()
    chat.say("ann: !join")
    chat.wait(30)
    chat.say("ann: !leave")
    assert chat.wait(HOUR) == ""
    assert chat.say("bob: !join").has("signups.count", seconds=60)


def test_a_lone_player_gets_another_lobby_and_then_silence():
    chat = auto()
    chat.say("ann: !join")
    assert chat.wait(61 + PAUSE).has("auto.too_few")
    assert (number(chat), chat.wait(HOUR)) == (2, "")


def test_a_game_that_is_on_is_played_out_first():
    chat = Chat()
    chat.start("uno")
    chat.say("host: !rr auto ban russian")
    chat.finish()
    chat.wait(PAUSE)
    assert (number(chat), chat.match.game.name) == (2, "ban")


def test_a_rewind_in_the_pause_reopens_the_game_and_the_pause_comes_again_in_full():
    chat = auto()
    play(chat)
    chat.wait(PAUSE - 1)
    chat.say("host: !rewind")
    chat.wait(5)
    chat.finish()
    chat.wait(PAUSE - 1)
    assert number(chat) == 1


@pytest.mark.parametrize(
    ("begins", "ends"),
    [(Overlay(True, replaying=True), Overlay(True)), (Disconnected("gone"), Connected())],
)
def test_no_game_opens_during_a_replay_or_while_nobody_can_be_heard(begins, ends):
    chat = auto()
    play(chat)
    chat.hear(begins)
    chat.wait(3 * PAUSE)
    chat.hear(ends)
    chat.wait(PAUSE - 1)
    assert number(chat) == 1
    chat.wait(1)
    assert number(chat) == 2


@pytest.mark.parametrize("stage", ["empty", "playing", "pause"])
def test_stop_ends_it_at_any_stage(stage):
    chat = auto()
    if stage == "playing":
        chat.say("ann: !join", "bob: !join", "host: !rr start")
    elif stage == "pause":
        play(chat)
    assert chat.say("host: !rr stop").times("auto.off") == 1
    chat.restart(killed=True)
    chat.wait(HOUR)
    assert (number(chat), chat.match.over) == (1, True)


@pytest.mark.parametrize("clock_set_by", [0, -HOUR])
def test_it_can_be_started_straight_after_a_stop(clock_set_by):
    chat = auto()
    chat.say("host: !rr stop")
    chat.sleep(clock_set_by)
    chat.say("host: !rr auto uno")
    assert (is_on(chat), chat.match.game.name) == (True, "uno")


def test_off_lets_a_game_finish_but_closes_an_empty_lobby():
    chat = auto()
    chat.say("ann: !join", "host: !rr auto off")
    assert not chat.match.over
    chat.say("ann: !leave")
    assert chat.match.over


def test_a_full_disk_is_reported_once_and_the_next_game_opens_when_it_is_mended():
    chat = auto()
    play(chat)
    chat.disk.full = True
    assert chat.wait(4 * PAUSE).times("pause.cannot_save") == 1
    chat.disk.full = False
    chat.wait(PAUSE)
    assert (number(chat), chat.match.phase) == (2, "lobby")


@pytest.mark.parametrize(("gap", "survives"), [(8 * 60, True), (11 * 60, False)])
@pytest.mark.parametrize("stage", ["empty", "playing", "pause"])
def test_it_survives_a_restart_but_not_a_long_gap(stage, gap, survives):
    chat = auto()
    chat.wait(HOUR + 59)
    if stage == "playing":
        chat.say("ann: !join", "bob: !join", "host: !rr start")
    elif stage == "pause":
        play(chat)
    said = chat.restart(after=gap, killed=True)
    assert (is_on(chat), said.has("auto.gap")) == (survives, not survives)
    if stage == "pause":
        chat.wait(PAUSE)
        assert number(chat) == 1 + survives


def test_a_laptop_that_slept_opens_nothing_more_even_if_a_join_is_read_first():
    chat = auto()
    chat.sleep(8 * HOUR)
    chat.say("ann: !join")
    assert not is_on(chat)


def test_a_pause_between_two_games_keeps_the_result_open_to_a_rewind():
    chat = Chat()
    chat.say("host: !rr auto russian", "ann: !join", "bob: !join", "host: !rr start")
    chat.finish()
    assert chat.say("host: !rr pause").has("auto.off")
    chat.wait(300)
    assert chat.say("host: !rewind").has("rewind.done")


def test_a_party_is_announced_under_its_own_name():
    assert (
        Chat()
        .say("host: !rr auto russian party")
        .has("auto.on", games=["russian.title", "party.title"])
    )


@pytest.mark.parametrize("first", ["bob", "ann"])
def test_a_promised_seat_starts_no_clock_until_somebody_joins_by_themselves(first):
    chat = auto("russian")
    chat.say("host: !rr seat ann", "host: !rr seat cy")
    assert not chat.wait(300).has("auto.too_few")
    chat.restart()
    chat.wait(HOUR)
    assert (number(chat), chat.match.phase, chat.match.entrants) == (1, "lobby", ["ann", "cy"])
    chat.say(f"{first}: !join")
    chat.wait(59)
    assert chat.match.phase == "lobby"
    chat.wait(1)
    assert {*chat.match.board.seated} == {"ann", "cy", first}


def test_the_clock_stops_again_when_only_a_promised_seat_is_left():
    chat = auto("russian")
    chat.say("host: !rr seat ann", "bob: !join", "bob: !leave")
    chat.wait(HOUR)
    assert (number(chat), chat.match.phase) == (1, "lobby")
