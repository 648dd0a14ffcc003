import pytest

from bot.chat.theme import load_theme
from bot.engine.events import Restored
from bot.games import GAMES
from bot.platforms.protocol import Traits
from bot.storage.game.verify import verify
from tests.support.chat import Chat


def table(chat):
    match = chat.match
    return match.state, match.board.moves(), match.board.out, match.phase, match.rewinds


def verifies(chat):
    verdict = verify(chat.folder.game(chat.core.context.number), chat.disk)
    return verdict.fault is None and verdict.rules.passed == verdict.records


def after_moves(count, rules="chambers=100"):
    chat = Chat()
    chat.start(rules)
    chat.say(*["host: !rr next"] * count)
    return chat


@pytest.mark.parametrize("game", GAMES)
def test_undo_puts_back_what_stood_and_rolls_nothing(game):
    chat = after_moves(3, game)
    before, draws = table(chat), chat.match.draws
    chat.say("host: !rewind 7")
    said = chat.say("@Mo: !rr undo")
    assert chat.match.records[-1].events == (Restored(10, (7, 8, 9)),)
    assert (table(chat), chat.match.draws) == (before, draws)
    assert said.has("rewind.undone", player="Mo")
    assert said.has("turn.prompt", player=chat.turn, seconds=30)
    chat.restart(killed=True)
    assert table(chat) == before
    chat.finish()
    assert verifies(chat)


def test_a_pick_that_an_undo_voids_is_not_confirmed():
    chat = after_moves(2)
    chat.say("host: !rewind", "fan: !back ann", "zed: !back bob", "host: !rr undo")
    assert (chat.wait(20).has("backing.noted"), chat.match.paused) == (False, None)


def test_a_finished_game_is_finished_again_with_the_same_winner():
    chat = after_moves(0, "")
    chat.finish()
    before, winner = table(chat), chat.match.board.winner
    chat.say("host: !rewind 7")
    said = chat.say("host: !rr undo")
    assert said.has("rewind.undone")
    assert said.has("game.won", player=winner)
    assert table(chat) == before
    assert verifies(chat)
    assert chat.say("host: !rr top").has("stats.place", rank=1, quote=winner, wins=1, games=1)


def test_rewinds_are_taken_back_latest_first():
    chat = after_moves(3)
    chat.say("host: !rewind", "host: !rewind", "host: !rr undo")
    assert chat.match.board.moves() == [7, 8]
    chat.say("host: !rr undo")
    assert chat.match.board.moves() == [7, 8, 9]
    assert chat.say("host: !rr undo").has("refusal.nothing_to_undo")


def test_two_mods_who_see_the_same_slip_undo_it_once():
    chat = after_moves(3)
    chat.say("host: !rewind", "host: !rewind", "host: !rr undo")
    assert chat.say("@Mo: !rr undo").has("refusal.just_undone", other="host")
    assert chat.match.board.moves() == [7, 8]


@pytest.mark.parametrize("since", ["host: !rr next", "ann: !leave", "host: !rr stop"])
def test_a_move_since_the_rewind_makes_it_stand(since):
    chat = after_moves(3)
    chat.say("host: !rewind 8", since)
    assert chat.say("host: !rr undo").has("refusal.played_on")


def test_a_pause_or_a_prediction_is_no_move():
    chat = after_moves(3)
    chat.say("host: !rewind 8", "host: !rr pause", "fan: !back ann", "host: !rr undo")
    assert chat.match.board.moves() == [7, 8, 9]
    assert chat.match.paused


def test_a_leave_that_was_applied_again_goes_back_to_its_own_number():
    chat = after_moves(2)
    chat.say(f"{chat.bystander}: !leave")
    before = table(chat)
    chat.say("host: !rewind 7", "host: !rr undo")
    assert table(chat) == before
    assert chat.say("host: !rewind 10").has("refusal.already_void", move=10)


@pytest.mark.parametrize("typed", ["ann: !rr undo", "host: !rr undo 8", "host: !rr undo ann"])
def test_only_a_mods_plain_undo_counts(typed):
    chat = after_moves(3)
    chat.say("host: !rewind", typed)
    assert chat.match.board.moves() == [7, 8]


def test_only_a_rewind_of_more_than_three_moves_mentions_undo():
    assert not after_moves(4).say("host: !rewind 8").has("rewind.can_undo")
    assert after_moves(4).say("host: !rewind 7").has("rewind.can_undo")


@pytest.mark.parametrize("restart", [False, True])
def test_a_loser_is_not_timed_out_twice(restart):
    chat = after_moves(0, "timeout=60")
    loser = chat.play_until_out()
    chat.say("host: !rewind", "host: !rr undo")
    if restart:
        chat.restart(killed=True)
    chat.wait(5)
    assert loser in chat.match.board.out
    assert chat.room.timeouts == [("time_out", loser, 60), ("lift", loser)]


def test_a_mod_who_voids_their_own_defeat_is_announced():
    chat = after_moves(0, "")
    loser = chat.play_until_out()
    assert chat.say(f"@{loser}: !rewind").has("rewind.own_defeat", player=loser)
    chat.say("host: !rr undo")
    assert not chat.say("host: !rewind").has("rewind.own_defeat")


@pytest.mark.parametrize("rewind", ["!rewind", "!rewind 7", "!rewind {}"])
def test_own_rewinds_can_be_forbidden(rewind):
    chat = Chat(own_rewinds=False)
    chat.start()
    loser = chat.play_until_out()
    assert chat.say(f"@{loser}: {rewind.format(loser)}").has("refusal.own_defeat")
    chat.say("@Mo: !rewind")
    assert loser in chat.match.alive


def test_the_broadcaster_may_void_their_own_defeat_all_the_same():
    chat = Chat(Traits(broadcaster="host"), own_rewinds=False)
    chat.start(players="host bob")
    while chat.play_until_out() != "host":
        chat.say("host: !rewind")
    assert chat.say("host: !rewind").has("rewind.own_defeat")
    assert not chat.match.over


def test_a_config_that_calls_the_rewind_undo_keeps_that_name():
    chat = Chat(theme=load_theme(GAMES, commands={"rewind": "undo"}))
    chat.start("chambers=100")
    chat.say(*["host: !rr next"] * 4)
    assert "!rr undo2" in chat.say("host: !rr undo 7").line("rewind.can_undo")
    chat.say("host: !rr undo2")
    assert chat.match.board.moves() == [7, 8, 9, 10]
