"""Positions that random games seldom reach, or pass through without looking."""

import pytest
from msgspec.structs import replace

from bot.engine.commands import Join, LobbyCommand, Next, Open, Rewind, Silence, Start, Stop, Undo
from bot.engine.decide import execute
from bot.engine.events import Chose, Returned, Rewound, Rolled, Started
from bot.engine.match import Match
from bot.engine.refusals import Ambiguous
from bot.engine.rules import volleys
from bot.engine.view import expected_minutes
from bot.engine.waiting import Round
from bot.games import GAMES, ban, russian
from bot.games.ban.model import Fumbled, Ordered
from bot.games.ban.upcasts import to_schema_2
from bot.games.russian.model import FinalsStarted, Pass, PassesDealt, Pull
from bot.games.uno.cards import deck
from bot.games.uno.model import Draw, Skip
from tests.rules.test_volleys import SIX, party
from tests.support.rules import ANN, BOB, CAT, CLOCK, MOD, NOON, Table, person
from tests.support.rules_games import PLAYERS, russian_table, uno_table


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_keeps_its_revision_in_its_state_and_when_folded_again(game):
    match = Match(game, game.rules(), revision=7)
    people = [(MOD, Open(match.rules)), *((replace(MOD, id=each), Join()) for each in "ab")]
    for by, command in [*people, (MOD, Start())]:
        assert execute(match, command, by=by, at=NOON, secret=bytes(32)).message == ""
    assert match.state.revision == match.refolded().state.revision == 7


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_nobody_is_awaited_or_ranked_before_the_first_turn(game):
    table = Table(game.rules(), ANN, BOB)
    state = game.setup(table.match.rules, Started(tuple(map(person, (ANN, BOB))), ()), 1)
    assert game.waiting(state) is None
    assert table.match.finishing_order() == []
    assert game.name != "uno" or game.up_next(state) is None


@pytest.mark.parametrize("command", [Rewind(6), Undo()])
def test_the_bot_cannot_go_back_in_nobodys_name(command):
    russian_table().when(ANN, Pass(), 1).refuses(CLOCK, command, "mods_only")


def test_a_choice_for_the_lobby_of_another_game_is_refused():
    class Wager(LobbyCommand, frozen=True):
        pass

    Table(russian.Rules(), ANN).refuses(ANN, Wager(), "other_game")


def test_a_command_with_two_meanings_keeps_its_reason_and_the_likelier_one():
    refusal = Ambiguous("uno.which_skip", meant=Skip())
    assert (refusal.reason, refusal.meant) == ("uno.which_skip", Skip())


def test_a_game_for_two_is_expected_to_be_shorter_than_one_for_three():
    match = Table(russian.Rules(chambers=100)).match
    assert expected_minutes(match, 0) == expected_minutes(match, 2) < expected_minutes(match, 3)


def test_the_gun_is_taken_from_whoever_has_it_when_the_finals_begin():
    game = russian_table()
    state = game.match.game.evolve(game.match.state, FinalsStarted((ANN, BOB)))
    assert (game.match.turn, state.turn) == (ANN, None)


def test_fresh_passes_are_not_dealt_to_a_table_that_was_never_a_crowd():
    game = Table(russian.Rules(live=3, fresh_passes=True), ANN, BOB, CAT).start(1)
    assert game.match.records[-1].of(PassesDealt) == []


def test_a_choice_in_a_volley_wakes_a_player_from_autopilot():
    game = party()
    game.given(MOD, Silence(ANN))
    game.when(ANN, Pull()).then(Chose(ANN, "pull"), Returned(ANN))


def test_choices_go_with_a_game_that_is_stopped():
    assert volleys.choices(party().when(ANN, Pull()).when(MOD, Stop()).match) == {}


def chose(game, player):
    outcome = next(each for each in reversed(game.match.records) if volleys.closed_by(each))
    choice = volleys.choice_in(game.match, outcome, player)
    return choice and choice.move


def close(game, pulls):
    return game.given(CLOCK, Next(), *[1] * (2 * pulls), SIX)


def test_a_players_choice_in_a_volley_is_their_last_and_holds_for_no_other():
    game = party().when(ANN, Pull()).when(ANN, Pass()).when(BOB, Pull())
    close(game, pulls=4)
    assert [chose(game, player) for player in (ANN, BOB, CAT)] == ["pass", "pull", None]
    game.given(CAT, Pull())
    close(game, pulls=5)
    assert [chose(game, player) for player in (ANN, BOB, CAT)] == [None, None, "pull"]


def test_the_choice_that_closes_a_volley_is_that_volleys():
    game = party()
    for player in PLAYERS[1:]:
        game.given(player, Pass())
    game.given(ANN, Pass(), SIX)
    assert chose(game, ANN) == "pass"
    close(game, pulls=5)
    assert chose(game, ANN) is None


@pytest.mark.parametrize(("undo", "choices"), [(False, [None, "pull"]), (True, ["pull", None])])
def test_a_rewind_takes_choices_away_and_an_undo_gives_them_back(undo, choices):
    game = party()
    first = close(game, pulls=5)
    game.when(ANN, Pull()).when(MOD, Rewind(first)).when(BOB, Pull())
    if undo:
        game.given(MOD, Undo())
    close(game, pulls=5)
    assert [chose(game, ANN), chose(game, BOB)] == choices


def test_rolling_for_the_order_is_one_round():
    game = Table(ban.Rules(roll_order=True), ANN, BOB, CAT).start()
    assert game.match.waiting == Round((ANN, BOB, CAT), seconds=30, key=("order", 0))


@pytest.mark.parametrize(
    "fresh_lap", [[Started((), ()), Ordered(())], [Fumbled(ANN, 9, 3), Rewound(6)]]
)
def test_an_old_roll_straight_after_the_order_or_a_retrace_is_part_of_a_lap(fresh_lap):
    *_, roll = to_schema_2([*fresh_lap, Rolled(ANN, 3, 2)], None)
    assert roll.purpose == "lap"


def test_there_is_always_a_card_left_to_turn_up():
    assert [len(deck(2, hand)) for hand in (53, 54)] == [108, 216]


def test_each_card_drawn_counts_once_in_the_tie_break():
    game = uno_table("red 1", "red 2, red 3", "red 4, red 5").when(ANN, Draw(), 1, 1)
    assert game.match.state.drawn == {ANN: 1, BOB: 0}
