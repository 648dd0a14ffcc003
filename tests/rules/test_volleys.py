"""A crowd that plays together, rule by rule.

A volley's dice are the order, one die for each player who did not pass, and then what each does.
An order of all 1s is the order of joining.
"""

import pytest

from bot.engine.commands import Leave, Next, Rewind, Start, Undo
from bot.engine.events import (
    Chose,
    Eliminated,
    Picked,
    Restored,
    Rewound,
    VolleyClosed,
    VolleyOpened,
)
from bot.engine.rules import rewinds, volleys
from bot.engine.rules.crowd import crowd_seconds
from bot.engine.view import moves
from bot.games.russian.model import (
    Aim,
    FinalsStarted,
    LinedUp,
    Loaded,
    Pass,
    Passed,
    PassesDealt,
    PassStolen,
    Plan,
    Pull,
    Rules,
    Steal,
    StealFailed,
    VolleysEnded,
)
from tests.support.rules import ANN, BOB, CAT, CLOCK, DAN, EVE, MOD, Table
from tests.support.rules_games import PLAYERS, bang, click, d100

SIX = 5  # The die that sets a chamber of six: it is the fifth of 2 to 6.
TWO = 1


def lobby(**rules):
    return Table(Rules(**{"crowd": "together", "live": 3, **rules}), *PLAYERS)


def party(**rules):
    """Five players, at a chamber of six, of whom three will go to the live table."""
    return lobby(**rules).start(SIX)


def with_passes_spent(*spenders, **rules):
    """In the second volley, with nobody out."""
    game, pulls = party(**rules), len(PLAYERS) - len(spenders)
    for player in spenders:
        game.given(player, Pass())
    game.given(CLOCK, Next(), *[1] * pulls, *[1] * pulls, SIX)
    return game


def clicks(*players):
    return [event for player in players for event in click(player, 6, 1)]


@pytest.mark.parametrize(("die", "chamber"), [(TWO, 2), (SIX, 6)])
def test_a_die_sets_the_chamber_from_two_to_six_whatever_the_house_rule(die, chamber):
    game = lobby(chambers=50).when(MOD, Start(), die)
    assert game.match.records[-1].events[1:] == (VolleyOpened(1), Loaded(chamber))
    assert game.sides_rolled == [5]
    game.shows(chamber=chamber, turn=None)


def test_a_volley_may_be_as_short_as_a_second():
    assert party(volley=1).match.volley == 1


def test_a_table_that_is_no_crowd_plays_no_volley():
    lobby(live=5).start(2).shows(turn=BOB, chamber=6)


def test_a_choice_rolls_nothing_and_is_no_move():
    game = party()
    game.when(ANN, Pull()).then(Chose(ANN, "pull"))
    assert game.match.board.moves() == []


def test_a_later_choice_replaces_an_earlier_one():
    game = party().when(ANN, Pass()).when(ANN, Pull())
    game.refuses(ANN, Pull(), "unchanged")
    game.given(CLOCK, Next(), *[1] * 10, SIX)
    game.shows(passes=[*PLAYERS])


def test_a_pass_needs_a_pass_and_a_steal_needs_none():
    game = with_passes_spent(ANN, quick_draw=True)
    game.refuses(ANN, Pass(), "russian.no_pass")
    game.refuses(BOB, Steal(CAT), "russian.own_pass_first")
    game.refuses(BOB, Aim(CAT), "russian.no_aim_in_volleys")
    game.refuses("viewer", Pull(), "spectator")


def test_with_thieves_a_holder_may_steal():
    party(thieves=True).when(ANN, Steal(BOB)).then(Chose(ANN, "steal", BOB))


def test_it_closes_once_all_have_chosen_and_passes_are_spent_first():
    game = party().when(ANN, Pull()).when(BOB, Pull()).when(CAT, Pass()).when(DAN, Pass())
    game.when(EVE, Pass(), 2, 1, 6, 5, TWO).then(
        Chose(EVE, "pass"),
        VolleyClosed(1),
        *(Passed(CAT), Passed(DAN), Passed(EVE)),
        LinedUp((BOB, ANN)),
        *bang(BOB, 6),
        Eliminated(BOB),
        *click(ANN, 6, 5),
        *(VolleyOpened(2), Loaded(2)),
    )


def test_the_silent_pull_each_on_a_die_of_their_own():
    party().when(CLOCK, Next(), *[1] * 10, SIX).then(
        VolleyClosed(1), LinedUp(PLAYERS), *clicks(*PLAYERS), VolleyOpened(2), Loaded(6)
    )


@pytest.mark.parametrize(("die", "passes"), [(2, True), (3, False)])
def test_the_silent_follow_their_plan(die, passes):
    game = lobby().when(ANN, Plan(3)).start(die)
    game.given(CLOCK, Next(), *[1] * (8 if passes else 10), SIX)
    assert (Passed(ANN) in game.match.records[-1].events) == passes


def test_a_holder_who_is_robbed_is_out_before_their_own_pull():
    game = with_passes_spent(ANN).when(ANN, Steal(CAT))
    game.when(CLOCK, Next(), *[1] * 5, 70, 30, 1, 1, 1, SIX).then(
        VolleyClosed(2),
        LinedUp(PLAYERS),
        *(d100(ANN, 70), d100(CAT, 30), PassStolen(ANN, CAT, (70, 30)), Eliminated(CAT)),
        *clicks(BOB, DAN, EVE),
        *(VolleyOpened(3), Loaded(6)),
    )


def test_a_thief_whose_victim_has_just_passed_steals_from_a_picked_holder():
    game = with_passes_spent(ANN).when(ANN, Steal(CAT)).when(CAT, Pass())
    game.when(CLOCK, Next(), *[1] * 4, 2, 30, 70, 1, 1, 1, SIX).then(
        VolleyClosed(2),
        Passed(CAT),
        LinedUp((ANN, BOB, DAN, EVE)),
        Picked(DAN, "victim"),
        *(d100(ANN, 30), d100(DAN, 70), StealFailed(ANN, DAN, (30, 70)), Eliminated(ANN)),
        *clicks(BOB, DAN, EVE),
        *(VolleyOpened(3), Loaded(6)),
    )


def test_with_no_holder_left_a_thief_pulls():
    game = with_passes_spent(ANN, BOB, CAT, DAN).when(ANN, Steal(EVE)).when(EVE, Pass())
    game.when(CLOCK, Next(), *[1] * 8, SIX).then(
        VolleyClosed(2),
        Passed(EVE),
        LinedUp((ANN, BOB, CAT, DAN)),
        *clicks(ANN, BOB, CAT, DAN),
        *(VolleyOpened(3), Loaded(6)),
    )


def test_it_stops_the_moment_that_the_live_table_is_left_at_a_full_chamber():
    game = lobby(chambers=8).start(TWO)
    game.when(CLOCK, Next(), *[1] * 5, 2, 2, 3).then(
        VolleyClosed(1),
        LinedUp(PLAYERS),
        *(*bang(ANN, 2), Eliminated(ANN), *bang(BOB, 2), Eliminated(BOB)),
        VolleysEnded(),
        Picked(EVE),
    )
    game.shows(alive=[CAT, DAN, EVE], chamber=8, turn=EVE)


@pytest.mark.parametrize(("fresh", "holders"), [(True, [CAT, DAN, EVE]), (False, [CAT, DAN])])
def test_fresh_passes_are_dealt_at_the_live_table(fresh, holders):
    game = with_passes_spent(EVE, fresh_passes=fresh)
    game.given(CLOCK, Next(), *[1] * 5, 6, 6, 1)
    assert (PassesDealt((CAT, DAN, EVE)) in game.match.records[-1].events) == fresh
    game.shows(passes=holders)


def test_fresh_passes_follow_a_crowd_that_the_bot_played_for_too():
    game = lobby(crowd="auto", live=4, fresh_passes=True).start(1)
    game.when(EVE, Leave()).then(Eliminated(EVE, "left"), PassesDealt((ANN, BOB, CAT, DAN)))


def test_when_so_many_leave_that_it_is_no_crowd_the_volley_is_not_played():
    game = party(live=2).when(ANN, Pass()).when(CAT, Leave()).when(DAN, Leave())
    game.when(EVE, Leave(), 1).then(
        Eliminated(EVE, "left"),
        *(VolleyClosed(1), VolleysEnded(), FinalsStarted((ANN, BOB)), Picked(ANN)),
    )
    game.shows(passes=[ANN, BOB])


def test_a_rewind_opens_the_volley_again_with_no_choices_and_an_undo_takes_that_back():
    game = party().when(ANN, Pass())
    outcome = game.given(CLOCK, Next(), *[1] * 4, 6, 1, 1, 1, TWO)
    game.given(CAT, Pass())
    rewind = game.given(MOD, Rewind(outcome))
    game.then(Rewound(outcome, (outcome,)))
    game.shows(alive=[*PLAYERS], passes=[*PLAYERS], chamber=6)
    assert (game.match.volley, game.match.board.choices) == (1, {})

    game.when(MOD, Undo()).then(Restored(rewind, (outcome,)))
    game.shows(alive=[ANN, CAT, DAN, EVE], chamber=2)
    assert (game.match.volley, [*game.match.board.choices]) == (2, [CAT])


def test_the_table_shows_the_tally_and_what_each_may_choose():
    game = with_passes_spent(ANN).when(ANN, Steal()).when(BOB, Pass()).when(CAT, Pass())
    tally = {"pull": 0, "pass": 2, "steal": 1}
    game.shows(volley={"number": 2, "tally": tally, "chosen": 3, "of": 5})
    assert game.match.board.choices[ANN] == Chose(ANN, "steal")
    assert moves(game.match, ANN, ()) == ["pull", "steal"]
    assert moves(game.match, BOB, ()) == ["pull", "pass"]


def test_the_choice_that_closes_a_volley_is_its_outcome():
    game = party()
    for player in PLAYERS:
        game.given(player, Pass(), *[SIX] * (player == EVE))
    *_, start, first, _, _, _, last = game.match.records
    told = [(volleys.is_choice(each), volleys.closed_by(each)) for each in (start, first, last)]
    assert told == [(False, 0), (True, 0), (False, 1)]


@pytest.mark.parametrize(("players", "count"), [(12, 0), (150, 8), (1000, 14)])
def test_sign_ups_allow_for_the_volleys_that_a_crowd_may_need(players, count):
    assert crowd_seconds(Rules(crowd="together", seats=1000), players) == 20 * count


def test_the_choice_of_somebody_who_has_left_does_not_close_the_volley():
    game = party(live=2).when(EVE, Pass()).when(EVE, Leave())
    game.when(ANN, Pull()).when(BOB, Pull()).when(CAT, Pull()).then(Chose(CAT, "pull"))
    assert rewinds.movers(game.match.records[-1]) == []
