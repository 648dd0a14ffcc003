"""Taking a rewind back, and what a rewind knows of itself."""

import pytest

from bot.engine.commands import Leave, Rewind, Undo
from bot.engine.events import Restored, Rewound
from bot.engine.people import Person
from bot.engine.refusals import Refusal
from bot.engine.rules import rewinds
from bot.games.russian.model import Pass, Pull
from tests.support.rules import ANN, BOB, CAT, DAN, MOD, person
from tests.support.rules_games import russian_table


@pytest.fixture
def game():
    """Ann has passed in move 7 and Bob in move 8. Cat has the gun."""
    return russian_table(4).when(ANN, Pass(), 1).when(BOB, Pass(), 1)


def test_a_rewind_keeps_its_reason(game):
    game.when(MOD, Rewind(8, reason="lag")).then(Rewound(8, (8,), reason="lag"))


def test_rewinds_in_a_row_are_taken_back_one_by_one(game):
    game.when(MOD, Rewind(8)).when(MOD, Rewind(7))
    assert (game.match.rewinds, rewinds.voided_by(game.match)) == (2, {8: 9, 7: 10})
    game.when(MOD, Undo()).then(Restored(10, (7,)))
    assert (game.match.rewinds, rewinds.voided_by(game.match)) == (1, {8: 9, 10: 11})
    game.when(MOD, Undo()).then(Restored(9, (8,)))
    game.shows(turn=CAT, rewinds=0)
    game.refuses(MOD, Undo(), "nothing_to_undo")


def test_a_move_since_the_rewind_ends_the_chance(game):
    game.when(MOD, Rewind(8)).when(BOB, Pass(), 1).refuses(MOD, Undo(), "played_on")
    game.when(MOD, Rewind(10)).when(MOD, Undo()).refuses(MOD, Undo(), "played_on")


def test_a_mod_is_beaten_by_id_or_by_name_but_not_by_leaving(game):
    shot, left = game.given(CAT, Pull(), 6, 1), game.given(ANN, Leave(), 1)
    by_id, by_name = Person(CAT, "renamed", "Renamed"), Person("invite", "CAT", "Cat")
    beaten = [rewinds.is_beaten(game.match, who, [shot]) for who in (by_id, by_name, person(DAN))]
    assert beaten == [True, True, False]
    assert not rewinds.is_beaten(game.match, person(ANN), [left])
    assert not rewinds.is_beaten(game.match, by_id, [left])


def test_with_no_move_to_find_the_refusal_says_which():
    match = russian_table().match
    with pytest.raises(Refusal) as bare:
        rewinds.bare_target(match)
    with pytest.raises(Refusal) as named:
        rewinds.named_target(match, ANN)
    assert (bare.value.reason, named.value.reason) == ("nothing_to_rewind", "no_move_by")
