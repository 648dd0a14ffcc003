"""Each game, started from a position that a test can name."""

from bot.engine.events import Pulled, Rolled
from bot.games import ban, russian, uno
from bot.games.uno.cards import deck, is_number
from tests.support.rules import ANN, BOB, CAT, DAN, EVE, Table

PLAYERS = (ANN, BOB, CAT, DAN, EVE)


def click(player, sides, value, **details):
    return Rolled(player, sides, value, "pull"), Pulled(player, False, sides, **details)


def bang(player, sides, **details):
    return Rolled(player, sides, sides, "pull"), Pulled(player, True, sides, **details)


def d100(player, value):
    return Rolled(player, 100, value, "battle")


def russian_table(players=3, **rules):
    """Ann has the gun."""
    return Table(russian.Rules(**rules), *PLAYERS[:players]).start(1)


def ban_table(players=3, **rules):
    """The order of play is Ann, Bob, Cat and so on."""
    return Table(ban.Rules(**rules), *PLAYERS[:players]).start(*range(20, 20 - players, -1))


def uno_table(top, *hands, **rules):
    """Ann is first. The hands, such as "red 1, wild", go to Ann, Bob, Cat and so on."""
    hands = [hand.split(", ") for hand in hands]
    pile = list(deck(len(hands), 7))
    dice = [[*filter(is_number, pile)].index(top) + 1]
    pile.remove(top)
    for card in (card for hand in hands for card in hand):
        dice.append(pile.index(card) + 1)
        pile.remove(card)
    return Table(uno.Rules(hand=len(hands[0]), **rules), *PLAYERS[: len(hands)]).start(*dice, 1)
