"""What counts as a move, and how far back an undo reaches."""

import pytest

from bot.engine.commands import Rewind, Undo
from bot.engine.events import Eliminated, Rewound
from bot.engine.match import MOST_UNDONE
from bot.games.ban.model import Retraced, Spun
from bot.games.russian.model import Pull
from tests.support.rules import MOD
from tests.support.rules_games import ban_table, russian_table


@pytest.mark.parametrize(
    ("events", "moves"), [((Retraced(), Rewound(9)), []), ((Retraced(), Spun()), [9])]
)
def test_a_record_is_a_move_unless_it_only_goes_back(events, moves):
    board = ban_table().match.board
    board.apply(9, events)
    assert board.moves() == moves


def test_nobody_is_out_for_a_reason_that_the_game_does_not_declare():
    with pytest.raises(ValueError, match="`boredom` is not one of the game's `defeats`"):
        ban_table().match.board.apply(9, [Eliminated("ann", "boredom")])


def test_only_the_latest_rewinds_can_be_taken_back():
    game = russian_table(chambers=100)
    while len(game.match.board.moves()) <= MOST_UNDONE:
        game.given(game.match.turn, Pull(), 2, 1)
    for move in reversed(game.match.board.moves()):
        game.given(MOD, Rewind(move))
    for _ in range(MOST_UNDONE):
        game.given(MOD, Undo())
    game.refuses(MOD, Undo(), "played_on")
    assert len(game.match.board.moves()) == MOST_UNDONE
