import pytest

from bot.chat.parser import ParsedCommand
from tests.support.chat import Chat


@pytest.fixture
def chat():
    """Three moves have been made: #7, #8 and #9."""
    chat = Chat()
    chat.start("chambers=100")
    chat.movers = []
    for _ in range(3):
        chat.movers.append(chat.turn)
        chat.move("!pass")
    return chat


def passes(said):
    moves = said.values("brief.move", "move", "player", "what")
    return [(move, player) for move, player, what in moves if what == "brief.passed"]


def test_a_rewind_says_who_made_it_what_is_void_and_who_is_up(chat):
    _, second, third = chat.movers
    said = chat.say("@Mo: !rewind 8 stream froze")
    assert said.has("rewind.done", player="Mo")
    assert passes(said.line("rewind.done")) == [(8, second), (9, third)]
    assert said.has("rewind.reason", quote="stream froze")
    assert said.has("turn.prompt", player=second, seconds=30)


def test_a_name_means_that_players_latest_move(chat):
    chat.say(f"host: !rewind @{chat.movers[1].upper()}")
    assert chat.match.board.moves() == [7]


def test_repeating_a_bare_rewind_goes_further_back(chat):
    chat.say("host: !rewind", "host: !rewind")
    assert chat.match.board.moves() == [7]


def test_two_mods_who_rewind_at_once_undo_one_move(chat):
    chat.say("host: !rewind")
    chat.wait(3)
    assert chat.say("@mo: !rewind").has("refusal.just_rewound")
    assert chat.match.board.moves() == [7, 8]
    chat.wait(3)
    chat.say("@mo: !rewind")
    assert chat.match.board.moves() == [7]


@pytest.mark.parametrize("target", ["an", "oops", "8x", "-8", "8.5", "0", "2", "6", "99", "8-9"])
def test_a_typo_never_rewinds_the_wrong_move(chat, target):
    assert chat.say(f"host: !rewind {target}").has("word.reply", quote="host")
    assert chat.match.board.moves() == [7, 8, 9]


def test_the_log_gives_the_numbers_of_the_moves_that_stand(chat):
    chat.say("host: !rewind")
    said = chat.say("zed: !rr log")
    assert said.has("status.log", moves=["brief.move", "brief.move", "log.rewind"])
    assert passes(said) == [(7, chat.movers[0]), (8, chat.movers[1])]
    assert said.has("log.rewind", move=10, player="host")


@pytest.mark.parametrize(
    ("line", "still", "values"),
    [
        ("ann: !leave", "rewind.still_out", {"player": "ann"}),
        ("host: !rr stop", "rewind.still_stopped", {}),
    ],
)
def test_a_leave_or_stop_that_applies_again_is_told_with_the_number_that_undoes_it(
    chat, line, still, values
):
    chat.say(line)
    said = chat.say("host: !rewind 9")
    assert said.has(still, move=11, **values)
    assert 10 not in [each.values.get("move") for each in said.every_line()]
    chat.say("host: !rewind 11")
    assert (chat.match.phase, len(chat.match.alive)) == ("playing", 4)


def test_a_paused_game_stays_paused_and_says_so(chat):
    chat.say("host: !rr pause")
    assert chat.say("host: !rewind").has("pause.asked")
    assert chat.wait(100) == ""


def test_a_finished_game_reopens_under_a_fresh_secret_and_the_stats_follow(chat):
    old_seal = chat.match.commitment
    chat.finish()
    assert chat.say("host: !rr top").has("stats.place", wins=1, games=1)
    said = chat.say("host: !rewind")
    assert chat.match.commitment not in (None, old_seal)
    assert said.has("dice.fresh", hash=chat.match.commitment)
    assert chat.say("host: !rr top").has("stats.empty")
    assert chat.finish().has("game.rewinds", count=1)


def test_a_game_is_closed_for_good_once_the_next_opens(chat):
    chat.finish()
    chat.say("host: !rr again")
    assert chat.say("host: !rewind 8").has("refusal.not_a_move")


def test_the_control_room_is_refused_if_the_game_has_moved_on(chat):
    mark = chat.core.mark
    chat.move("!pass")
    assert chat.request(ParsedCommand("rewind", "8"), mark=mark) == chat.words("refusal.moved_on")
    assert chat.request(ParsedCommand("rewind", "9"), mark=chat.core.mark) == ""
    assert chat.match.board.moves() == [7, 8]


def test_audit_last_is_of_the_game_before():
    chat = Chat()
    chat.start("ban referee=table")
    culprit = chat.turn
    chat.move("!roll 1d1000000")
    chat.say("host: !rr stop", "host: !rr again")
    assert chat.say("zed: !rr audit").keys == ["status.all_in_order"]
    assert chat.say("zed: !rr audit last").has("status.audit", move=7, player=culprit)


def test_the_audit_and_the_retrace_name_the_roll_the_die_that_was_due_and_what_is_void():
    chat = Chat()
    chat.start("ban referee=table timeout=30")
    assert chat.say("zed: !rr audit").has("status.all_in_order")
    culprit = chat.turn
    chat.move("!roll 1d1000000")
    named = {"move": 7, "player": culprit, "sides": 1000000, "due": 5}
    assert chat.say("zed: !rr audit").has("status.audit", **named)
    said = chat.move("!roll 1d1")
    assert said.has("rewind.retraced", **named)
    assert said.line("rewind.retraced").values("brief.move", "move") == [7, 8]
    assert said.has("turn.prompt", player=culprit)
    assert chat.room.timeouts == []


def test_a_long_rewind_and_its_undo_are_each_one_message_with_the_prompt():
    chat = Chat()
    chat.start("chambers=100", " ".join(f"a_viewer_with_long_name_{n}" for n in range(4)))
    chat.say(*["host: !rr next"] * 14)
    for text in ("!rewind 7 lag", "!rr undo"):
        before = len(chat.room.said)
        assert chat.say(f"host: {text}").has("brief.move", move=7)
        assert len(chat.room.said) == before + 1
