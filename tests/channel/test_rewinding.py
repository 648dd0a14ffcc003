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


def test_a_rewind_says_who_made_it_what_is_void_and_who_is_up(chat):
    _, second, third = chat.movers
    said = chat.say("@Mo: !rewind 8 stream froze")
    told = (
        "Mo rewound",
        f"#8 {second} passed, #9 {third} passed",
        "stream froze",
        f"@{second} (30s)",
    )
    assert all(each in said for each in told)


def test_a_name_means_that_players_latest_move(chat):
    chat.say(f"host: !rewind @{chat.movers[1].upper()}")
    assert chat.match.board.moves() == [7]


def test_repeating_a_bare_rewind_goes_further_back(chat):
    chat.say("host: !rewind", "host: !rewind")
    assert chat.match.board.moves() == [7]


def test_two_mods_who_rewind_at_once_undo_one_move(chat):
    chat.say("host: !rewind")
    chat.wait(3)
    assert "just rewound" in chat.say("@mo: !rewind")
    assert chat.match.board.moves() == [7, 8]
    chat.wait(3)
    chat.say("@mo: !rewind")
    assert chat.match.board.moves() == [7]


@pytest.mark.parametrize("target", ["an", "oops", "8x", "-8", "8.5", "0", "2", "6", "99", "8-9"])
def test_a_typo_never_rewinds_the_wrong_move(chat, target):
    assert chat.say(f"host: !rewind {target}").startswith("@host")
    assert chat.match.board.moves() == [7, 8, 9]


def test_the_log_gives_the_numbers_of_the_moves_that_stand(chat):
    chat.say("host: !rewind")
    said = chat.say("zed: !rr log")
    assert f"#7 {chat.movers[0]} passed, #8 {chat.movers[1]} passed, #10 host rewound" in said


@pytest.mark.parametrize(
    ("line", "still"), [("ann: !leave", "ann is still gone"), ("host: !rr stop", "still stopped")]
)
def test_a_leave_or_stop_that_applies_again_is_told_with_the_number_that_undoes_it(
    chat, line, still
):
    chat.say(line)
    said = chat.say("host: !rewind 9")
    assert f"{still} (!rewind 11 undoes that)" in said
    assert "#10" not in said
    chat.say("host: !rewind 11")
    assert (chat.match.phase, len(chat.match.alive)) == ("playing", 4)


def test_a_paused_game_stays_paused_and_says_so(chat):
    chat.say("host: !rr pause")
    assert "!rr resume" in chat.say("host: !rewind")
    assert chat.wait(100) == ""


def test_a_finished_game_reopens_under_a_fresh_secret_and_the_stats_follow(chat):
    old_seal = chat.match.commitment
    chat.finish()
    assert "1/1" in chat.say("host: !rr top")
    said = chat.say("host: !rewind")
    assert chat.match.commitment not in (None, old_seal)
    assert chat.match.commitment in said
    assert "No finished games" in chat.say("host: !rr top")
    assert "Rewinds by mods: 1" in chat.finish()


def test_a_game_is_closed_for_good_once_the_next_opens(chat):
    chat.finish()
    chat.say("host: !rr again")
    assert "not a move" in chat.say("host: !rewind 8")


def test_the_control_room_is_refused_if_the_game_has_moved_on(chat):
    mark = chat.core.mark
    chat.move("!pass")
    assert "moved on" in chat.request(ParsedCommand("rewind", "8"), mark=mark)
    assert chat.request(ParsedCommand("rewind", "9"), mark=chat.core.mark) == ""
    assert chat.match.board.moves() == [7, 8]


def test_the_audit_and_the_retrace_name_the_roll_the_die_that_was_due_and_what_is_void():
    chat = Chat()
    chat.start("ban referee=table timeout=30")
    assert "No screw-up" in chat.say("zed: !rr audit")
    culprit = chat.turn
    chat.move("!roll 1d1000000")
    named = f"#7: {culprit} rolled a d1000000 when a d5 was due"
    assert named in chat.say("zed: !rr audit")
    said = chat.move("!roll 1d1")
    assert all(each in said for each in (named, "Void: #7", ", #8", f"@{culprit} "))
    assert chat.room.timeouts == []
