"""A mod chooses the move for whoever is up."""

import msgspec

from bot.engine.commands import Next, OpenHand, Pause
from bot.engine.events import Hurried, Picked
from bot.engine.record import record_type
from bot.games import russian
from bot.games.ban.model import Roll
from bot.games.russian.model import Pass, Passed, Pull
from bot.games.uno.model import Draw, Play
from tests.support.rules import ANN, BOB, CAT, MOD, Table
from tests.support.rules_games import PLAYERS, click, russian_table, uno_table


def why_not(game, move):
    why = game.refuses(MOD, Next(move), "next_refused", other=game.match.turn).details["why"]
    return why.key, why.values


def test_it_is_the_players_own_move_marked_as_hurried_and_play_goes_on():
    russian_table().when(MOD, Next(Pass()), 2).then(Hurried(ANN), Passed(ANN), Picked(CAT))
    russian_table().when(MOD, Next(Pull()), 3, 1).then(Hurried(ANN), *click(ANN, 6, 3), Picked(BOB))


def test_the_chosen_move_is_read_back_from_the_log():
    match = russian_table().when(MOD, Next(Pass()), 2).match
    kind, written = (
        record_type(russian.Rules, russian.model),
        msgspec.json.encode(match.records[-1]),
    )
    assert msgspec.json.decode(written, type=kind).command == Next(Pass())


def test_what_the_player_could_not_do_the_mod_cannot_and_is_told_why():
    game = uno_table("red 5", "wild, red draw2", "red 2, red 3")
    game.when(ANN, OpenHand()).when(BOB, OpenHand())
    assert why_not(game, Play("wild")) == ("refusal.uno.name_a_color", {})
    assert why_not(game, Roll()) == ("refusal.other_game", {})
    game.when(ANN, Play("red draw2"))
    assert why_not(game, Play("red 2")) == ("refusal.uno.owes", {"count": 2})
    game.when(MOD, Pause()).refuses(MOD, Next(Draw()), "paused")


def test_no_move_is_tried_for_a_private_hand():
    game = uno_table("red 5", "red 1", "red 2")
    game.refuses(MOD, Next(Play("red 9")), "next_in_private", other=ANN)
    assert why_not(game.when(ANN, OpenHand()), Play("red 9")) == ("refusal.uno.not_held", {})


def test_one_player_must_be_up():
    Table(russian.Rules(), ANN, BOB).refuses(MOD, Next(Pull()), "not_started")
    party = Table(russian.Rules(crowd="party", live=2), *PLAYERS).start(1)
    party.refuses(MOD, Next(Pull()), "next_for_many")
