"""With no login, what the overlay is told to say: each reply while it is true, and no longer."""

import pytest

from bot.channel.replies.reply_place import LEAST_SECONDS
from bot.engine.lines import Line, Quote, Spelt, Text
from bot.engine.people import Person
from bot.engine.rules import volleys
from bot.platforms.protocol import Said
from tests.support.no_login import Stream

DAY = 86400
CROWD = " ".join(f"p{number}" for number in range(40))


def test_a_latecomer_does_not_push_out_a_players_refusal():
    chat = Stream()
    chat.start("russian")
    early = chat.bystander
    chat.say(f"{early}: !pull")
    chat.wait(0.5)
    chat.say("zed: !join")
    both = [
        chat.to(early, "refusal.not_your_turn", other=chat.turn),
        chat.to("zed", "refusal.next_game"),
    ]
    assert chat.refusals == both
    chat.say(*(f"raider{number}: !join" for number in range(200)))
    chat.wait(LEAST_SECONDS - 0.6)
    assert chat.refusals[0] == both[0]


def test_the_player_on_turn_is_refused_at_once_whatever_waits_and_until_they_move():
    chat = Stream()
    chat.start("russian")
    chat.say(*(f"raider{number}: !join" for number in range(200)))
    chat.move("!steal")
    own = chat.to(chat.turn, "refusal.russian.own_pass_first")
    for _ in range(9):
        assert chat.refusals[-1] == own
        chat.say("host: !rr open", f"{chat.bystander}: !pull")
        chat.wait(1)
    chat.move("!pass")
    assert own not in chat.refusals


def test_a_move_takes_away_only_the_refusals_that_it_makes_false():
    chat = Stream()
    chat.start("ban")
    chat.say(f"{chat.bystander}: !roll", "zed: !join")
    chat.move("!roll")
    assert chat.refusals == [chat.to("zed", "refusal.next_game")]
    chat.say("host: !rr stop")
    assert chat.refusals == []


def test_a_refusal_that_turns_false_while_it_waits_is_never_shown():
    chat = Stream()
    chat.start("russian")
    chat.say("host: !rr open nonsense", f"{chat.bystander}: !pull")
    chat.move("!pass")
    for _ in range(25):
        assert not any("hang on" in text for text in chat.refusals)
        chat.wait(1)


def test_wrong_choices_in_a_volley_are_refused_at_once_and_together():
    chat = Stream()
    chat.start("russian seats=100 crowd=party", CROWD)
    chat.say("p1: !steal", "p2: !steal")
    (refusal,) = chat.refusals
    assert refusal.startswith("@p1 @p2 ")
    chat.say("p1: !pull")
    assert chat.refusals == [refusal.removeprefix("@p1 ")]
    chat.say("host: !rr next")
    assert chat.refusals == []


def test_a_crowds_players_are_told_how_they_stand_now():
    chat = Stream()
    chat.start("russian seats=100 crowd=party", CROWD)
    chat.say("p1: !rr", "p2: !rr", "p2: !pass")
    holding = {"holding": Line(volleys.rules_of(chat.match).holding(chat.match.state, "p1"))}
    assert chat.answers == [
        chat.to("p1", "you.holding", **holding),
        chat.to("p2", "you.chose", standing=Line("you.holding", **holding), command=Spelt("pass")),
    ]
    chat.say("host: !rr next")
    ghost = next(iter(chat.match.board.out))
    chat.wait(12)
    chat.say(f"{ghost}: !rr")
    assert chat.answers == [chat.to(ghost, "you.ghost", run=0)]


def test_everyone_in_a_crowd_who_asks_at_once_gets_four_seconds():
    chat = Stream()
    chat.start("russian seats=100 crowd=party volley=60", CROWD)
    chat.say(*(f"{name}: !rr" for name in CROWD.split()))
    seen = []
    for _ in range(20):
        seen += " ".join(chat.answers).split()
        chat.wait(1)
    assert min(seen.count(f"@{name}") for name in CROWD.split()) >= LEAST_SECONDS


def test_an_answer_follows_the_game():
    chat = Stream()
    chat.say("host: !rr open", "ann: !rr")
    assert chat.answers == [chat.to("ann", "help.may_join")]
    chat.say("ann: !join")
    assert chat.answers == [chat.to("ann", "help.joined")]


def test_points_by_hand_are_shown_and_take_an_outdated_table_away():
    chat = Stream()
    chat.say("zed: !rr top month", "host: !rr points ann +5 hats")
    (shown,) = chat.answers
    assert ("ann" in shown, "hats" in shown) == (True, True)


def test_a_table_goes_when_another_game_counts():
    chat = Stream()
    chat.start("russian")
    chat.say("zed: !rr top")
    chat.say("host: !rr next")
    assert chat.answers == [chat.words("stats.empty")]
    chat.finish()
    assert chat.words("stats.empty") not in "".join(chat.answers)


@pytest.mark.parametrize(
    ("command", "begins", "undoing"),
    [
        ("!rr auto russian", "from now on", "!rr auto off"),
        ("!rr night start", "game night is on", "!rr night end"),
        ("!rr block zed", "@host blocked", "!rr unblock zed"),
    ],
)
def test_a_mods_command_with_no_picture_is_confirmed_until_it_is_undone(command, begins, undoing):
    chat = Stream()
    chat.say(f"host: {command}")
    assert chat.answers[0].lower().startswith(begins)
    chat.say(f"host: {undoing}")
    assert not any(text.lower().startswith(begins) for text in chat.answers)


def test_prompts_and_results_are_not_said_in_words_but_a_new_title_is():
    chat = Stream()
    chat.start("russian")
    chat.wait(25)
    assert chat.answers == []
    chat.finish()
    second = chat.match.finishing_order()[1]
    assert (chat.refusals, chat.show.notes) == ([], [])
    assert chat.answers[0].lower().startswith(f"new title for {second}: so close")
    chat.say("host: !rewind")
    assert chat.answers == []


def test_a_rewind_and_its_reason_stand_until_the_next_move():
    chat = Stream()
    chat.start("russian")
    chat.move("!pass")
    move = len(chat.match.records)
    chat.say(f"host: !rr rewind {move} lag")
    chat.wait(20)
    assert chat.show.notes == [
        chat.words("rewind.stands", player="host", move=move),
        chat.words("rewind.reason", quote=Quote("lag")),
    ]
    chat.move("!pass")
    assert chat.show.notes == []


def test_a_pause_says_why_while_it_lasts():
    chat = Stream()
    chat.start("russian")
    chat.say("host: !rr pause")
    assert chat.show.held == chat.words("pause.asked")
    chat.say("host: !rr resume")
    assert chat.show.held == ""


def test_the_log_comes_with_the_seal_and_then_the_secret():
    chat = Stream()
    chat.start("russian")
    chat.say("zed: !rr log")
    assert chat.match.commitment in chat.answers[0]
    chat.finish()
    assert chat.match.records[-1].events[-1].secret in chat.answers[0]


def test_a_name_that_fits_two_from_the_last_game_is_asked_about_by_their_names():
    chat = Stream()
    chat.say("host: !rr open")
    chat.hear(Said(Person("71", "bob", "Bob"), "!join"), Said(Person("72", "boz", "Boz"), "!join"))
    chat.say("host: !rr start", "host: !rr stop", "host: !rr open", "zed: !rr log last bo")
    assert chat.answers == [chat.words("refusal.which_player", others=[Text("Bob"), Text("Boz")])]


def test_a_command_that_twitch_would_drop_as_a_repeat_is_varied():
    chat = Stream()
    chat.start("russian chambers=100", "ann bob")
    chat.move("!pull")
    assert chat.show.retyped == {}
    chat.move("!pull")
    assert chat.show.retyped == {"!pull": "!pull AGAIN"}


@pytest.mark.parametrize("passing", ["wait", "sleep"])
def test_an_overlay_that_is_left_open_sees_the_night_and_the_month_end(passing):
    chat = Stream()
    sent = chat.watch()
    chat.say("host: !rr night start")
    chat.start("russian")
    chat.finish()
    chat.wait(5)
    standings = sent[-1]["show"]["standings"]
    assert (standings["night"]["on"], len(standings["month"])) == (True, 4)
    chat.sleep(15 * DAY)  # To the eve of the next month.
    getattr(chat, passing)(2 * DAY)
    chat.wait(70)
    standings = sent[-1]["show"]["standings"]
    assert (standings["night"]["on"], standings["month"]) == (False, [])


def test_a_move_that_the_bot_made_is_acted_out_as_such():
    chat = Stream()
    sent = chat.watch()
    chat.start("russian chambers=100")
    for act in (
        lambda: chat.move("!pass"),
        lambda: chat.say("host: !rr next"),
        lambda: chat.wait(40),
    ):
        act()
        chat.wait(1)
    moves = [each for message in sent for each in message["show"]["moments"] if each["events"]]
    assert [move.get("default") for move in moves] == [None, "hurried", "missed"]
