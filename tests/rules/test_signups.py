"""Sign-ups, the lottery, predictions, plans and crowds."""

from collections import Counter
from itertools import product

import pytest

from bot.engine import events as ev
from bot.engine.commands import Back, Join, Kick, Leave, Next, Pause, Start
from bot.engine.events import Eliminated, Picked, Rolled, Started
from bot.engine.rules import signups
from bot.engine.view import expected_minutes
from bot.games import ban, russian, uno
from bot.games.ban.model import Roll
from bot.games.russian.model import (
    FinalsStarted,
    Passed,
    PassStolen,
    Plan,
    Planned,
    Pull,
    RoundStarted,
)
from tests.support.rules import ANN, BOB, CAT, CLOCK, DAN, MOD, Table, person
from tests.support.rules_games import ban_table, click, d100
from tests.support.rules_play import Session


def lobby(*players, **rules):
    return Table(russian.Rules(**rules), *players)


def test_opening_records_the_house_rules_and_their_revision():
    lobby(chambers=8).then(ev.Opened(russian.Rules(chambers=8), revision=1))


def test_players_join_once_and_are_listed_in_order():
    game = lobby(BOB)
    game.when(ANN, Join()).then(ev.Joined(ANN))
    game.refuses(ANN, Join(), "already_in")
    game.shows(phase="lobby", alive=[BOB, ANN], turn=None, moves=[], winner=None, record=3)
    assert game.match.unseated == []


def test_a_lobby_shows_the_same_keys_as_a_game():
    assert Table(ban.Rules(), ANN).view.keys() == ban_table().view.keys()
    Table(ban.Rules(), ANN, BOB).shows(die=None)
    Table(uno.Rules()).shows(top=None, color=None, hands={})


def test_nobody_moves_before_the_start():
    game = lobby(ANN, BOB)
    game.refuses(ANN, Pull(), "not_started")
    game.refuses(MOD, Next(), "not_started")


def test_a_player_who_withdraws_may_join_again_at_the_back():
    game = lobby(ANN, BOB)
    game.when(ANN, Leave()).then(ev.Withdrew(ANN))
    game.given(ANN, Join())
    game.shows(alive=[BOB, ANN])


def test_a_player_kicked_from_sign_ups_may_not_join_again():
    game = lobby(ANN, BOB)
    game.when(MOD, Kick(ANN)).then(ev.Barred(ANN))
    game.refuses(ANN, Join(), "removed")
    game.shows(alive=[BOB])


def test_with_one_player_a_mod_cannot_start_and_the_clock_calls_the_game_off():
    game = lobby(ANN)
    game.refuses(MOD, Start(), "too_few")
    game.when(CLOCK, Start()).then(ev.Stopped("too_few"))
    game.shows(phase="over", winner=None, standings=[])


def test_starting_lifts_a_pause():
    game = lobby(ANN, BOB)
    game.given(MOD, Pause())
    game.when(MOD, Start(), 1).then(
        ev.Resumed(),
        Started((person(ANN), person(BOB)), (ANN, BOB)),
        FinalsStarted((ANN, BOB)),
        Picked(ANN),
    )


def test_a_start_can_carry_the_alphabetical_order_of_people_since_forgotten():
    game = Table(ban.Rules(), ANN, BOB)
    game.given(MOD, Start(alphabetical=(BOB, ANN)), 9, 9)
    game.shows(alive=[BOB, ANN])


def test_sign_ups_and_predictions_have_a_limit(monkeypatch):
    monkeypatch.setattr(signups, "MAX_ENTRANTS", 2)
    game = lobby(ANN, BOB)
    game.refuses(CAT, Join(), "next_game")
    game.given(CAT, Back(ANN))
    game.given(DAN, Back(ANN))
    game.refuses("viewer", Back(ANN), "unchanged")


def test_a_lottery_fills_the_seats_and_its_winners_sit_in_order_of_joining():
    game = lobby(ANN, BOB, CAT, DAN, seats=2)
    game.when(CLOCK, Start(), 4, 2, 1).then(
        ev.Drafted(entrants=4, favoured=0),
        Picked(DAN, "seat"),
        Picked(BOB, "seat"),
        Started((person(BOB), person(DAN)), (BOB, DAN)),
        FinalsStarted((BOB, DAN)),
        Picked(BOB),
    )
    assert game.match.unseated == [ANN, CAT]
    game.refuses(ANN, Pull(), "spectator")


def test_there_is_no_lottery_when_everyone_fits():
    lobby(ANN, BOB, CAT, seats=3).start(1).shows(seated=[ANN, BOB, CAT])


def test_the_lottery_gives_every_table_the_same_chance():
    tables = Counter()
    for dice in product(range(1, 5), range(1, 4)):
        game = lobby(ANN, BOB, CAT, DAN, seats=2).start(*dice, 1)
        assert game.sides_rolled[:2] == [4, 3]
        tables[game.match.board.seated] += 1
    assert list(tables.values()) == [2] * 6


@pytest.mark.parametrize(
    ("missed", "hats", "seated"),
    [((DAN, "absent"), [1, 3], [ANN, DAN]), ((BOB, CAT, DAN), [3, 2], [BOB, CAT])],
)
def test_the_lottery_seats_those_who_missed_the_last_game_first(missed, hats, seated):
    game = lobby(ANN, BOB, CAT, DAN, seats=2)
    game.given(CLOCK, Start(favoured=missed), 1, 1, 1)
    assert game.match.records[-1].events[0] == ev.Drafted(4, favoured=hats[0])
    assert game.sides_rolled[:2] == hats
    game.shows(seated=seated)


def test_anyone_may_back_a_player_and_change_their_mind():
    game = lobby(ANN, BOB)
    game.when("fan", Back(ANN)).then(ev.Backed("fan", ANN))
    game.refuses("fan", Back(ANN), "unchanged")
    game.refuses("fan", Back("viewer"), "unchanged")
    game.given(BOB, Back(BOB))
    game.given("fan", Back(BOB))
    game.shows(backers={BOB: 2})


def test_predictions_close_when_the_first_player_is_out():
    game = ban_table()
    game.when("fan", Back(BOB)).then(ev.Backed("fan", BOB))
    game.given(ANN, Roll(), 1)
    game.refuses("fan", Back(CAT), "unchanged")


def test_plans_are_left_during_the_sign_ups_of_russian_roulette():
    game = lobby(ANN, BOB)
    for chamber in (0, 100):
        game.when(ANN, Plan(chamber)).then(Planned(ANN, chamber))
    game.refuses(ANN, Plan(100), "unchanged")
    for chamber in (-1, 101):
        game.refuses(ANN, Plan(chamber), "bad_plan", most=100)
    game.start(1).refuses(ANN, Plan(3), "already_started")
    Table(ban.Rules(), ANN).refuses(ANN, Plan(3), "other_game")


def test_a_beat_follows_each_players_plan_and_two_is_the_default():
    game = lobby(ANN, BOB, CAT, DAN, live=3, chambers=3)
    game.given(ANN, Plan(3))
    game.given(DAN, Plan(0))
    game.start(1).when(CLOCK, Next(), 1, 1, 1, 1, 1, 1, 1, 9, 8, 1).then(
        *(Passed(ANN), Picked(BOB)),
        *(*click(BOB, 3, 1), Picked(CAT)),
        *(Passed(CAT), Picked(DAN)),
        *(*click(DAN, 2, 1), RoundStarted(2), Picked(ANN)),
        *(Picked(BOB, "victim"), d100(ANN, 9), d100(BOB, 8), PassStolen(ANN, BOB, (9, 8))),
        *(Eliminated(BOB), Picked(CAT)),
    )


def test_even_a_plan_of_zero_passes_at_chamber_one():
    game = lobby(ANN, BOB, CAT, live=2, chambers=2)
    game.given(ANN, Plan(0))
    game.given(BOB, Plan(0))
    game.start(1).given(CLOCK, Next(), 1, 1, 1, 2, 1, 1, 2, 1)
    assert game.match.records[-1].events[2:4] == (Picked(BOB), Passed(BOB))


def test_the_bot_plays_for_a_crowd_and_hands_over_at_the_live_table():
    game = ban_table(4, live=3)
    game.shows(crowd=True, turn=None, moves=[])
    game.refuses(ANN, Roll(), "crowd")
    game.when(CLOCK, Next(), 2, 1).then(
        Rolled(ANN, 5, 2, "lap"), Rolled(BOB, 4, 1, "lap"), Eliminated(BOB)
    )
    game.shows(crowd=False, turn=ANN, autopilot=[])


@pytest.mark.parametrize(
    ("rules", "players"),
    [
        *product([russian.Rules(seats=1000), ban.Rules(seats=1000)], [13, 32, 33, 150]),
        (russian.Rules(seats=1000, live=2, chambers=2, thieves=True, loose_trigger=True), 1000),
    ],
)
def test_any_crowd_reaches_the_live_table_in_at_most_twenty_even_beats(rules, players):
    session = Session(rules, players, seed=players)
    left = [players]
    while session.match.crowded:
        session.execute(CLOCK, Next())
        left.append(len(session.match.alive))
    assert min(10, players - rules.live) <= len(left) - 1 <= 20
    assert rules.live - 1 <= left[-1] <= rules.live


@pytest.mark.parametrize(
    ("rules", "players", "minutes"),
    [
        (ban.Rules(), 0, 1),
        (ban.Rules(), 12, 11),  # 55 turns of 12 s.
        (ban.Rules(), 500, 11),
        (ban.Rules(turn=6), 12, 6),
        (ban.Rules(seats=1000), 24, 12),  # And 12 beats of 5 s.
        (ban.Rules(seats=1000), 1000, 13),  # And 20.
        (uno.Rules(), 8, 14),
    ],
)
def test_sign_ups_know_about_how_long_the_game_will_take(rules, players, minutes):
    assert expected_minutes(Table(rules).match, players) == minutes


def test_a_lobby_has_no_start_no_volley_and_no_pause():
    match = lobby(ANN, BOB).match
    assert (match.board.started, match.volley, match.paused) == (0, 0, None)
