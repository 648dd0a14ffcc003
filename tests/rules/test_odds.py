"""The known answers, on the real dice. Seeds are fixed; the margin is four standard errors."""

from collections import Counter
from math import sqrt
from statistics import mean, stdev

import pytest

from bot.engine.commands import Stop
from bot.engine.dice import FairDice
from bot.engine.events import Eliminated, Pulled, Started
from bot.engine.game import risk
from bot.engine.match import Match
from bot.engine.rules.builder import RecordBuilder
from bot.games import ban, game_of, russian, uno
from bot.games.ban.model import Roll
from bot.games.russian.model import Aim, Pass, PassStolen, Pull, Steal
from bot.games.uno.model import Draw, Play, Skip
from tests.support.rules import ANN, BOB, CAT, DAN, MOD, person
from tests.support.rules_games import ban_table, russian_table, uno_table


@pytest.fixture
def dice():
    return FairDice(bytes(range(32)), draws=0)


def started(rules, players, dice):
    ids = tuple(f"p{seat:02}" for seat in range(players))
    builder = RecordBuilder(Match(game_of(rules), rules), dice, n=1)
    builder.add(Started(tuple(map(person, ids)), ids))
    builder.advance()
    return builder


def sensible(match):
    if match.game.crowd_move:
        return match.game.crowd_move(match.state, match.state.turn, None)
    return match.game.default_move(match.state, match.state.turn)


def play_out(builder, strategy=sensible):
    """Returns the number of turns."""
    turns = 0
    while not builder.match.over:
        builder.move(builder.match.state.turn, strategy(builder.match))
        turns += 1
    return turns


def assert_chances(outcomes, chances):
    counts, trials = Counter(outcomes), len(outcomes)
    assert counts.keys() == chances.keys()
    for outcome, chance in chances.items():
        margin = 4 * sqrt(chance * (1 - chance) / trials)
        assert counts[outcome] / trials == pytest.approx(chance, abs=margin)


def test_a_fresh_gun_fires_on_each_of_six_pulls_one_time_in_six(dice):
    def pulls_until_it_fires():
        builder = started(russian.Rules(pull_on_one=True), 2, dice)
        play_out(builder, lambda _: Pull())
        return sum(isinstance(event, Pulled) for event in builder.events)

    outcomes = [pulls_until_it_fires() for _ in range(1500)]
    assert_chances(outcomes, dict.fromkeys(range(1, 7), 1 / 6))


def test_a_steal_is_fifty_fifty(dice):
    state = russian_table(thieves=True).match.state
    steals = [[*russian.GAME.decide(state, ANN, Steal(BOB), dice)] for _ in range(8000)]
    assert_chances([PassStolen in map(type, events) for events in steals], {True: 0.5, False: 0.5})


@pytest.mark.parametrize(
    "rules",
    [
        russian.Rules(),
        russian.Rules(thieves=True, loose_trigger=True),
        ban.Rules(),
        uno.Rules(hand=2),
    ],
    ids=["russian", "russian with variants", "ban", "uno"],
)
def test_players_who_play_alike_each_win_one_game_in_n(rules, dice):
    def winner():
        play_out(builder := started(rules, 3, dice))
        return builder.match.board.winner

    assert_chances([winner() for _ in range(600)], dict.fromkeys(["p00", "p01", "p02"], 1 / 3))


@pytest.mark.parametrize(
    ("forced_fire", "chances"), [(False, [1 / 3] * 3), (True, [1 / 6, 1 / 3, 1 / 2])]
)
def test_the_order_of_play_matters_only_under_forced_fire(forced_fire, chances, dice):
    def winning_seat():
        builder = started(ban.Rules(forced_fire=forced_fire), 3, dice)
        order = builder.match.alive
        play_out(builder)
        return order.index(builder.match.board.winner)

    assert_chances([winning_seat() for _ in range(1200)], dict(enumerate(chances)))


def test_a_lap_puts_each_of_m_players_out_one_time_in_m_plus_one(dice):
    players, laps, rolls = 4, [], []
    for _ in range(1200):
        builder = started(ban.Rules(), players, dice)
        rolled = 0
        while len(builder.match.alive) == players:
            builder.move(builder.match.turn, Roll())
            rolled += 1
        rolls.append(rolled)
        laps += ["nobody"] * ((rolled - 1) // players) + [(rolled - 1) % players]
    assert_chances(laps, dict.fromkeys(["nobody", *range(players)], 1 / (players + 1)))
    assert mean(rolls) == pytest.approx((players + 3) / 2, abs=4 * stdev(rolls) / sqrt(len(rolls)))


@pytest.mark.parametrize(("card", "chance"), [("red draw2", 11 / 36), ("wild4", 671 / 1296)])
def test_a_debt_is_as_deadly_as_its_pulls(card, chance, dice):
    game = uno_table("red 5", f"{card}, red 1", "blue 1, blue 2")
    game.given(ANN, Play(card, "red"))
    state = game.match.state
    out = [Eliminated(BOB) in uno.GAME.decide(state, BOB, Draw(), dice) for _ in range(3000)]
    assert_chances(out, {True: chance, False: 1 - chance})


@pytest.mark.parametrize(
    ("rules", "players"),
    [
        (russian.Rules(), 3),
        (russian.Rules(), 12),
        (russian.Rules(chambers=2), 12),
        (russian.Rules(chambers=20), 6),
        (russian.Rules(loose_trigger=True), 12),
        (ban.Rules(), 8),
        (ban.Rules(forced_fire=True), 3),
        (uno.Rules(), 2),
        (uno.Rules(), 8),
        (uno.Rules(hand=3), 4),
        (uno.Rules(hand=2), 30),
    ],
)
def test_the_expected_length_is_within_a_fifth_of_sensible_play(rules, players, dice):
    games = [started(rules, players, dice) for _ in range(500 // players + 20)]
    expected = games[0].match.game.expected_turns(rules, players)
    assert expected == pytest.approx(mean(map(play_out, games)), rel=0.2)


def pull(player, chance, *, lost):
    return risk(player, chance, lost=lost, counter="pulls_survived")


def risks(game):
    stats = game.match.game.stats
    return [stat for _, event in game.match.board.events for stat in stats(event)]


def test_each_russian_risk_is_counted_for_the_player_who_ran_it():
    game = russian_table(5, thieves=True, quick_draw=True, loose_trigger=True)
    game.given(ANN, Aim(BOB), 2, 1)
    game.given(BOB, Pull(), 1, 1, 1, 2, 1)
    game.given(CAT, Steal(ANN), 2, 1, 1)
    game.given(DAN, Steal(BOB), 1, 2, 1)
    game.given("eve", Pass(), 1)
    game.given(BOB, Pull(), 4, 1)
    assert risks(game) == [
        *risk(BOB, 1 / 6, lost=False),
        *pull(BOB, 1 / 5, lost=False),
        *risk(ANN, 0.5, lost=False),
        *risk(CAT, 0.5, lost=False, counter="steals"),
        *risk(ANN, 0.5, lost=True),
        *risk(DAN, 0.5, lost=True, counter="steals"),
        *risk(BOB, 0.5, lost=False),
        *pull(BOB, 1 / 4, lost=True),
    ]


def test_neither_the_d20_nor_a_bad_lap_is_a_risk():
    game = ban_table(referee="table")
    game.given(ANN, Roll(), 2)
    game.given(BOB, Roll(), 1)
    game.given(ANN, Roll(9), 2)
    game.given(MOD, Stop())
    assert risks(game) == [*pull(ANN, 1 / 4, lost=False), *pull(BOB, 1 / 3, lost=True)]


def test_every_uno_pull_is_one_in_six():
    game = uno_table("red 5", "red 1", "red 2")
    game.given(ANN, Draw(), 1, 5)
    game.given(ANN, Skip(), 6)
    assert risks(game) == [*pull(ANN, 1 / 6, lost=False), *pull(ANN, 1 / 6, lost=True)]
