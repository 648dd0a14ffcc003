"""What is read from a game besides its table: who is next, names, luck."""

from bot.engine.commands import Back, Join, Kick, Leave, Next
from bot.engine.game import Stat, risk
from bot.engine.lines import Line
from bot.engine.people import Person, name_pattern
from bot.engine.record import timestamp
from bot.engine.rules.signups import never_took_part, was_removed
from bot.games import russian
from bot.games.ban.model import Roll
from bot.games.russian.model import Pass
from bot.games.uno.model import CardPlayed, Play
from tests.support.rules import ANN, BOB, CAT, CLOCK, DAN, MOD, Table
from tests.support.rules_games import ban_table, russian_table, uno_table


def up_next(game):
    return game.match.game.up_next(game.match.state)


def test_in_russian_roulette_the_next_is_known_when_one_has_yet_to_have_the_gun():
    game = russian_table()
    assert up_next(game) is None
    assert up_next(game.when(ANN, Pass(), 1)) == CAT
    assert up_next(russian_table(2)) is None


def test_in_ban_roulette_the_next_follows_the_order_round_but_not_in_a_bad_lap():
    game = ban_table(referee="table")
    assert up_next(game) == BOB
    assert up_next(game.when(ANN, Roll(), 2).when(BOB, Roll(), 2)) == ANN
    assert up_next(ban_table(referee="table").when(ANN, Roll(9), 2)) is None


def test_in_uno_the_next_follows_the_direction():
    game = uno_table("red 1", "red reverse, red 2", "red 3, red 4", "red 5, red 6")
    assert up_next(game) == BOB
    game.given(ANN, Play("red reverse", uno=True))
    assert (game.match.turn, up_next(game)) == (CAT, BOB)


def test_uno_s_default_move_saves_a_wild_and_names_no_colour_for_another_card():
    game = uno_table("yellow 1", "wild, yellow 2, red 9", "red 3, red 4, red 5").when(CLOCK, Next())
    (played,) = game.match.records[-1].of(CardPlayed)
    assert played.card == "yellow 2"
    state = uno_table("red 1", "red 2, red 9", "red 3, red 4").match.state
    assert game.match.game.default_move(state, ANN).color is None


def test_a_card_that_does_not_fit_is_refused_with_the_colour_that_would():
    game = uno_table(
        "red 1", "red skip, blue 2, red 9", "red 3, red 4, red 5", "blue 3, blue 4, blue 5"
    )
    refusal = game.refuses(ANN, Play("blue 2"), "uno.needs_color_or_number")
    assert refusal.details["color"].key == "color.red"
    refusal = game.when(ANN, Play("red skip")).refuses(CAT, Play("blue 3"), "uno.needs_color")
    assert refusal.details["color"].key == "color.red"


def test_people_are_found_by_the_start_of_any_name():
    people = Person("1", "anna", "アンナ"), Person("2", "annie", "Annie"), Person("3", "an", "An")
    named = Table(russian.Rules(), *people).match.named
    assert [*named.starting_with("ann")] == ["1", "2"]
    assert [*named.starting_with("an")] == ["3", "1", "2"]
    assert [*named.starting_with("z")] == []
    assert (named.names_of("1"), named.names_of("9")) == ({"anna", "アンナ"}, ())
    assert sorted(named) == ["an", "anna", "annie", "mod", "アンナ"]


def test_a_name_is_found_in_text_only_whole_and_in_any_case():
    found = name_pattern(["ann", "Ann-marie", "a.c"]).findall(
        "ANN, anna, joann, Ann-Marie, abc, a.c"
    )
    assert found == ["ANN", "Ann-Marie", "a.c"]


def test_only_a_guest_who_has_typed_nothing_never_took_part():
    game = Table(russian.Rules(), ANN).when(BOB, Join(promised=True)).when(CAT, Join(promised=True))
    assert never_took_part(game.when(CAT, Back(ANN)).match) == {BOB}


def test_a_pick_who_is_still_in_stands_once_somebody_is_out():
    game = russian_table(4).when("fan", Back(ANN)).when(CAT, Leave())
    game.refuses("fan", Back(BOB), "unchanged")


def test_a_line_starts_with_no_wording_chosen():
    assert Line("game.won").variant is None


def test_nobody_starts_on_autopilot():
    assert not russian_table(misses=1).match.on_autopilot(ANN)


def test_luck_is_the_chance_of_going_out_less_doing_so():
    assert [*risk(ANN, 0.25, lost=True)] == [Stat(ANN, "luck", -0.75)]
    survived = [*risk(ANN, 0.25, lost=False, counter="pulls")]
    assert survived == [Stat(ANN, "luck", 0.25), Stat(ANN, "pulls", 1)]


def test_a_record_s_time_is_kept_to_the_millisecond():
    assert timestamp(1.23456).microsecond == 235_000


def test_backing_closes_when_two_are_left():
    game = russian_table(4).when("fan", Back(DAN)).when(DAN, Leave())
    assert game.match.may_back("fan")
    game.when(CAT, Leave(), 1).refuses("fan", Back(ANN), "unchanged")


def test_who_was_kicked_or_banned_was_removed_and_who_left_was_not():
    game = russian_table(5).when(MOD, Kick(BOB)).when(MOD, Kick(CAT, "banned"))
    game.given(DAN, Leave(), 1)
    removed = [was_removed(game.match, player) for player in (ANN, BOB, CAT, DAN)]
    assert removed == [False, True, True, False]
