"""Schema 1 tells what a roll was for only by its neighbours."""

from bot.engine.events import Pulled, Rolled
from bot.games.russian.model import Aimed
from bot.games.russian.upcasts import to_schema_2
from tests.support.rules import ANN, BOB


def test_a_roll_is_for_a_pull_only_if_one_follows_it_at_once():
    roll, pull = Rolled(ANN, 6, 2), Pulled(ANN, False)
    assert next(to_schema_2([roll, pull], None)).purpose == "pull"
    assert [*to_schema_2([pull, roll], None)][-1].purpose == "battle"


def test_an_aim_holds_for_one_pull():
    _, aimed, own = to_schema_2([Aimed(ANN, BOB), Pulled(ANN, False), Pulled(BOB, True)], None)
    assert (aimed.target, own.target) == (BOB, "")
