"""What a match keeps besides its board: whom it waits for, picks, and copies of itself."""

import pytest

from bot.engine.commands import Back, Join, Kick, Leave, Next, Pause, Rewind, Undo
from bot.engine.refusals import Refusal, TooLate, check_turn
from bot.games import russian, uno
from bot.games.russian.model import Pass, Pull
from bot.games.uno.model import Play
from tests.rules.test_party import ZED, party, with_ann_a_ghost
from tests.rules.test_volleys import SIX
from tests.support.rules import ANN, BOB, CAT, CLOCK, DAN, MOD, Table, everything
from tests.support.rules_games import russian_table, uno_table


def test_at_a_table_one_player_is_to_move_and_in_a_volley_every_player_and_ghost():
    assert [*filter(russian_table().match.is_to_move, (ANN, BOB, ZED))] == [ANN]
    assert [*filter(with_ann_a_ghost().match.is_to_move, (ANN, BOB, ZED))] == [ANN, BOB]


def test_a_move_ends_a_wait_even_with_no_dice_and_a_pause_or_anothers_leaving_does_not():
    game = uno_table("red 1", "red 2, red 3, red 9", "red 4, red 5, red 6", "red 7, red 8, blue 1")
    move = game.given(ANN, Play("red 2"))
    assert game.match.waiting.key == move
    assert game.when(CAT, Leave()).when(MOD, Pause()).match.waiting.key == move


def test_sign_ups_are_one_wait_from_the_opening_on():
    assert Table(russian.Rules(), ANN, BOB).match.waiting.key == 1


def test_a_choice_does_not_end_a_volleys_wait_and_its_close_does():
    game = party()
    began = len(game.match.records)
    assert game.when(ANN, Pass()).match.waiting.key == began
    close = game.given(CLOCK, Next(), *[1] * 8, SIX)
    assert game.match.waiting.key == close


def test_a_seat_is_only_promised_until_its_player_joins_too():
    game = Table(russian.Rules(), ANN).when(BOB, Join(promised=True)).when(CAT, Join(promised=True))
    assert game.match.promised == {BOB, CAT}
    assert game.when(BOB, Leave()).when(BOB, Join()).match.promised == {CAT}


def test_a_latecomer_has_joined_but_is_no_entrant():
    match = party().when(ZED, Pull()).match
    assert (match.joined[ZED], match.signed_up) == (False, 5)


def test_a_pick_that_went_with_an_undone_rewind_may_be_made_again_once():
    game = russian_table(5).when("fan", Back(ANN))
    leaving = game.given(DAN, Leave())
    game.when(MOD, Rewind(leaving)).when("fan", Back(BOB)).when(MOD, Undo())
    assert game.match.backs["fan"].player == ANN
    game.when("fan", Back(CAT)).refuses("fan", Back(BOB), "unchanged")


def test_a_ghost_who_is_removed_loses_their_run():
    game = party().when(ZED, Pull()).when(CLOCK, Next(), *[1] * 11, SIX)
    assert game.match.board.runs == {ZED: 1}
    assert game.when(MOD, Kick(ZED)).match.board.runs == {}


def test_a_game_keeps_its_revision_through_a_rewind_in_the_lobby():
    game = Table(uno.Rules(hand=2), ANN, BOB, CAT)
    game.given(MOD, Rewind(game.given(MOD, Kick(CAT))))
    assert game.start(*[1] * 8).match.state.revision == game.match.game.revision


def test_the_board_has_every_event_of_a_move():
    game = russian_table()
    move = game.given(ANN, Pull(), 3, 1)
    standing = [event for n, event in game.match.board.events if n == move]
    assert standing == [*game.match.records[-1].events]


def test_only_a_party_shows_ghosts():
    assert ("ghosts" in party().view, "ghosts" in russian_table().view) == (True, False)


def test_a_copy_stays_as_it_was_while_the_match_goes_on():
    game = russian_table(4)
    game.given(MOD, Rewind(game.given(ANN, Pass(), 1)))
    assert game.match.named.names_of(ANN)
    before, twin = everything(game.match), game.match.copy()
    game.when(MOD, Undo()).when(CAT, Leave()).when("fan", Back(ANN))
    assert game.match.named.names_of("fan")
    assert everything(twin) == before
    assert [each.board.out for each in twin._before_rewinds] == [{}]
    assert sorted(twin.named) == [ANN, BOB, CAT, DAN, "mod"]


def test_a_copy_knows_every_name():
    assert sorted(Table(russian.Rules(), ANN).match.copy().named) == [ANN, "mod"]


def test_a_match_follows_its_earlier_self_and_no_other_game():
    game = russian_table()
    earlier = game.match.copy()
    later = game.when(ANN, Pass(), 1).match
    other = russian_table().when(ANN, Pull(), 3, 1).match
    assert (later.follows(earlier), later.follows(later)) == (True, True)
    assert (earlier.follows(later), other.follows(later)) == (False, False)


def test_a_late_move_is_refused_with_the_move_that_came_first():
    late = TooLate("too_late", 12, 3)
    assert (late.reason, late.details, late.move, late.seconds) == (
        "too_late",
        {"seconds": 3},
        12,
        3,
    )


def test_when_it_is_nobodys_turn_the_refusal_names_nobody():
    with pytest.raises(Refusal) as refused:
        check_turn(None, ANN)
    assert refused.value.details == {"other": ""}
