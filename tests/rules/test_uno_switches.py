"""UNO Roulette's `few_specials`, `silent_catch` and `must_draw`."""

from collections import Counter

import pytest

from bot.chat.theme import load_theme
from bot.engine.commands import Leave, Rewind
from bot.engine.events import Handed, Pulled, Rolled
from bot.engine.refusals import SecretRefusal
from bot.games import GAMES, uno
from bot.games.uno.cards import COLORS, is_number
from bot.games.uno.model import Catch, Caught, Draw, Play, Skip, Skipped
from bot.projections.audience import Audience
from bot.projections.chat import prompts
from bot.projections.pages.frames import FrameBuilder
from bot.projections.retelling import Retelling
from bot.projections.transcript import table_at
from tests.support.rules import ANN, BOB, CAT, MOD, Table
from tests.support.rules_games import click, uno_table


def cards_dealt_from(players, **rules):
    rules = uno.Rules(seats=30, **rules)
    game = Table(rules, *(f"p{seat}" for seat in range(players)))
    state = game.start(*[1] * (players * rules.hand + 2)).match.state
    return [state.top, *state.pile, *(card for hand in state.hands.values() for card in hand)]


def test_few_specials_thins_the_specials_and_keeps_the_numbers():
    usual, thin = cards_dealt_from(2), cards_dealt_from(2, few_specials=True)
    assert Counter(filter(is_number, thin)) == Counter(filter(is_number, usual))
    assert Counter(card for card in thin if not is_number(card)) == {
        **{f"{color} {face}": 1 for color in COLORS for face in ("skip", "reverse", "draw2")},
        "wild": 2,
        "wild4": 1,
    }


@pytest.mark.parametrize(
    ("players", "hand", "decks"), [(10, 9, 1), (11, 1, 2), (9, 10, 1), (10, 10, 2), (30, 10, 4)]
)
def test_a_thin_deck_is_added_only_if_the_deal_needs_it(players, hand, decks):
    assert len(cards_dealt_from(players, hand=hand, few_specials=True)) == 91 * decks


def ann_plays_down_to_one(*, calls, silent_catch=True):
    hands = "red 1, red 2", "green 1, green 2", "blue 1, blue 2"
    game = uno_table("red 5", *hands, silent_catch=silent_catch)
    return game.when(ANN, Play("red 1", uno=calls))


def all_that_is_shown(game):
    match, theme = game.match, load_theme(GAMES, "plain")
    return (
        game.view,
        FrameBuilder(Retelling(match, Audience(theme))).frame(),
        repr([*prompts.recap(match), *prompts.prompt(match, 30), *prompts.hand(match, ANN)]),
        table_at(match, Audience(theme), len(match.records)),
        match.game.needs_full_clock(match.state),
    )


@pytest.mark.parametrize("silent_catch", [True, False])
def test_only_under_silent_catch_does_a_missed_call_look_like_a_made_one(silent_catch):
    games = (ann_plays_down_to_one(calls=each, silent_catch=silent_catch) for each in (True, False))
    called, missed = map(all_that_is_shown, games)
    assert [one == other for one, other in zip(called, missed, strict=True)] == [silent_catch] * 5


def test_a_call_missed_in_silence_can_be_caught_after_a_rewind_too():
    game = ann_plays_down_to_one(calls=False)
    draw = game.given(BOB, Draw(), 1, 1)
    game.refuses(CAT, Catch(), "uno.nobody_to_catch")
    game.when(MOD, Rewind(draw)).shows(exposed=None)
    game.when(CAT, Catch(), 2).then(
        Caught(ANN, by=CAT), Rolled(ANN, 6, 2, "pull"), Pulled(ANN, False, 6, why="catch")
    )


def test_one_who_leaves_cannot_be_caught():
    game = ann_plays_down_to_one(calls=False).when(ANN, Leave())
    game.refuses(CAT, Catch(), "uno.nobody_to_catch")


def test_the_full_clock_lasts_until_the_next_move():
    game = ann_plays_down_to_one(calls=True)
    assert uno.GAME.needs_full_clock(game.match.state)
    assert not uno.GAME.needs_full_clock(game.when(BOB, Draw(), 1, 1).match.state)


def test_under_must_draw_a_stuck_player_may_skip_only_after_drawing_in_that_turn():
    game = uno_table("red 5", "green 1, green 2", "green 3, green 4", must_draw=True)
    game.shows(moves=["draw"])
    assert isinstance(game.refuses(ANN, Skip(), "uno.must_draw"), SecretRefusal)
    draw = game.given(ANN, Draw(), 1, 1)
    game.shows(moves=["draw", "skip"])
    game.when(ANN, Skip(), 1).then(Skipped(ANN), *click(ANN, 6, 1, why="skip"), Handed(BOB))
    game.refuses(BOB, Skip(), "uno.must_draw")
    game.when(MOD, Rewind(draw)).refuses(ANN, Skip(), "uno.must_draw")


def test_under_must_draw_a_player_with_a_card_that_fits_may_skip_at_once():
    game = uno_table("red 5", "red 1, green 2", "green 3, green 4", must_draw=True)
    game.when(ANN, Skip(), 1).shows(turn=BOB)


def test_under_must_draw_paying_a_debt_counts_as_drawing():
    game = uno_table("red 5", "red draw2, green 2", "green 3, green 4", must_draw=True)
    game.when(ANN, Play("red draw2")).when(BOB, Draw(), 1, 1, 1, 1)
    game.when(BOB, Skip(), 1).shows(turn=ANN)
