"""Ban Roulette's numbered rules."""

import pytest

from bot.engine.commands import Kick, Leave, Next, Rewind, Start
from bot.engine.dice import MAX_SIDES
from bot.engine.events import Eliminated, Hurried, Rewound, Rolled, Started, Won
from bot.engine.people import Person
from bot.engine.rules.rewinds import bare_target
from bot.games.ban.model import Fumbled, Ordered, Retraced, Roll, Rules, Spun, Warned
from tests.support.rules import ANN, BOB, CAT, DAN, EVE, MOD, Table, person
from tests.support.rules_games import ban_table


def test_a_d20_each_sets_the_order_highest_first():
    game = Table(Rules(), ANN, BOB, CAT)
    game.when(MOD, Start(), 1, 20, 7).then(
        Started((person(ANN), person(BOB), person(CAT)), (ANN, BOB, CAT)),
        Rolled(ANN, 20, 1, "order"),
        Rolled(BOB, 20, 20, "order"),
        Rolled(CAT, 20, 7, "order"),
        Ordered((BOB, CAT, ANN), rolls=(20, 7, 1)),
    )
    game.shows(alive=[BOB, CAT, ANN], turn=BOB, die=4, moves=["roll"])


def test_ties_go_by_login_ignoring_case_and_not_by_id_name_or_joining():
    people = Person("1", "Zed", "A"), Person("2", "mia", "B"), Person("3", "abe", "C")
    Table(Rules(), *people).start(9, 9, 9).shows(alive=["3", "2", "1"])


def test_each_player_rolls_one_side_fewer_and_a_lap_that_all_survive_is_played_again():
    game = ban_table()
    game.when(ANN, Roll(), 4).then(Rolled(ANN, 4, 4, "lap"))
    game.when(BOB, Roll(3), 2).then(Rolled(BOB, 3, 2, "lap"))
    game.shows(survived=[ANN, BOB])
    game.when(CAT, Roll(), 2).then(Rolled(CAT, 2, 2, "lap"), Spun())
    game.shows(turn=ANN, die=4, survived=[])


def test_a_one_puts_the_player_out_and_a_new_lap_starts_from_the_top():
    game = ban_table()
    game.given(ANN, Roll(), 2)
    game.when(BOB, Roll(), 1).then(Rolled(BOB, 3, 1, "lap"), Eliminated(BOB))
    game.shows(turn=ANN, die=3, alive=[ANN, CAT])
    game.when(ANN, Roll(), 1).then(Rolled(ANN, 3, 1, "lap"), Eliminated(ANN), Won(CAT))
    game.shows(die=None, standings=[CAT, ANN, BOB])


def test_forced_fire_warns_the_first_player_at_the_start():
    Table(Rules(forced_fire=True), ANN, BOB).when(MOD, Start(), 1, 2).then(
        Started((person(ANN), person(BOB)), (ANN, BOB)),
        Rolled(ANN, 20, 1, "order"),
        Rolled(BOB, 20, 2, "order"),
        Ordered((BOB, ANN), rolls=(2, 1)),
        Warned(BOB),
    )


def test_forced_fire_puts_the_first_player_out_after_a_clean_lap_and_warns_the_next():
    game = ban_table(forced_fire=True)
    game.given(ANN, Roll(), 2)
    game.given(BOB, Roll(), 2)
    game.when(CAT, Roll(), 2, 1).then(
        Rolled(CAT, 2, 2, "lap"), Rolled(ANN, 1, 1, "forced"), Eliminated(ANN), Warned(BOB)
    )


def test_forced_fire_warns_again_only_when_the_first_player_changes():
    game = ban_table(4, forced_fire=True)
    game.when(BOB, Leave()).then(Eliminated(BOB, "left"))
    game.when(ANN, Leave()).then(Eliminated(ANN, "left"), Warned(CAT))


def test_a_strict_referee_refuses_any_other_die_and_names_the_right_one():
    ban_table().refuses(ANN, Roll(6), "ban.wrong_die", sides=4)


@pytest.mark.parametrize("referee", ["strict", "table"])
def test_a_roll_is_one_real_die_and_on_your_own_turn(referee):
    game = ban_table(referee=referee)
    game.refuses(ANN, Roll(4, count=2), "ban.one_die", sides=4)
    game.refuses(ANN, Roll(4, count=0), "ban.one_die")
    game.refuses(ANN, Roll(0), "ban.wrong_die")
    game.refuses(ANN, Roll(1_000_001), "ban.wrong_die")
    game.refuses(BOB, Roll(), "not_your_turn", other=ANN)


def test_a_table_referee_rolls_the_die_as_typed_and_the_next_is_one_side_fewer():
    game = ban_table(4, referee="table")
    game.when(ANN, Roll(MAX_SIDES), 7).then(
        Fumbled(ANN, MAX_SIDES, 5), Rolled(ANN, MAX_SIDES, 7, "bad_lap")
    )
    game.when(BOB, Roll(), 2).then(Rolled(BOB, MAX_SIDES - 1, 2, "bad_lap"))


def test_the_screw_up_is_the_first_wrong_roll_and_a_bare_rewind_goes_to_it():
    game = ban_table(5, referee="table")
    game.given(ANN, Roll(6), 2)
    wrong = game.given(BOB, Roll(9), 2)
    game.when(CAT, Roll(4), 2).then(Rolled(CAT, 4, 2, "bad_lap"))
    assert game.match.board.screw_up == wrong
    game.when(MOD, Rewind(bare_target(game.match))).then(Rewound(wrong, (wrong, wrong + 1)))
    game.shows(turn=BOB, die=5, survived=[ANN])
    assert game.match.board.screw_up == 0


def test_a_one_on_a_bad_lap_puts_nobody_out_and_earlier_survivals_stand():
    game = ban_table(5, referee="table")
    game.given(ANN, Roll(6), 2)
    game.given(BOB, Roll(5), 2)
    wrong = game.given(CAT, Roll(7), 2)
    game.when(DAN, Roll(6), 1).then(
        Rolled(DAN, 6, 1, "bad_lap"), Retraced(), Rewound(wrong, (wrong, wrong + 1), referee=True)
    )
    game.shows(alive=[ANN, BOB, CAT, DAN, EVE], survived=[ANN, BOB], turn=CAT, die=4, rewinds=0)


@pytest.mark.parametrize(("sides", "value"), [(2, 2), (1, 1)])
def test_a_bad_lap_is_retraced_as_soon_as_a_d1_is_due_or_rolled(sides, value):
    game = ban_table(referee="table")
    wrong = game.given(ANN, Roll(sides), value)
    game.then(
        Fumbled(ANN, sides, 4),
        Rolled(ANN, sides, value, "bad_lap"),
        Retraced(),
        Rewound(wrong, (wrong,), True),
    )
    game.shows(turn=ANN, die=4)


@pytest.mark.parametrize("forced_fire", [False, True])
def test_a_bad_lap_is_retraced_when_the_last_player_has_rolled(forced_fire):
    game = ban_table(2, referee="table", forced_fire=forced_fire)
    wrong = game.given(ANN, Roll(9), 2)
    game.when(BOB, Roll(), 2).then(
        Rolled(BOB, 8, 2, "bad_lap"), Retraced(), Rewound(wrong, (wrong, wrong + 1), referee=True)
    )


def test_after_the_referees_retrace_that_one_roll_is_refereed_strictly():
    game = ban_table(2, referee="table")
    game.given(ANN, Roll(2), 2)
    game.refuses(ANN, Roll(2), "ban.wrong_die", sides=3)
    game.given(ANN, Roll(3), 2)
    game.given(BOB, Roll(2), 2)
    game.when(ANN, Roll(9), 2).then(Fumbled(ANN, 9, due=3), Rolled(ANN, 9, 2, "bad_lap"))


def test_after_a_mods_rewind_the_table_still_referees():
    game = ban_table(referee="table")
    game.given(MOD, Rewind(game.given(ANN, Roll(9), 2)))
    game.when(ANN, Roll(9), 2).then(Fumbled(ANN, 9, due=4), Rolled(ANN, 9, 2, "bad_lap"))


def test_a_doomed_player_who_is_the_last_standing_is_out_too_and_nobody_wins():
    game = ban_table(2, doomed=("BOB",))
    game.shows(doomed=[BOB])
    game.when(ANN, Roll(), 1).then(
        Rolled(ANN, 3, 1, "lap"), Eliminated(ANN), Eliminated(BOB, "doomed"), Won(None)
    )
    game.shows(phase="over", winner=None, alive=[], standings=[BOB, ANN])


def test_a_doomed_player_does_not_keep_another_from_winning():
    game = ban_table(2, doomed=(ANN,))
    game.when(ANN, Roll(), 1).then(Rolled(ANN, 3, 1, "lap"), Eliminated(ANN), Won(BOB))


@pytest.mark.parametrize(
    ("leaver", "survived", "turn", "die"),
    [(ANN, [BOB], CAT, 3), (CAT, [ANN, BOB], DAN, 2), (DAN, [ANN, BOB], CAT, 2)],
)
def test_the_lap_goes_on_without_a_leaver_on_the_die_for_the_new_count(leaver, survived, turn, die):
    game = ban_table(4)
    game.given(ANN, Roll(), 2)
    game.given(BOB, Roll(), 2)
    game.when(leaver, Leave()).then(Eliminated(leaver, "left"))
    game.shows(survived=survived, turn=turn, die=die)


def test_the_lap_ends_when_the_only_player_yet_to_roll_leaves():
    game = ban_table()
    game.given(ANN, Roll(), 2)
    game.given(BOB, Roll(), 2)
    game.when(CAT, Leave()).then(Eliminated(CAT, "left"), Spun())


def test_a_screw_up_is_put_right_before_a_player_is_removed():
    game = ban_table(4, referee="table")
    game.given(ANN, Roll(), 2)
    wrong = game.given(BOB, Roll(9), 2)
    game.when(MOD, Kick(DAN)).then(
        Retraced(), Rewound(wrong, (wrong,), referee=True), Eliminated(DAN, "kicked")
    )
    game.shows(survived=[ANN], turn=BOB, die=3)


def test_the_default_move_rolls_the_die_that_is_due():
    ban_table().when(MOD, Next(), 2).then(Hurried(ANN), Rolled(ANN, 4, 2, "lap"))
